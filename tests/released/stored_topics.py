"""Topics and consumer groups' offsets, copied to a JSON file and back into a broker."""

import asyncio
import base64
import json
from pathlib import Path

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.structs import OffsetAndMetadata

from tests.support.stream.broker import LocalBroker
from tests.support.stream.broker_admin import ask_admin, create_topic, end_offsets, list_topics
from tests.support.stream.kafka import produce, read_topic

_CLUSTER_ID = "cmVsZWFzZWQtZml4dHVyZQ"
_COMPACTED = (".nil-clusters", "-edits")


def fixture_broker(folder: Path) -> LocalBroker:
    """It always has the same cluster id, since a replay's checkpoint belongs to one cluster.

    It deletes nothing by age, and takes any timestamp, so the fixtures' dates never matter.
    """
    logs = folder / "kafka" / "logs"
    logs.mkdir(parents=True)
    (logs / "meta.properties").write_text(f"version=1\nnode.id=1\ncluster.id={_CLUSTER_ID}\n")
    never = 10**14
    return LocalBroker(
        folder,
        f"log.initial.task.delay.ms={never // 1000}",
        f"log.message.timestamp.after.max.ms={never}",
    )


def save_topics(broker: str, prefix: str, groups: list[str], file: Path) -> None:
    """Saves every topic whose name starts with `prefix`, and the offsets of `groups`."""
    names = sorted(name for name in list_topics(broker) if name.startswith(prefix))
    stored = {
        "topics": {name: _stored_topic(broker, name) for name in names},
        "groups": {group: _stored_offsets(broker, group) for group in groups},
    }
    file.write_text(json.dumps(stored, indent=1))


def restore_topics(broker: str, file: Path, rename=lambda name: name) -> None:
    """Each record gets the partition, key, value, headers and timestamp that it had.

    So it does its offset, except on a cluster topic, where transaction markers had left gaps.
    """
    stored = json.loads(file.read_text())
    for name, topic in stored["topics"].items():
        create_topic(
            broker,
            rename(name),
            topic["partitions"],
            cleanup_policy=topic["cleanup.policy"],
            max_message_bytes=8 * 2**20,
        )
        produce(broker, rename(name), map(_sendable, topic["records"]))
    for group, offsets in stored["groups"].items():
        marks = {
            TopicPartition(rename(topic), partition): OffsetAndMetadata(offset, metadata)
            for topic, partition, offset, metadata in offsets
        }
        asyncio.run(_commit(broker, rename(group), marks))


def stored_values(file: Path, topic: str) -> dict[str, dict | None]:
    """The last value of each key, decoded. None stands for a tombstone."""
    records = json.loads(file.read_text())["topics"][topic]["records"]
    return {record["key"]: record["value"] and json.loads(record["value"]) for record in records}


def _stored_topic(broker: str, name: str) -> dict:
    records = [
        {
            "partition": record.partition,
            "offset": record.offset,
            "timestamp": record.timestamp,
            "key": _as_json(record.key),
            "value": _as_json(record.value),
            "headers": [[header, _as_json(value)] for header, value in record.headers],
        }
        for record in read_topic(broker, name)
    ]
    return {
        "partitions": len(end_offsets(broker, name)),
        "cleanup.policy": "compact" if name.endswith(_COMPACTED) else "delete",
        "records": sorted(records, key=lambda record: (record["partition"], record["offset"])),
    }


def _stored_offsets(broker: str, group: str) -> list[tuple]:
    marks = ask_admin(broker, lambda admin: admin.list_consumer_group_offsets(group))
    return sorted((*partition, *mark) for partition, mark in marks.items())


async def _commit(broker: str, group: str, marks: dict) -> None:
    async with AIOKafkaConsumer(
        bootstrap_servers=broker, group_id=group, enable_auto_commit=False
    ) as consumer:
        consumer.assign(list(marks))
        await consumer.commit(marks)


def _sendable(record: dict) -> dict:
    return {
        "partition": record["partition"],
        "timestamp_ms": record["timestamp"],
        "key": _as_bytes(record["key"]),
        "value": _as_bytes(record["value"]),
        "headers": [(header, _as_bytes(value)) for header, value in record["headers"]],
    }


def _as_json(data: bytes | None) -> str | dict | None:
    try:
        return None if data is None else data.decode()
    except UnicodeDecodeError:
        return {"base64": base64.b64encode(data).decode()}


def _as_bytes(stored: str | dict | None) -> bytes | None:
    if isinstance(stored, dict):
        return base64.b64decode(stored["base64"])
    return None if stored is None else stored.encode()
