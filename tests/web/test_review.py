"""`serve --edit`: the review page in Chromium, and the guards of its routes."""

import subprocess
from contextlib import contextmanager

import jsonschema
import openapi_spec_validator
import pytest
from playwright.sync_api import expect

from streamlink import Linker
from streamlink.database.connection import Database
from streamlink.database.sink import Sink
from streamlink.editing import Desk, StateFolder
from streamlink.kb.starter.build import build_from_entries, starter_entries
from tests.support.programs import Background, serving, user_environment
from tests.support.stream.kafka import as_record, unique_topics
from tests.support.stream.workers import STREAMLINK, Group
from tests.web.helpers import send

TEXTS = {
    "strike": "Union leader Chidi Okafor said dockers at the Lagos port would strike over wages.",
    "talks": "Talks on wages at the Lagos port failed, and Chidi Okafor told dockers to strike.",
    "bonds": "Pension funds should buy more bonds, union leader Papa Wharf told investors.",
    "vaccine": "Regulators in Paris will review the malaria vaccine of Zentrovia Labs.",
    "paint": "Zentrovia Labs closed its paint factory as its malaria vaccine went on sale.",
    "shares": "Shares fell on Monday, Quorbix Newswire reported.",
    "wine": "He flew from Atlanta to Tbilisi, Georgia.",
}
NEWS = [
    {"id": name, "title": f"On {name}", "text": text, "published": "2026-03-02", "meta": {"n": 1}}
    for name, text in TEXTS.items()
]
DROP = {"action": "correct", "article": "wine", "words": "Tbilisi", "drop": True}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    build_from_entries(starter_entries(), folder / "kb", "starter")
    with (
        Linker.open(folder / "kb", state=folder / "state", include_text=True) as linker,
        Database(str(folder / "news.db")) as database,
    ):
        Sink(database).load(linker.link_many(NEWS))
    return folder


def editing(folder, *more, **settings):
    options = ["--kb", folder / "kb", "--db", folder / "news.db", "--edit", *more]
    return serving("serve", *options, **settings)


@pytest.fixture(scope="module")
def api(folder):
    with editing(folder, "--state", folder / "state") as client:
        yield client


def review(page, api, name):
    page.goto(f"{api.base_url}#/review")
    page.locator(".queue a", has_text=name).click()
    expect(page.locator(".heading h2")).to_have_text(name)


def press(page, label, said):
    page.get_by_role("button", name=label).first.click()
    expect(page.locator("#notice")).to_contain_text(said)


def undo(page):
    page.locator("#notice").get_by_role("button", name="Undo").click()
    expect(page.locator("#notice")).to_contain_text("Undone")


def expect_named(page, api, article, names):
    page.goto(f"{api.base_url}#/article/{article}")
    expect(page.locator(".annotated h2")).to_have_text(f"On {article}")
    for name, count in names.items():
        expect(page.locator(".ranking").get_by_text(name, exact=True)).to_have_count(count)


def merge_and_undo(page, api):
    review(page, api, "Papa Wharf")
    expect(page.locator(".quotation")).to_have_text([TEXTS["bonds"]])
    page.get_by_label("Another name").fill("okafor")
    press(page, "Merge into: Chidi Okafor", "“Papa Wharf” is merged into Chidi Okafor.")
    expect(page.locator(".queue a", has_text="Papa Wharf")).to_have_count(0)
    expect_named(page, api, "bonds", {"Chidi Okafor": 1, "Papa Wharf": 0})
    undo(page)
    expect_named(page, api, "bonds", {"Chidi Okafor": 0, "Papa Wharf": 1})


def correct_and_undo(page, api):
    before = api.get("/articles/wine").json()
    expect_named(page, api, "wine", {"Georgia (country)": 1})
    page.locator(".mention", has_text="Georgia").click()
    page.get_by_role("button", name="Why?").click()
    expect(page.locator(".why h4")).to_have_text("Why not Georgia (U.S. state)")
    press(page, "Link: Georgia (U.S. state)", "is Georgia (U.S. state).")
    expect_named(page, api, "wine", {"Georgia (U.S. state)": 1, "Georgia (country)": 0})
    page.locator(".mention", has_text="Georgia").click()
    page.get_by_role("button", name="Why?").click()
    expect(page.locator(".why")).to_contain_text("an editor")
    page.keyboard.press("Escape")
    page.locator(".decision").get_by_role("button", name="Undo").click()
    expect_named(page, api, "wine", {"Georgia (U.S. state)": 0, "Georgia (country)": 1})
    after = api.get("/articles/wine").json()
    for field in ("title", "text", "published", "meta", "story", "revision", "duplicate_of"):
        assert after[field] == before[field]


def test_a_merge_shows_in_the_articles_until_it_is_undone(page, api):
    merge_and_undo(page, api)


def test_a_correction_shows_in_its_article_until_it_is_undone(page, api):
    correct_and_undo(page, api)


def test_a_rejection_is_one_that_the_command_line_lists(page, api, folder):
    review(page, api, "Quorbix Newswire")
    press(page, "Reject", "is rejected")
    expect_named(page, api, "shares", {"Quorbix Newswire": 0})
    decisions = Desk(StateFolder(folder / "state")).decisions().values()
    assert [(each.action, each.names[0]) for each in decisions] == [("reject", "Quorbix Newswire")]
    undo(page)
    expect_named(page, api, "shares", {"Quorbix Newswire": 1})


def test_a_promoted_name_is_an_entity_until_that_is_undone(page, api):
    def okafor():
        [found] = api.get("/entities?q=okafor").json()["entities"]
        return found["nil"], found["articles"]

    review(page, api, "Chidi Okafor")
    press(page, "Promote", "is now the entity Chidi Okafor")
    assert okafor() == (False, 2)
    undo(page)
    assert okafor() == (True, 2)


def test_ticked_articles_are_split_off_on_a_phone(page, api):
    page.set_viewport_size({"width": 360, "height": 800})
    review(page, api, "Zentrovia Labs")
    page.get_by_label("About something else: On paint").check()
    press(page, "Split off", "gave 1 article")
    expect(page.locator(".quotation")).to_have_text([TEXTS["vaccine"]])
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    undo(page)
    expect(page.locator(".quotation")).to_have_count(2)


@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        ({"headers": {"Origin": "https://news.example"}}, 403, "other sites"),
        ({"headers": {"Origin": "null"}}, 403, "other sites"),
        ({"headers": {"Sec-Fetch-Site": "cross-site"}}, 403, "other sites"),
        ({"headers": {"Host": "news.example"}}, 403, "localhost"),
        ({"headers": {"Content-Type": "text/plain"}}, 415, "application/json"),
        ({"json": DROP | {"action": "delete"}}, 400, "action"),
        ({"json": DROP | {"dorp": True}}, 400, "dorp"),
        ({"json": DROP | {"entity": "Paris"}}, 400, "not both"),
        ({"json": DROP | {"drop": False, "entity": "Nowhere"}}, 400, "no entity"),
        ({"json": {"action": "reject", "cluster": "NIL-0"}}, 400, "no cluster"),
        ({"json": {"action": "undo", "number": 7}}, 400, "No decision"),
    ],
)
def test_a_refused_decision_changes_nothing(api, request_, status, cause):
    before = api.get("/decisions").json()
    answer = api.post("/decisions", **{"json": DROP} | request_)
    assert answer.status_code == status
    assert cause in answer.json()["error"]
    assert api.get("/decisions").json() == before


def test_a_state_folder_that_is_in_use_is_named(api, folder):
    with Linker.open(folder / "kb", state=folder / "state"):
        answer = api.post("/decisions", json={"action": "reject", "cluster": "NIL-0"})
    assert answer.status_code == 503
    assert str(folder / "state") in answer.json()["error"]


def test_answers_fit_the_openapi_description(api):
    description = api.get("/openapi.json").json()
    openapi_spec_validator.validate(description)
    made = api.post("/decisions", json=DROP)
    answers = [made, api.get("/decisions"), api.get("/clusters?q=zentro")]
    undoing = {"action": "undo", "number": made.json()["decision"]["number"]}
    for answer in [*answers, api.post("/decisions", json=undoing)]:
        operation = description["paths"][answer.url.path][answer.request.method.lower()]
        content = operation["responses"]["200"]["content"]
        jsonschema.validate(answer.json(), content["application/json"]["schema"] | description)


def test_with_a_token_a_decision_needs_it_and_the_servers_own_origin(folder):
    with editing(folder, environment=user_environment(STREAMLINK_TOKEN="sesame")) as api:
        assert api.post("/decisions", json=DROP).status_code == 401
        api.headers["Authorization"] = "Bearer sesame"
        other = {"Origin": "https://news.example"}
        assert api.post("/decisions", json=DROP, headers=other).status_code == 403
        made = api.post("/decisions", json=DROP, headers=other | {"Host": "news.example"}).json()
        assert made["notes"] == ["It applies when the article is next linked."]
        undoing = {"action": "undo", "number": made["decision"]["number"]}
        assert api.post("/decisions", json=undoing).status_code == 200
        assert "--state" in api.get("/clusters").json()["error"]


@pytest.mark.parametrize(
    ("options", "lacking"),
    [(["--kb", "starter"], "--db"), (["--db", "news.db", "--state", "state"], "--kb")],
)
def test_edit_needs_a_database_and_takes_no_kb_for_granted(folder, options, lacking):
    command = [*STREAMLINK, "serve", "--edit", *options]
    done = subprocess.run(command, cwd=folder, env=user_environment(), capture_output=True)
    assert done.returncode == 2
    assert f"--edit needs {lacking}" in done.stderr.decode()


@contextmanager
def group_with_a_sink(broker, folder):
    with Group(broker, unique_topics(), folder) as group:
        group.environment |= {"STREAMLINK_KB": "starter", "STREAMLINK_DB": str(folder / "news.db")}
        worker = group.start("--include-text")
        with (
            Background([*STREAMLINK, "sink"], env=group.environment) as sink,
            serving("serve", "--edit", environment=group.environment) as api,
        ):
            worker.wait_ready()
            send(group, *map(as_record, NEWS))
            sink.wait_for(lambda: api.get("/articles").text.count('"On ') == len(NEWS), "the news")
            sink.wait_for(lambda: "Wharf" in api.get("/clusters?q=wharf").text, "the clusters")
            yield api


def test_in_a_group_decisions_reach_the_pages_through_the_worker_and_sink(page, broker, tmp_path):
    with group_with_a_sink(broker, tmp_path) as api:
        merge_and_undo(page, api)
        correct_and_undo(page, api)
