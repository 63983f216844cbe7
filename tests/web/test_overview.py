"""What the dashboard is given to show."""

import sys

import orjson
import pytest

from streamlink.stream.kafka.topics import Topics
from streamlink.stream.monitoring.lag import GroupLag, PartitionLag
from streamlink.values.article import Article
from streamlink.web.dashboard.emerging import most_emerging
from streamlink.web.dashboard.excerpts import quote
from streamlink.web.dashboard.lag_history import LagHistory
from tests.support.processes import wait_until
from tests.support.programs import ROOT, Background, serving
from tests.support.stream.broker import LocalBroker
from tests.support.stream.kafka import need_kafka, produce
from tests.support.stream.outputs import cluster, create_topics, linked, mention, sent
from tests.support.stream.workers import Group


def test_names_past_the_excerpt_are_listed_once():
    text = "Paris " + "word " * 200 + "Lyon Lyon Paris"
    places = [("Paris", 0), ("Lyon", 1006), ("Lyon", 1011), ("Paris", 1016)]
    mentions = [mention(n, n) | {"start": at, "end": at + len(n)} for n, at in places]
    shown = quote(linked("a", *mentions), Article(id="a", text=text)).excerpt
    assert shown.text.startswith("Paris word") and shown.text.endswith("word …")
    assert (shown.mentions, shown.further) == (mentions[:1], mentions[1:2])


def test_a_text_that_the_mentions_do_not_fit_is_not_shown():
    paris = mention("Paris", "Q90")
    shown = quote(linked("a", paris), Article(id="a", text="Read with other options")).excerpt
    assert (shown.text, shown.mentions, shown.further) == ("", [], [paris])


def test_new_and_busy_clusters_come_before_old_lone_and_merged_ones():
    def seen(name, articles, since, until="2026-03-02", **fields):
        times = {"first_seen": f"{since}T00:00:00Z", "last_seen": f"{until}T00:00:00Z"}
        return cluster(name, articles=articles, **times, **fields)

    clusters = [
        seen("old", 50, "2026-01-01"),
        seen("lone", 1, "2099-01-01", "2099-01-01"),
        seen("new", 5, "2026-03-02"),
        seen("merged", 9, "2026-03-02", merged_into="new"),
    ]
    assert [each["id"] for each in most_emerging(clusters)] == ["new", "old", "lone"]


def measured(second, lag=0):
    partitions = [PartitionLag(0, 0, 1000 * second, lag, 0)]
    named = {"group": "g", "topic": "t", "state": "Stable", "lag_seconds": 0, "workers": []}
    return GroupLag(time=second, lag=lag, partitions=partitions, **named)


@pytest.mark.parametrize("seconds", [300, 3600])
def test_an_outage_is_a_gap_and_no_rate_spans_it(seconds):
    history = LagHistory()
    for second in [*range(3400), *range(3500, 3600)]:
        history.add(measured(second, lag=0 if second < 3500 else 5000))
    points = history.points(seconds)
    assert [point.after_gap for point in points].count(True) == 1
    assert next(point for point in points if point.time >= 3500).after_gap
    assert {point.linked for point in points} <= {1000, None}


def test_a_long_history_keeps_its_peak_and_its_rates():
    history = LagHistory()
    for second in range(7200):
        history.add(measured(second, lag=999 if second == 5000 else 0))
    points = history.points(3600)
    assert len(points) == 300
    assert max(point.lag for point in points) == 999
    assert {point.arriving for point in points} == {1000}


def test_an_edit_sent_to_the_group_reaches_the_box(group, tmp_path):
    entities = tmp_path / "entities.jsonl"
    entities.write_bytes(orjson.dumps({"id": "crm:7", "title": "Zentrovia Labs"}))
    article = {"text": "Zentrovia Labs", "spans": [[0, 14]]}
    with serving("serve", environment=group.environment) as api:
        wait_until(lambda: api.get("/overview").json()["problem"], "word of the missing topic")
        assert group.run("kb", "add", entities).returncode == 0
        wait_until(lambda: "crm:7" in api.post("/link", json=article).text, "the edit")


def test_a_broker_outage_is_shown_and_outlasted_by_dashboard_and_subscriber(tmp_path):
    need_kafka()
    topics = Topics()
    before, after = (sent(linked(name, mention("Paris", "Q90"))) for name in ("before", "after"))

    def overview():
        return api.get("/overview").json()

    with LocalBroker(tmp_path) as broker:
        create_topics(broker.address, topics)
        group = Group(broker.address, topics, tmp_path)
        assert group.run("status").returncode == 0  # a new broker has no coordinator at first
        watch_list = [sys.executable, ROOT / "examples/watch_list.py", broker.address, "Q90"]
        with (
            Background(watch_list) as subscriber,
            serving("serve", environment=group.environment) as api,
        ):
            produce(broker.address, topics.output, [before])
            subscriber.wait_for(lambda: "before" in subscriber.stdout, "the first alert")
            wait_until(lambda: overview()["lag"], "the first measurement")
            broker.kill()
            assert broker.address in wait_until(lambda: overview()["problem"], "the problem")
            wait_until(lambda: "group_lag" not in api.get("/metrics").text, "no stale lag")
            assert api.post("/link", json={"text": "Paris"}).status_code == 200
            broker.start()
            produce(broker.address, topics.output, [after])
            subscriber.wait_for(lambda: "after" in subscriber.stdout, "the second alert")
            wait_until(lambda: len(overview()["news"]["feed"]) == 2, "the feed")
            wait_until(lambda: not overview()["problem"], "the problem to clear")
            assert "streamlink_group_measured 1.0" in api.get("/metrics").text
