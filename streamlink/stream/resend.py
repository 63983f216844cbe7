"""Listing dead letters, and sending their records again."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from typing import NamedTuple

import orjson
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, TopicPartition
from aiokafka.structs import OffsetAndMetadata

from streamlink.stream.connection import Connection
from streamlink.stream.dead_letters import decode_dead_letter, unwrap
from streamlink.stream.delivery import COMMAND_PATIENCE, Outgoing, deliver
from streamlink.stream.headers import marked_resent
from streamlink.stream.peek import Peek, peeking
from streamlink.stream.results import too_large_reason
from streamlink.values.dead_letters import DeadLetter
from streamlink.values.errors import StreamlinkError

_PAGE = 200


class Stored(NamedTuple):
    """A dead letter, and where it lies on its own topic."""

    partition: int
    offset: int
    letter: DeadLetter


class DeadLetterBox:
    """For each kind it remembers, in a consumer group's offsets, how far resending has got."""

    def __init__(self, topic: str, peek: Peek, marker: AIOKafkaConsumer) -> None:
        self._topic = topic
        self._peek = peek
        self._marker = marker
        self._offsets: dict[int, range] = {}
        self._resent_before: dict[int, dict[str, int]] = {}

    async def load(self) -> None:
        self._offsets = await self._peek.offsets(self._topic)
        if not self._offsets:
            raise StreamlinkError(f"There is no topic {self._topic}. Check --output-topic.")
        self._marker.assign([TopicPartition(self._topic, number) for number in self._offsets])
        self._marker.pause(*self._marker.assignment())
        await self._marker.committed(TopicPartition(self._topic, 0))  # waits for the coordinator
        marks = await self._peek.admin.list_consumer_group_offsets(_marker_group(self._topic))
        self._resent_before = {number: {} for number in self._offsets} | {
            place.partition: orjson.loads(mark.metadata or "{}") for place, mark in marks.items()
        }

    async def pages(self, kinds: Collection[str], *, resent: bool) -> AsyncIterator[list[Stored]]:
        """The letters of `kinds` that were there at the start; with `resent`, those too."""
        for partition, offsets in self._offsets.items():
            marks = {} if resent else dict(self._resent_before[partition])
            start = max(offsets.start, min(marks.get(kind, 0) for kind in kinds))
            while records := await self._peek.read(
                self._topic, partition, range(start, offsets.stop), limit=_PAGE
            ):
                start = records[-1].offset + 1
                page = [Stored(partition, r.offset, decode_dead_letter(r.value)) for r in records]
                yield [
                    each
                    for each in page
                    if each.letter["kind"] in kinds
                    and each.offset >= marks.get(each.letter["kind"], 0)
                ]

    async def resend(self, producer: AIOKafkaProducer, page: list[Stored]) -> list[str]:
        """Sends each record to the topic that it came from. Returns why any could not be."""
        originals = [await self._original(each.letter) for each in page]
        records = [record for record in originals if record]
        problems = [
            f"dead letter {each.offset}: it has no copy of its record, which has been deleted"
            for each, record in zip(page, originals, strict=True)
            if record is None
        ]
        refused = await deliver(producer, records, patience=COMMAND_PATIENCE)
        return problems + [
            f"dead letter {page[originals.index(record)].offset}: {too_large_reason(record)}"
            for record in refused
        ]

    async def mark_resent(self, page: list[Stored]) -> None:
        for partition, offset, letter in page:
            self._resent_before[partition][letter["kind"]] = offset + 1
        await self._marker.commit(
            {
                TopicPartition(self._topic, partition): OffsetAndMetadata(
                    max(marks.values(), default=0), orjson.dumps(marks).decode()
                )
                for partition, marks in self._resent_before.items()
            }
        )

    async def _original(self, letter: DeadLetter) -> Outgoing | None:
        """It keeps its first timestamp, so it stays older than any correction sent since."""
        origin = letter["origin"]
        topic, offset, timestamp = origin["topic"], origin["offset"], origin["timestamp"]
        if not letter.get("truncated"):
            headers = [(header["name"], unwrap(header["value"])) for header in letter["headers"]]
            key, value = unwrap(letter["key"]), unwrap(letter["value"])
            return Outgoing(topic, key, value, marked_resent(headers), timestamp)
        for record in await self._peek.read(topic, origin["partition"], range(offset, offset + 1)):
            return Outgoing(
                topic, record.key, record.value, marked_resent(record.headers), timestamp
            )
        return None


@asynccontextmanager
async def dead_letter_box(connection: Connection, topic: str) -> AsyncIterator[DeadLetterBox]:
    async with (
        peeking(connection) as peek,
        connection.consumer(group_id=_marker_group(topic)) as marker,
    ):
        box = DeadLetterBox(topic, peek, marker)
        await box.load()
        yield box


def _marker_group(topic: str) -> str:
    return f"{topic}.resent"
