"""Fixtures for tests on Apache Kafka, with a plain producer and reader of their own."""

import asyncio
import os
import shutil
import uuid
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import orjson
import pytest
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, TopicPartition
from aiokafka.structs import ConsumerRecord

from streamlink.stream.kafka.topics import Topics
from tests.support.processes import wait_until
from tests.support.stream.broker import LocalBroker
from tests.support.stream.workers import Group


def need_kafka() -> None:
    missing = [program for program in ("java", "mvn") if not shutil.which(program)]
    if missing:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"Apache Kafka needs Java 17 and Maven, and {' and '.join(missing)} is missing")


@pytest.fixture(scope="session")
def broker(tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    """HOST:PORT of the run's broker. STREAMLINK_TEST_BROKER names one that is already running."""
    if address := os.environ.get("STREAMLINK_TEST_BROKER"):
        yield address
        return
    need_kafka()
    with LocalBroker(tmp_path_factory.mktemp("broker")) as local:
        yield local.address


def unique_topics() -> Topics:
    name = uuid.uuid4().hex[:10]
    return Topics(input=f"in-{name}", output=f"out-{name}", kb_edits=f"edits-{name}")


@pytest.fixture
def topics() -> Topics:
    return unique_topics()


@pytest.fixture
def group(broker: str, topics: Topics, tmp_path: Path) -> Iterator[Group]:
    """Starts workers on `topics`, and kills them after the test."""
    with Group(broker, topics, tmp_path) as workers:
        yield workers


def produce(broker: str, topic: str, records: Iterable[dict], **settings: object) -> None:
    """Each record is the keywords of aiokafka's `send`."""

    async def send() -> None:
        async with AIOKafkaProducer(bootstrap_servers=broker, **settings) as producer:
            await asyncio.gather(*[await producer.send(topic, **record) for record in records])

    asyncio.run(send())


def as_record(article: dict, **keywords: object) -> dict:
    return {"key": article["id"].encode(), "value": orjson.dumps(article), **keywords}


def read_topic(broker: str, topic: str) -> list[ConsumerRecord]:
    """All that an existing topic holds now, partition by partition."""

    async def read() -> list[ConsumerRecord]:
        async with AIOKafkaConsumer(
            topic, bootstrap_servers=broker, auto_offset_reset="earliest", fetch_max_wait_ms=20
        ) as consumer:
            partitions = [TopicPartition(topic, n) for n in consumer.partitions_for_topic(topic)]
            records = []
            for partition, end in (await consumer.end_offsets(partitions)).items():
                while await consumer.position(partition) < end:
                    fetched = await consumer.getmany(partition, timeout_ms=200)
                    records += fetched.get(partition, [])
            return records

    return asyncio.run(read())


def wait_for_records(
    broker: str, topic: str, enough: int | Callable[[list[ConsumerRecord]], object]
) -> list[ConsumerRecord]:
    """The topic's records, once there are `enough` of them or `enough(records)` is true."""

    def check() -> list[ConsumerRecord]:
        records = read_topic(broker, topic)
        return records if (enough(records) if callable(enough) else len(records) >= enough) else []

    return wait_until(check, f"records on {topic}")


def latest_by_key(records: Iterable[ConsumerRecord]) -> dict[str, dict | None]:
    """What compaction would leave, decoded. None stands for a tombstone."""
    return {record.key.decode(): record.value and orjson.loads(record.value) for record in records}
