"""`link | sink`, and `serve --db` with no broker and no KB."""

import subprocess
from urllib.parse import quote

import jsonschema
import orjson
import pytest
from openapi_spec_validator import validate

from tests.support.programs import serving, user_environment
from tests.support.stream.workers import STREAMLINK

ODD_ID = "https://example.org/a b?c=50%25#é"
TEXT = "Barack Obama toured Zentrovia Labs in the United States."


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    target = tmp_path_factory.mktemp("routes") / "news.db"
    news = [{"id": each, "text": TEXT, "published": "2026-03-02"} for each in (ODD_ID, "b", "c")]

    def run(*arguments, given):
        command = [*STREAMLINK, *arguments]
        return subprocess.check_output(command, input=given, env=user_environment())

    linked = run("link", "--kb", "starter", "--include-text", given=orjson.dumps(news))
    records = [orjson.loads(line) | {"story": "s/1"} for line in linked.splitlines()]
    run("sink", "--db", target, given=b"\n".join(map(orjson.dumps, records)))
    with serving("serve", "--db", target, environment=user_environment(STREAMLINK_TOKEN="t")) as c:
        c.headers["Authorization"] = "Bearer t"
        yield c


REQUESTS = {
    "/entities": "/entities?q=obama",
    "/entities/{id}": "/entities/Q76?since=2026-03-01&until=",
    "/articles": "/articles?entity=Q76&since=2026-03-02T01:00:00+01:00&limit=2",
    "/articles/{id}": f"/articles/{quote(ODD_ID, safe='')}",
    "/trending": "/trending",
    "/stories": "/stories?sort=size",
    "/stories/{id}": "/stories/s%2F1",
}


def test_every_route_answers_as_the_openapi_page_says_and_only_with_the_token(client):
    description = client.get("/openapi.json").json()
    validate(description)
    for path, request in REQUESTS.items():
        answer = client.get(request)
        assert answer.status_code == 200
        content = description["paths"][path]["get"]["responses"]["200"]["content"]
        schema = content["application/json"]["schema"] | {"components": description["components"]}
        jsonschema.validate(answer.json(), schema)
        assert "Barack Obama" in answer.text
        assert client.get(request, headers={"Authorization": ""}).status_code == 401


def test_search_knows_the_names_that_the_kb_has(client):
    for name, expected in {"USA": ["Q30"], "Britain": [], "\0" * 900: []}.items():
        found = client.get("/entities", params={"q": name}).json()["entities"]
        assert [each["id"] for each in found] == expected


def test_pages_follow_each_other(client):
    first = client.get(REQUESTS["/articles"]).json()
    second = client.get(f"{REQUESTS['/articles']}&cursor={first['next']}").json()
    assert [each["id"] for each in first["articles"] + second["articles"]] == [ODD_ID, "c", "b"]
    assert second["next"] is None


@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        ("/entities", 400, "`q`"),
        ("/articles?entitiy=Q76", 400, "entitiy"),
        ("/articles?entity=Q76&entity=Q90", 400, "only once"),
        ("/articles?limit=0", 400, "limit"),
        ("/articles?since=yesterday", 400, "since is a day"),
        ("/articles?cursor=%00", 400, "cursor"),
        ("/stories?sort=best", 400, "sort"),
        ("/entities/Q0", 404, "No entity"),
        ("/articles/%00%ff", 404, "No article"),
    ],
)
def test_a_bad_request_is_told_why(client, request_, status, cause):
    answer = client.get(request_)
    assert answer.status_code == status
    assert cause in answer.json()["error"]
