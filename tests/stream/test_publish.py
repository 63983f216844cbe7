import json
import subprocess
import time

import pytest

from streamlink.stream.publish import ByEventTime, at_rate
from streamlink.values.article import Article
from tests.support.processes import wait_until
from tests.support.stream.broker_admin import record_count
from tests.support.stream.kafka import latest_by_key, read_topic


def lines(*articles):
    return "".join(f"{json.dumps(article)}\n" for article in articles)


def test_articles_are_keyed_by_id_and_a_bad_line_loses_no_other(group):
    first = {"id": "a", "published": "1987-02-26T15:01:01Z", "text": "Paris", "desk": "world"}
    done = group.run("publish", input=lines(first) + "{oops\n" + lines({"id": "b", "body": "Lima"}))
    assert done.returncode == 1
    assert "stdin, line 2" in done.stderr
    assert "Sent 2 articles" in done.stderr
    records = read_topic(group.broker, group.topics.input)
    assert latest_by_key(records) == {"a": first, "b": {"id": "b", "text": "Lima"}}
    assert all(record.timestamp / 1000 > time.time() - 3600 for record in records)


def test_speed_follows_the_articles_own_times(group):
    dated = [{"id": str(n), "text": "x", "published": f"2026-03-02T09:0{n}:00Z"} for n in range(3)]
    assert group.run("publish", "--speed", 60, input=lines(*dated)).returncode == 0
    stamps = {r.key: r.timestamp for r in read_topic(group.broker, group.topics.input)}
    assert stamps[b"0"] < stamps[b"1"] < stamps[b"2"] > stamps[b"0"] + 1000


def test_an_article_on_stdin_is_sent_without_waiting_for_the_next(group):
    with group.spawn("publish", stdin=subprocess.PIPE) as process:
        process.stdin.write(lines({"id": "a", "text": "Paris"}).encode())
        process.stdin.flush()
        wait_until(lambda: record_count(group.broker, group.topics.input), "the article")
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("times", "dues"),
    [
        ([100, 110, None, 130], [0, 1, 1, 3]),
        ([100, 120, 110, 130], [0, 2, 2, 3]),  # a late article does not make the next wait longer
        ([100, 4e9, 110, 120], [0, 5, 5, 6]),  # one wrong date costs the longest pause, once
    ],
)
def test_due_times(times, dues):
    pace = ByEventTime(speed=10, longest_pause=5)
    assert [pace(Article(id="", text="", time=each)) for each in times] == dues


def test_a_rate_spaces_articles_evenly():
    pace = at_rate(4)
    assert [pace(Article(id="", text="")) for _ in range(3)] == [0, 0.25, 0.5]
