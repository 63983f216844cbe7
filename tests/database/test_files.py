"""`streamlink sink` on files and pipes."""

import gzip
import json
import subprocess

from streamlink.database.connection import Database
from streamlink.database.sink import Sink
from tests.database.news import article, merged, withdrawal
from tests.support.database import contents, rows
from tests.support.processes import wait_until
from tests.support.programs import user_environment
from tests.support.stream.workers import STREAMLINK


def run_sink(*arguments, given=None, **variables):
    command = [*STREAMLINK, "sink", *arguments]
    return subprocess.run(
        command, input=given, env=user_environment(**variables), capture_output=True, text=True
    )


def test_only_its_own_inputs_order_brings_the_same_unversioned_article_back(tmp_path):
    old, taken_back = (json.dumps(each) + "\n" for each in (article("a", "Q1"), withdrawal("a")))
    (file := tmp_path / "old.jsonl").write_text(old)
    for files, given, expected in ([file], old + taken_back, []), ([], taken_back + old, [("a",)]):
        assert run_sink("-", *files, "--db", tmp_path / "news.db", given=given).returncode == 0
        with Database(str(tmp_path / "news.db")) as database:
            assert rows(database, "SELECT id FROM articles") == expected


def test_loading_the_same_files_again_keeps_an_unversioned_article_that_came_back(tmp_path):
    def stored_after(*files):
        assert run_sink(*files, "--db", tmp_path / "news.db").returncode == 0
        with Database(str(tmp_path / "news.db")) as database:
            return rows(database, "SELECT entity_id FROM article_entities")

    days = [tmp_path / f"day{n}.jsonl" for n in range(3)]
    news = article("a", "Q1"), withdrawal("a"), article("a", "Q2")
    for day, record in zip(days, news, strict=True):
        day.write_text(json.dumps(record))
    assert stored_after(*days) == stored_after(*days) == [("Q2",)]
    assert stored_after(days[1]) == stored_after(days[0], days[2]) == []


def test_a_bad_record_loses_nothing_else_and_loading_twice_changes_nothing(tmp_path, broker):
    bad = [
        {"id": "raw", "text": "Not linked yet."},
        article("b", published="soon"),
        article("b", schema=2),
        article("b", mentions=[{"start": 2**40, "end": 1, "text": ""}]),
        article("b", meta=json.loads("[" * 400 + "]" * 400)),
        article("b", revision="9" * 5000),
    ]
    lines = [*map(json.dumps, [*bad, article("a", "NIL-1", text="\0\ud800")]), "{broken"]
    (first := tmp_path / "linked.jsonl").write_text("\ufeff" + "\r\n".join(lines))
    records = json.dumps([article("c", "Q2"), merged("NIL-1", "Q1")], indent=2)
    (second := tmp_path / "more.json.gz").write_bytes(gzip.compress(records.encode()))
    states = []
    for changed in (2, 0):
        # A broker that is only in the environment is not followed.
        done = run_sink(first, second, "--db", tmp_path / "news.db", STREAMLINK_BROKER=broker)
        assert done.returncode == 1
        assert [f"linked.jsonl, line {n}:" in done.stderr for n in range(1, 9)].count(True) == 7
        assert done.stderr.endswith(f": {changed}\n")
        with Database(str(tmp_path / "news.db")) as database:
            assert rows(database, "SELECT entity_id FROM mentions") == [("Q1",), ("Q2",)]
            states.append(contents(database))
    assert states[0] == states[1]


def test_a_pipe_that_is_not_read_for_a_broker_is_pointed_out(tmp_path, broker):
    options = "--db", tmp_path / "news.db", "--no-follow", "--output-topic", "none-of-ours"
    done = run_sink(*options, given=json.dumps(article("a")), STREAMLINK_BROKER=broker)
    assert "stdin is not read" in done.stderr


def test_a_slow_pipe_holds_nothing_back(tmp_path):
    with Database(str(tmp_path / "news.db")) as database:
        Sink(database)
        command = [*STREAMLINK, "sink", "--db", database.name]
        with subprocess.Popen(command, stdin=subprocess.PIPE, env=user_environment()) as sink:
            sink.stdin.write(json.dumps(article("a", "Q1")).encode() + b"\n")
            sink.stdin.flush()
            wait_until(lambda: rows(database, "SELECT id FROM articles"), "the article")
            sink.terminate()
            assert sink.wait(60) == 1  # its input had not ended
