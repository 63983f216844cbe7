"""The records of a topic between two Kafka timestamps, read with no consumer group."""

import heapq
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter

from aiokafka import TopicPartition
from aiokafka.structs import ConsumerRecord

from streamlink.articles.options import ReadOptions
from streamlink.stream.connection import Connection
from streamlink.stream.inputs import read_record
from streamlink.stream.kafka.blocking import Sender
from streamlink.stream.kafka.framing import lacking_schemas
from streamlink.stream.kafka.peek import Peek, peeking
from streamlink.stream.kafka.schema_registry import RETRY_SECONDS, SchemaRegistry
from streamlink.stream.replay.sources import Position, ReplayItem
from streamlink.values.errors import StreamlinkError

_PAGE = 500


@dataclass(frozen=True)
class TimeRange:
    """From `since` up to but not including `until`, in epoch milliseconds.

    A position is each partition's next offset, followed by each one's end when the replay began.
    """

    connection: Connection
    topic: str
    since: int
    until: int
    options: ReadOptions
    registry: SchemaRegistry | None = None

    def identity(self) -> str:
        registry = [self.registry.address] if self.registry else []
        return repr((self.topic, self.since, self.until, self.options, *registry))

    def start(self, sender: Sender) -> Position:
        return sender.portal.call(self._bounds)

    def read(self, sender: Sender, position: Position, *, now: float) -> Iterator[ReplayItem]:
        options = replace(self.options, clock=lambda: now)
        offsets, ends = list(position[: len(position) // 2]), position[len(position) // 2 :]
        with sender.portal.wrap_async_context_manager(peeking(self.connection)) as peek:
            held = sender.portal.call(peek.offsets, self.topic)
            partitions = [
                self._records(sender, peek, number, range(max(start, held[number].start), end))
                for number, (start, end) in enumerate(zip(offsets, ends, strict=True))
            ]
            for record in heapq.merge(*partitions, key=attrgetter("timestamp")):
                offsets[record.partition] = record.offset
                while self.registry and lacking_schemas([record], self.registry):
                    time.sleep(RETRY_SECONDS)
                yield ReplayItem(read_record(record, options, self.registry), (*offsets, *ends))

    def _records(
        self, sender: Sender, peek: Peek, partition: int, offsets: range
    ) -> Iterator[ConsumerRecord]:
        """Reads all of `offsets`: producers set the timestamps, so these may be out of order."""
        read_page = partial(peek.read, self.topic, partition, limit=_PAGE)
        while records := sender.portal.call(read_page, offsets):
            offsets = range(records[-1].offset + 1, offsets.stop)
            yield from (each for each in records if self.since <= each.timestamp < self.until)

    async def _bounds(self) -> Position:
        async with peeking(self.connection) as peek, self.connection.consumer() as consumer:
            held = await peek.offsets(self.topic)
            if not held:
                raise StreamlinkError(f"There is no topic {self.topic}. Check --input-topic.")
            partitions = [TopicPartition(self.topic, number) for number in held]
            firsts = await consumer.offsets_for_times(dict.fromkeys(partitions, self.since))
        ends = [offsets.stop for offsets in held.values()]
        starts = [
            firsts[each].offset if firsts[each] else ends[each.partition] for each in partitions
        ]
        return (*starts, *ends)
