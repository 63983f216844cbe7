"""What one running worker makes of each kind of record."""

import asyncio
import json
import random

import pytest
from aiokafka import AIOKafkaProducer

from streamlink.stream.dead_letters.letters import decode_dead_letter, unwrap
from tests.support.stream.broker_admin import create_topic
from tests.support.stream.faulty_worker import POISON, faulty
from tests.support.stream.kafka import as_record, latest_by_key, produce, read_topic, unique_topics
from tests.support.stream.workers import Group

TEXT = "Barack Obama flew to Paris."


@pytest.fixture(scope="module")
def live(broker, tmp_path_factory):
    topics = unique_topics()
    create_topic(broker, topics.output, 2, max_message_bytes=20_000)
    create_topic(broker, topics.dead_letters, max_message_bytes=100_000)
    with Group(broker, topics, tmp_path_factory.mktemp("live")) as group:
        group.start("--keep", "desk", program=faulty("bugs")).wait_ready()
        yield group


def send(group, *records, **settings):
    produce(group.broker, group.topics.input, records, **settings)
    group.wait_finished()


def article(name, text=TEXT, **fields):
    return as_record({"id": name, "text": text, **fields})


def outputs(group, name):
    return [r for r in read_topic(group.broker, group.topics.output) if r.key == name.encode()]


def revisions(group, name):
    return [r.value and json.loads(r.value)["revision"] for r in outputs(group, name)]


def letters(group, key):
    records = read_topic(group.broker, group.topics.dead_letters)
    return [decode_dead_letter(record.value) for record in records if record.key == key]


def noise(size):
    """Text that does not compress."""
    return random.Random(size).randbytes(size // 2).hex()


def test_an_output_is_keyed_by_id_and_carries_the_headers_and_fields_of_its_input(live):
    record = article("plain", "🎉 " + TEXT, meta={"source": "wire"}, desk="world", revision=3)
    headers = [("trace", b"\xff1"), ("empty", None), ("streamlink-revision", b"forged")]
    send(live, record | {"key": b"another key", "headers": headers})
    [output] = outputs(live, "plain")
    linked = json.loads(output.value)
    assert [(m["start"], m["end"], m["entity"]["title"]) for m in linked["mentions"]] == [
        (2, 14, "Barack Obama"),
        (23, 28, "Paris"),
    ]
    assert linked["meta"] == {"source": "wire"}
    assert b'"desk":"world"' in output.value
    assert output.headers[:4] == (
        ("trace", b"\xff1"),
        ("empty", None),
        ("streamlink-schema", b"1"),
        ("streamlink-revision", b"3"),
    )
    assert dict(output.headers)["streamlink-origin"].startswith(live.topics.input.encode())


def test_producers_may_use_any_compression(live):
    codecs = ["gzip", "snappy", "lz4", "zstd"]
    for codec in codecs:
        produce(live.broker, live.topics.input, [article(codec)], compression_type=codec)
    live.wait_finished()
    assert set(codecs) <= latest_by_key(read_topic(live.broker, live.topics.output)).keys()


def test_aborted_transactions_are_not_read_and_leave_no_lag(live):
    async def transact():
        settings = {"bootstrap_servers": live.broker, "transactional_id": live.name}
        async with AIOKafkaProducer(**settings) as producer:
            for name in ("aborted 1", "committed", "aborted 2"):
                await producer.begin_transaction()
                for _ in range(3):
                    await producer.send_and_wait(live.topics.input, partition=0, **article(name))
                aborts = name.startswith("aborted")
                await (producer.abort_transaction if aborts else producer.commit_transaction)()

    asyncio.run(transact())
    live.wait_finished()
    linked = latest_by_key(read_topic(live.broker, live.topics.output))
    assert "committed" in linked
    assert not {"aborted 1", "aborted 2"} & linked.keys()


def test_a_late_older_revision_is_not_published(live):
    send(live, *[article("story", revision=number) for number in (1, 3, 2)])
    send(live, article("story", revision=1), article("story", revision=4))
    assert revisions(live, "story") == ["1", "3", "4"]
    assert live.workers[0].metric("streamlink_articles_total", outcome="outdated") >= 2


def test_a_withdrawal_is_a_tombstone_that_a_resent_version_does_not_undo(live):
    ninjs = {"uri": "killed", "version": "2", "pubstatus": "canceled"}
    send(live, article("deleted", revision=1), article("killed", revision=1))
    send(live, {"key": b"deleted", "value": None}, {"value": json.dumps(ninjs).encode()})
    send(live, article("deleted", revision=1), article("killed", revision=1))
    assert revisions(live, "deleted") == revisions(live, "killed") == ["1", None]
    assert dict(outputs(live, "killed")[1].headers)["streamlink-revision"] == b"2"


def test_a_bad_record_keeps_its_bytes_origin_and_reason_and_costs_no_other(live):
    bad = {"key": b"\xffbad", "value": b"\x00\x00\x01\xfe", "headers": [("trace", b"7")]}
    records = [article("before"), bad, article(POISON), article("after")]
    send(live, *[record | {"partition": 1} for record in records])
    [letter] = letters(live, b"\xffbad")
    origin = letter["origin"]
    inputs = read_topic(live.broker, origin["topic"])
    [source] = [r for r in inputs if (r.partition, r.offset) == (1, origin["offset"])]
    assert unwrap(letter["value"]) == source.value == bad["value"]
    assert (letter["kind"], letter["headers"][0]["name"]) == ("unreadable", "trace")
    assert "binary" in letter["reason"]
    [bug] = letters(live, POISON.encode())
    assert (bug["kind"], bug["reason"]) == ("failed", "ZeroDivisionError: a bug")
    assert len(outputs(live, "before")) == len(outputs(live, "after")) == 1


def test_a_record_of_many_items_gives_the_good_ones_and_one_dead_letter(live):
    items = [{"id": "item 1", "text": TEXT}, {"id": "x"}, 7, {"id": "item 4", "text": TEXT}]
    send(live, {"key": b"array", "value": json.dumps(items).encode()})
    assert len(outputs(live, "item 1")) == len(outputs(live, "item 4")) == 1
    assert len(letters(live, b"array")) == 1


def test_an_output_too_large_for_its_topic_is_a_dead_letter(live):
    neighbours = [article(f"small {number}") for number in range(8)]
    send(live, *neighbours[:4], article("large", meta=noise(60_000)), *neighbours[4:])
    [letter] = letters(live, b"large")
    assert (letter["kind"], outputs(live, "large")) == ("too-large", [])
    assert "max.message.bytes" in letter["reason"]
    assert all(outputs(live, f"small {number}") for number in range(8))


def test_an_article_with_too_many_mentions_is_a_dead_letter(live):
    crowded = article("crowded", "He saw Paris, and then Berlin. " * 11_000)
    send(live, crowded, article("modest"), compression_type="zstd")
    assert "mentions" in letters(live, b"crowded")[0]["reason"]
    assert outputs(live, "modest")


def test_records_larger_than_one_fetch_are_not_skipped_on_any_partition(live):
    names = [f"bulky {number}" for number in range(12)]
    send(live, *(article(name, unused=noise(300_000)) for name in names))
    assert all(outputs(live, name) for name in names)


def test_a_dead_letter_too_large_to_copy_is_resent_from_its_origin(live):
    record = article("huge", meta=noise(400_000))
    send(live, record)
    assert live.run("dead-letters", "resend", "--kind", "too-large").returncode == 0
    live.wait_finished()
    copies = [r.value for r in read_topic(live.broker, live.topics.input) if r.key == b"huge"]
    assert copies == [record["value"]] * 2
    assert [letter.get("truncated") for letter in letters(live, b"huge")] == [True, True]


def test_metrics_and_logs_tell_what_was_done(live):
    worker = live.workers[0]
    names = {
        "linked": ("streamlink_articles_total", {"outcome": "linked"}),
        "links": ("streamlink_mentions_total", {"decision": "link"}),
        "nils": ("streamlink_mentions_total", {"decision": "nil"}),
        "letters": ("streamlink_dead_letters_total", {"kind": "unreadable"}),
        "timed": ("streamlink_latency_seconds_count", {}),
        "remembered": ("streamlink_memory_articles", {}),
    }
    before = {key: worker.metric(name, **labels) for key, (name, labels) in names.items()}
    text = "Barack Obama met Zentrovia Quillfeather in Paris."
    send(live, article("counted", text), {"key": b"logged", "value": b"{"})
    grown = {key: worker.metric(n, **labels) - before[key] for key, (n, labels) in names.items()}
    assert grown == {"linked": 1, "links": 2, "nils": 1, "letters": 1, "timed": 2, "remembered": 1}
    assert worker.metric("streamlink_kb_info", name="starter") == 1
    assert worker.metric("streamlink_stage_seconds_total", stage="deliver") > 0
    assert worker.metric("streamlink_worker_lag_messages") == 0
    lines = [json.loads(line) for line in worker.log.splitlines()]
    assert [line for line in lines if line["message"] == "Dead letter"][-1]["kind"] == "unreadable"
