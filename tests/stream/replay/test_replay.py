import asyncio
import json

import pytest

from streamlink.stream.connection import Connection
from streamlink.stream.kafka.topics import Topics
from streamlink.stream.replay.checkpoint import load_checkpoint
from streamlink.stream.replay.run import prepare_output
from streamlink.values.errors import StreamlinkError
from tests.support.processes import wait_until
from tests.support.stream.broker_admin import (
    committed_offsets,
    create_topic,
    end_offsets,
    list_topics,
    record_count,
    wait_for_commits,
)
from tests.support.stream.kafka import as_record, latest_by_key, produce, read_topic
from tests.support.stream.numbered import numbered_text


def write_archive(file, articles):
    file.write_text("".join(f"{json.dumps(article)}\n" for article in articles))
    return file


def numbered(count):
    return [{"id": str(number), "text": numbered_text(number)} for number in range(count)]


def linked(group, topic):
    return latest_by_key(read_topic(group.broker, topic))


def test_a_replay_writes_what_link_does_on_any_number_of_processes(group, tmp_path):
    crowded = {"id": "crowded", "text": "He saw Paris, and then Berlin. " * 11_000}
    archive = write_archive(tmp_path / "a.jsonl", [*numbered(300), {"id": "x"}, crowded])
    clusters = tmp_path / "clusters.jsonl"
    expected = group.run("link", archive, "--clusters", clusters)

    done = group.run("replay", archive, "--jobs", 2)

    assert done.returncode == 1
    assert done.stderr.startswith(expected.stderr)
    assert "Linked 300 articles" in done.stderr
    for topic, lines in [
        (group.topics.output, expected.stdout),
        (group.topics.nil_clusters, clusters.read_text()),
    ]:
        records = [json.loads(line) for line in lines.splitlines()]
        assert linked(group, topic) == {record["id"]: record for record in records} != {}
    assert not list((tmp_path / "state" / "streamlink" / "replays").iterdir())


def test_corrections_withdrawals_and_late_revisions_of_an_archive(group, tmp_path):
    archive = write_archive(
        tmp_path / "a.jsonl",
        [
            {"id": "corrected", "text": "In Paris."},
            {"id": "corrected", "text": "In Berlin."},
            {"id": "late", "revision": 2, "text": "In Lima."},
            {"id": "late", "revision": 1, "text": "In Tokyo."},
            {"id": "gone", "text": "In Egypt."},
            {"id": "gone", "withdrawn": True},
        ],
    )
    assert group.run("replay", archive, "--jobs", 1).returncode == 0
    records = linked(group, group.topics.output)
    assert records["corrected"]["revision"] != "1"
    assert records["corrected"]["mentions"][0]["text"] == "Berlin"
    assert (records["late"]["revision"], records["gone"]) == ("2", None)


def test_a_killed_replay_goes_on_from_its_checkpoint_with_nothing_missing(group, tmp_path):
    count = 40_000
    archive = write_archive(tmp_path / "a.jsonl", numbered(count))
    with group.spawn("replay", archive, "--jobs", 1) as process:
        wait_until(lambda: list(tmp_path.rglob("replay.json")), "a checkpoint", seconds=240)
        process.kill()
    assert record_count(group.broker, group.topics.output) < count

    resumed = group.run("replay", archive)

    assert resumed.returncode == 0
    assert "Going on with an interrupted replay" in resumed.stderr
    assert f"Linked {count:,} articles to" not in resumed.stderr
    keys = {int(record.key) for record in read_topic(group.broker, group.topics.output)}
    assert keys == set(range(count))


def test_a_replay_of_a_time_range_leaves_the_live_group_untouched(group):
    broker, topics = group.broker, group.topics
    create_topic(broker, topics.input, 3, retention_ms=-1)
    minutes = [1, 4, 2, 9, 3, 5, 0, 6, 8, 7]  # producers' clocks need not agree with offsets
    records = [
        as_record(article, timestamp_ms=1_700_000_040_000 + 60_000 * minute)
        for article, minute in zip(numbered(10), minutes, strict=True)
    ]
    produce(broker, topics.input, [*records, records[1] | {"key": b"bad", "value": b"{"}])
    group.start().wait_ready()
    group.wait_finished()

    def live_state():
        ends = [end_offsets(broker, t) for t in topics.all() if t != topics.nil_clusters]
        return ends, committed_offsets(broker, group.name), linked(group, topics.nil_clusters)

    wait_for_commits(broker, topics.nil_clusters, topics.evidence)  # the clusters are published
    before = live_state()
    assert all(before)
    between = ["--since", "2023-11-14T22:16:00Z", "--until", "2023-11-14T22:20:00Z"]
    other = f"{topics.output}-replay"

    done = group.run("replay", *between, "--output-topic", other, "--jobs", 1)
    refusals = [
        group.run("replay", "-", "--input-topic", "other", "--output-topic", topic, input="")
        for topic in (topics.output, topics.nil_clusters, topics.input)
    ]

    assert done.returncode == 1
    assert linked(group, other).keys() == {"1", "2", "4", "5"}
    assert linked(group, f"{other}.dead-letters").keys() == {"bad"}
    assert all("Replay into another --output-topic" in each.stderr for each in refusals)
    assert live_state() == before


def test_a_checkpoint_of_a_newer_format_is_refused(tmp_path):
    (tmp_path / "replay.json").write_text('{"format": 2}')
    with pytest.raises(StreamlinkError, match="Install a newer release"):
        load_checkpoint(tmp_path, "any")


def test_no_state_topic_can_be_a_replays_output_even_before_it_exists(broker, topics):
    for name in set(topics.all()) - {topics.input, topics.output, topics.kb_edits}:
        with pytest.raises(StreamlinkError, match="belongs to a group of workers"):
            asyncio.run(prepare_output(Connection(broker), Topics(output=name)))
    assert not [name for name in list_topics(broker) if name.startswith(topics.output)]
