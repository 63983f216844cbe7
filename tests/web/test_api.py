import gzip
import socket
import subprocess

import jsonschema
import openapi_spec_validator
import psutil
import pytest

from streamlink import Linker
from streamlink.articles.limits import MAX_TEXT_LENGTH
from streamlink.web.connections import MAX_BODY_BYTES
from tests.support.kb import make_kb
from tests.support.processes import wait_until
from tests.support.programs import serving, user_environment
from tests.support.stream.workers import STREAMLINK

ARTICLE = {"id": "a1", "title": "A visit", "text": "Barack Obama toured Zentrovia Labs."}


@pytest.fixture(scope="module")
def api():
    with serving("serve", "--kb", "starter") as client:
        yield client


def test_the_record_is_the_one_that_the_library_gives(api):
    with Linker.open("starter") as linker:
        expected = linker.link(ARTICLE)
    assert [mention["text"] for mention in expected["mentions"]] == [
        "Barack Obama",
        "Zentrovia Labs",
    ]
    assert api.post("/link", json=ARTICLE).json() == expected


def test_one_callers_text_changes_nothing_for_another(api):
    story = "the battery plant strike over unpaid wages in Lagos would go on"
    brief = {"id": "b", "text": f"Okafor said {story}."}
    before = api.post("/link", json=brief).json()
    api.post("/link", json={"id": "a", "text": f"Union leader Chinwe Okafor said {story}."})
    assert api.post("/link", json=brief).json() == before
    assert "Okafor" not in api.get("/overview").text


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (b"He met Barack Obama.", {"Content-Type": "text/plain"}),
        (b"<p>He met <b>Barack Obama</b>.</p>", {"Content-Type": "text/html"}),
        (
            b'{"body": "He met Barack Obama."}',
            {"Content-Type": "application/x-www-form-urlencoded"},
        ),
        (gzip.compress(b'{"text": "He met Barack Obama."}'), {"Content-Encoding": "gzip"}),
    ],
)
def test_any_input_format_is_read(api, body, headers):
    record = api.post("/link", content=body, headers=headers).json()
    assert [mention["entity"]["title"] for mention in record["mentions"]] == ["Barack Obama"]


def test_answers_fit_the_openapi_description(api):
    description = api.get("/openapi.json").json()
    openapi_spec_validator.validate(description)
    answers = [
        api.post("/link?explain=true&include_text=true", json=ARTICLE),
        api.post("/link", json={}),
        api.get("/overview"),
        api.get("/kb?q=Georgia"),
    ]
    for answer in answers:
        operation = description["paths"][answer.url.path][answer.request.method.lower()]
        content = operation["responses"][str(answer.status_code)]["content"]
        jsonschema.validate(answer.json(), content["application/json"]["schema"] | description)
    assert answers[0].json()["text"] == ARTICLE["text"]
    assert answers[0].json()["mentions"][0]["explanation"]["candidates"]


@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        ({"content": b""}, 400, "empty"),
        ({"content": b'{"text": "Paris'}, 400, "JSON"),
        ({"json": {"title": "No body"}}, 400, "text"),
        ({"json": [ARTICLE, ARTICLE]}, 400, "one a request"),
        ({"json": {"text": "x" * (MAX_TEXT_LENGTH + 1)}}, 400, "limit"),
        ({"json": ARTICLE, "params": {"explain": "perhaps"}}, 400, "true or false"),
        ({"content": gzip.compress(b'{"text": "Paris"}')[:-9]}, 400, "cut short"),
        ({"content": iter([b" " * MAX_BODY_BYTES, b" "])}, 413, str(MAX_BODY_BYTES)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_its_cause(api, request_, status, cause):
    answer = api.post("/link", **request_)
    assert answer.status_code == status
    assert cause in answer.json()["error"]


def test_the_kb_is_looked_up_by_name_misspelling_and_id(api):
    def titles(**query):
        return [each["title"] for each in api.get("/kb", params=query).json()["entities"]]

    assert {"Georgia (country)", "Georgia (U.S. state)"} <= set(titles(q="georgia"))
    assert titles(q="Barak Obama") == ["Barack Obama"]
    assert titles(id=["Q90", "unknown", "", "Q76"]) == ["Paris", "Barack Obama"]
    assert titles(q="?!") == []
    assert api.get("/kb").status_code == api.get("/kb?q=" + "x" * 2000).status_code == 400


def test_a_body_that_is_too_large_is_refused_before_it_is_sent(api):
    with socket.create_connection(("127.0.0.1", api.base_url.port), timeout=30) as link:
        link.sendall(b"POST /link HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n")
        assert link.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1234", "Origin": "http://localhost:1234"}, 200),
        ({"Host": "[::1]:1234"}, 200),
        ({"Host": "news.example"}, 403),
        ({"Host": "localhost.news.example"}, 403),
        ({"Origin": "https://news.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-origin"}, 200),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_without_a_token_only_this_machines_own_pages_are_answered(api, headers, status):
    assert api.post("/link", json=ARTICLE, headers=headers).status_code == status
    assert api.get("/overview", headers=headers).status_code == status


@pytest.mark.parametrize("path", ["/", "/static/main.js", "/overview?minutes=x", "/missing"])
def test_every_answer_carries_the_strict_policy(api, path):
    policy = api.get(path).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy


def test_it_listens_on_loopback_only(api):
    servers = [c for c in psutil.net_connections() if c.laddr.port == api.base_url.port]
    assert {server.laddr.ip for server in servers} == {"127.0.0.1"}


def test_off_loopback_it_does_not_start_without_a_token():
    command = [*STREAMLINK, "serve", "--kb", "starter", "--host", "0.0.0.0"]
    done = subprocess.run(command, env=user_environment(), capture_output=True, text=True)
    assert done.returncode == 1
    assert "a token is required" in done.stderr


def test_a_token_guards_all_data_and_a_rebuilt_kb_is_picked_up(tmp_path):
    kb, token = make_kb(tmp_path / "kb", [{"title": "Paris"}], "first"), tmp_path / "token"
    token.write_bytes(b"\xef\xbb\xbfsesame\r\n")
    with serving("serve", "--kb", kb, "--token-file", token) as api:
        for wrong in ({}, {"Authorization": "Bearer sesam"}, {"Authorization": b"Bearer \xff"}):
            assert api.post("/link", json=ARTICLE, headers=wrong).status_code == 401
            for path in ("/overview", "/metrics", "/openapi.json"):
                assert api.get(path, headers=wrong).status_code == 401
        assert api.get("/healthz").status_code == 200

        api.headers.update({"Authorization": "Bearer sesame", "Host": "behind-a-proxy.example"})
        assert api.post("/link", json=ARTICLE).json()["kb"] == "first"
        make_kb(kb, [{"title": "Lyon"}], "second")
        wait_until(lambda: api.post("/link", json=ARTICLE).json()["kb"] == "second", "the new KB")
