"""Reading a group's partitions a batch at a time, and committing only what is finished."""

import asyncio
import contextlib
import heapq
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable
from dataclasses import dataclass, field, replace
from operator import attrgetter

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.errors import (
    CommitFailedError,
    KafkaError,
    NoOffsetForPartitionError,
    OffsetOutOfRangeError,
)
from aiokafka.structs import ConsumerRecord

from streamlink.stream.kafka.delivery import is_transient
from streamlink.stream.kafka.internals import Assignment
from streamlink.stream.monitoring.metrics import WorkerMetrics

Offsets = dict[TopicPartition, int]

MOST_RECORDS = 256
MOST_BYTES = 512 * 1024
COMMIT_SECONDS = 0.5
HAND_OVER_SECONDS = 10.0
_IDLE_MS = 500
_FRESH_MS = 5000
_NO_PARTITION = TopicPartition("", 0)
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class InputBatch:
    """The records of one read. An idle worker gets an empty batch twice a second."""

    records: list[ConsumerRecord]  # oldest first, and in order within each partition
    next_offsets: Offsets  # to commit once the records are finished
    waiting: dict[TopicPartition, int]  # how many unread records each partition still has
    assignment: Assignment  # the same object until the next rebalance
    caught_up: bool  # the broker has lately said that nothing is waiting
    put_back: Offsets = field(default_factory=dict)  # where to read partitions again from

    def without(self, records: list[ConsumerRecord]) -> "InputBatch":
        """Puts back these records and all after them in their partitions, for a later read."""
        firsts = {_partition(record): record.offset for record in reversed(records)}
        kept, waiting = [], dict(self.waiting)
        for record in self.records:
            partition = _partition(record)
            if partition in firsts and record.offset >= firsts[partition]:
                waiting[partition] = waiting.get(partition, 0) + 1
            else:
                kept.append(record)
        return replace(
            self,
            records=kept,
            next_offsets=self.next_offsets | firsts,
            waiting=waiting,
            caught_up=False,
            put_back=firsts,
        )


class BatchReader:
    """Nothing is queued: a batch is read only when the one before is linked.

    Every method must run on the consumer's own event loop.
    """

    def __init__(self, consumer: AIOKafkaConsumer, metrics: WorkerMetrics) -> None:
        self._consumer = consumer
        self._metrics = metrics
        self._assignment: Assignment | None = None
        # Partitions with no valid position, and the offset that Kafka refused, if any.
        self._unpositioned: dict[TopicPartition, int | None] = {}
        self._idle = asyncio.Event()
        self._idle.set()
        self._finished: tuple[Assignment, Offsets] | None = None
        self._committed: tuple[Assignment, Offsets] | None = None
        self._committing: asyncio.Task | None = None

    async def wait_joined(self) -> None:
        """Raises if the consumer cannot join its group. aiokafka reports that only on a read."""
        await self._consumer.getmany(_NO_PARTITION)

    async def read(self) -> InputBatch:
        await self._idle.wait()
        self._keep_committing()
        await self._reset_positions()
        by_partition = await self._fetch_one(timeout_ms=_IDLE_MS)
        # From here on nothing suspends, so the offsets are those of exactly these records.
        assignment = self._current_assignment()
        if by_partition:
            by_partition = await self._fill(by_partition, assignment)
        self._idle.clear()
        offsets = assignment.positions()
        waiting = {
            tp: max(0, (self._consumer.last_stable_offset(tp) or 0) - offset)
            for tp, offset in offsets.items()
        }
        records = list(heapq.merge(*by_partition.values(), key=attrgetter("timestamp")))
        heard = all(map(self._recently_fetched, assignment.partitions))
        caught_up = heard and not any(waiting.values())
        return InputBatch(records, offsets, waiting, assignment, caught_up)

    def finish(self, batch: InputBatch, offsets: Offsets) -> None:
        """Everything before `offsets` has been confirmed, and may be committed."""
        self._finished = (batch.assignment, offsets)

    def read_on(self, batch: InputBatch) -> None:
        """The batch is linked, so the next may be read."""
        if batch.assignment.active:
            for partition, offset in batch.put_back.items():
                self._consumer.seek(partition, offset)
        self._idle.set()

    async def commit(self) -> None:
        finished = self._finished
        if finished is None or finished == self._committed:
            return
        assignment, offsets = finished
        # After a rebalance the partitions' new owner links these records again.
        with contextlib.suppress(CommitFailedError):
            if assignment.active and offsets:
                await self._consumer.commit(offsets)
            self._committed = finished

    async def hand_over(self, delivering: Awaitable[None]) -> None:
        """Before a rebalance: waits for all that is linked and commits, so that little repeats."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(HAND_OVER_SECONDS):
                await delivering
                await self._idle.wait()
                await self.commit()

    def _current_assignment(self) -> Assignment:
        if self._assignment is None or not self._assignment.active:
            self._assignment = Assignment(self._consumer)
        return self._assignment

    async def _fetch_one(
        self, *partitions: TopicPartition, timeout_ms: int = 0
    ) -> dict[TopicPartition, list[ConsumerRecord]]:
        try:
            return dict(
                await self._consumer.getmany(*partitions, timeout_ms=timeout_ms, max_records=1)
            )
        except NoOffsetForPartitionError as error:
            self._unpositioned[error.args[0]] = None
        except OffsetOutOfRangeError as error:
            self._unpositioned |= error.args[0]
        return {}

    async def _reset_positions(self) -> None:
        """Moves partitions with no valid position to their oldest record.

        If that fails, the next fetch raises for them again, and this is retried.
        """
        unpositioned, self._unpositioned = self._unpositioned, {}
        if not unpositioned:
            return
        assignment = self._current_assignment()
        try:
            firsts = await self._consumer.beginning_offsets(list(unpositioned))
        except KafkaError as error:
            if is_transient(error):
                return
            raise
        positions = assignment.positions()
        for partition, refused in unpositioned.items():
            held = assignment.active and partition in assignment.partitions
            if held and positions.get(partition) == refused:
                self._consumer.seek(partition, firsts[partition])
                if refused is not None:
                    self._report_jump(partition, refused, firsts[partition])

    def _report_jump(self, partition: TopicPartition, refused: int, first: int) -> None:
        if refused < first:
            report_deleted_unread(self._metrics, partition, range(refused, first))
            return
        self._metrics.lost_offsets.inc()
        _log.warning(
            "The group's offset is past the partition's end, so Kafka lost records or the topic "
            "was made anew. Starting at the oldest article kept.",
            extra={"fields": {"offset": refused, **partition._asdict()}},
        )

    async def _fill(
        self, first: dict[TopicPartition, list[ConsumerRecord]], assignment: Assignment
    ) -> dict[TopicPartition, list[ConsumerRecord]]:
        """Takes a record from each partition in turn, so that all advance under a backlog."""
        taken = defaultdict(list, first)
        count = sum(map(len, first.values()))
        size = sum(map(_size, first.values()))
        partitions = list(assignment.partitions)
        while partitions and count < MOST_RECORDS and size < MOST_BYTES:
            partition = partitions.pop(0)
            fetched = await self._fetch_one(partition)
            if records := fetched.get(partition):
                taken[partition] += records
                count += len(records)
                size += _size(records)
                partitions.append(partition)
        return taken

    def _keep_committing(self) -> None:
        if self._committing is None or self._committing.done():
            if self._committing:
                self._committing.result()  # a commit that the broker forbids stops the worker
            self._committing = asyncio.create_task(self._commit_soon())

    async def _commit_soon(self) -> None:
        await asyncio.sleep(COMMIT_SECONDS)
        await self.commit()

    def _recently_fetched(self, partition: TopicPartition) -> bool:
        return (self._consumer.last_poll_timestamp(partition) or 0) > time.time() * 1e3 - _FRESH_MS


def _partition(record: ConsumerRecord) -> TopicPartition:
    return TopicPartition(record.topic, record.partition)


def _size(records: list[ConsumerRecord]) -> int:
    return sum(record.serialized_value_size for record in records)


def report_deleted_unread(metrics: WorkerMetrics, place: TopicPartition, offsets: range) -> None:
    metrics.deleted_unread.inc(len(offsets))
    fields = {"records": len(offsets), "first_offset": offsets.start, **place._asdict()}
    _log.error(
        "Kafka deleted records before they were linked. Publish them again, and raise the "
        "topic's retention.",
        extra={"fields": fields},
    )
