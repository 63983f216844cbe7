"""Compaction can leave a transaction's control batch empty (KAFKA-7467)."""

import asyncio
import contextlib

import orjson
import pytest
from aiokafka import AIOKafkaProducer

from streamlink import subscribe
from streamlink.stream.connection import Connection
from streamlink.stream.kafka.peek import peeking
from tests.support.processes import wait_until
from tests.support.raw_batches import raw_batches
from tests.support.stream.broker import LocalBroker
from tests.support.stream.broker_admin import create_topic
from tests.support.stream.kafka import (
    as_record,
    latest_by_key,
    need_kafka,
    produce,
    read_topic,
    unique_topics,
)
from tests.support.stream.workers import Group

EAGER_COMPACTION = {
    "cleanup_policy": "compact",
    "segment_ms": 1,
    "delete_retention_ms": 0,
    "min_cleanable_dirty_ratio": 0,
}
FILLER = as_record({"id": "filler", "text": "Rome is quiet."})


def leave_an_empty_control_batch(broker, topic, earlier=()):
    """The log cleaner keeps an emptied marker if it is all that is left of a producer's epoch."""
    create_topic(broker, topic, **EAGER_COMPACTION)
    produce(broker, topic, earlier)

    async def abandon_a_transaction():
        settings = {"bootstrap_servers": broker, "transactional_id": topic}
        async with AIOKafkaProducer(**settings) as first:
            await first.begin_transaction()
            await first.send_and_wait(topic, **as_record({"id": "aborted", "text": "Oslo."}))
            async with AIOKafkaProducer(**settings):
                pass

    def emptied():
        produce(broker, topic, [FILLER])  # the cleaner runs only after new writes
        return any(batch.is_control and not batch.records for batch in raw_batches(broker, topic))

    asyncio.run(abandon_a_transaction())
    wait_until(emptied, "compaction to empty the marker", seconds=60)


@pytest.fixture(scope="module")
def group(tmp_path_factory):
    """Its input has the article `a`, an empty control batch, and the article `filler`."""
    need_kafka()
    folder, topics = tmp_path_factory.mktemp("compacting"), unique_topics()
    with (
        LocalBroker(folder, "log.cleaner.backoff.ms=100") as kafka,
        Group(kafka.address, topics, folder) as group,
    ):
        article = as_record({"id": "a", "text": "Paris is quiet."})
        leave_an_empty_control_batch(kafka.address, topics.input, [article])
        yield group


def test_a_worker_reads_past_it(group):
    group.start().wait_ready()
    group.wait_finished()
    assert latest_by_key(read_topic(group.broker, group.topics.output)).keys() == {"filler", "a"}


def test_a_replay_reads_past_it(group):
    done = group.run("replay", "--since", "2020-01-01", "--output-topic", "again", "--jobs", 1)
    assert done.returncode == 0, done.stderr
    assert latest_by_key(read_topic(group.broker, "again")).keys() == {"filler", "a"}


def test_a_peek_reads_past_it(group):
    async def read():
        async with peeking(Connection(group.broker)) as peek:
            topic = group.topics.input
            return await peek.read(topic, 0, (await peek.offsets(topic))[0])

    assert latest_by_key(asyncio.run(read())).keys() == {"filler", "a"}


def test_a_subscriber_reads_past_it_in_the_cluster_topic(group):
    leave_an_empty_control_batch(group.broker, "watched.nil-clusters")
    create_topic(group.broker, "watched")
    linked = group.run("link", input='{"id": "a", "text": "Paris is quiet."}').stdout
    produce(group.broker, "watched", [as_record(orjson.loads(linked))])

    async def first_event():
        events = subscribe(group.broker, topic="watched", start="earliest")
        async with asyncio.timeout(60), contextlib.aclosing(events):
            return await anext(events)

    assert asyncio.run(first_event()).record["id"] == "a"
