"""The records of a topic between two Kafka timestamps, read with no consumer group."""

import heapq
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter

from aiokafka import TopicPartition
from aiokafka.structs import ConsumerRecord

from streamlink.articles.options import ReadOptions
from streamlink.stream.connection import Connection
from streamlink.stream.inputs import Input, read_record
from streamlink.stream.kafka.blocking import Sender
from streamlink.stream.kafka.framing import lacking_schemas
from streamlink.stream.kafka.headers import first_place, is_resent, relink_request
from streamlink.stream.kafka.peek import Peek, peeking
from streamlink.stream.kafka.schema_registry import RETRY_SECONDS, SchemaRegistry
from streamlink.stream.replay.embargoes import EmbargoHistories
from streamlink.stream.replay.sources import Position, ReplayItem
from streamlink.values.errors import StreamlinkError
from streamlink.values.revision import Place

_PAGE = 500
_ALL_TIMES = range(-1, 2**63)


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
        offsets, ends = list(position[: len(position) // 2]), position[len(position) // 2 :]
        with sender.portal.wrap_async_context_manager(peeking(self.connection)) as peek:
            kept = sender.portal.call(peek.offsets, self.topic)
            records = partial(self._records, sender, peek, kept, ends)
            embargoes = None  # most feeds have none, so the topic is searched only on demand
            for record in records(offsets, range(self.since, self.until)):
                offsets[record.partition] = record.offset
                read = self._as_it_arrived(record)
                if is_resent(record.headers) or any(r.kind == "embargoed" for r in read.refusals):
                    whole = records([0] * len(ends), _ALL_TIMES)
                    embargoes = embargoes or EmbargoHistories(map(self._as_it_arrived, whole))
                    read = self._read(record, now)
                    # What came after a resent record's first arrival may have been deleted too.
                    place = first_place(record.headers, Place(0, record.offset))
                    is_traced = place.offset >= kept[record.partition].start
                    read.articles = [embargoes.judged(each, is_traced) for each in read.articles]
                yield ReplayItem(read, (*offsets, *ends))

    def _as_it_arrived(self, record: ConsumerRecord) -> Input:
        return self._read(record, min(record.timestamp / 1000, time.time()))

    def _read(self, record: ConsumerRecord, now: float) -> Input:
        while self.registry and lacking_schemas([record], self.registry):
            time.sleep(RETRY_SECONDS)
        return read_record(record, replace(self.options, clock=lambda: now), self.registry)

    def _records(
        self,
        sender: Sender,
        peek: Peek,
        kept: dict[int, range],
        ends: Sequence[int],
        starts: Sequence[int],
        times: range,
    ) -> Iterator[ConsumerRecord]:
        """Reads on to `ends`: producers set the timestamps, so these may be out of order."""

        def of_partition(partition: int, start: int) -> Iterator[ConsumerRecord]:
            offsets = range(max(start, kept[partition].start), ends[partition])
            read_page = partial(peek.read, self.topic, partition, limit=_PAGE)
            while records := sender.portal.call(read_page, offsets):
                offsets = range(records[-1].offset + 1, offsets.stop)
                yield from (
                    r for r in records if r.timestamp in times and not relink_request(r.headers)
                )

        partitions = [of_partition(number, start) for number, start in enumerate(starts)]
        return heapq.merge(*partitions, key=attrgetter("timestamp"))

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
