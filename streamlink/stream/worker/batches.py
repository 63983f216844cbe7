"""Reading a group's partitions a batch at a time, and committing only what is finished."""

import asyncio
import contextlib
import heapq
import time
from collections import defaultdict
from dataclasses import dataclass
from operator import attrgetter

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.consumer.subscription_state import Assignment
from aiokafka.errors import CommitFailedError
from aiokafka.structs import ConsumerRecord

Offsets = dict[TopicPartition, int]

MOST_RECORDS = 256
MOST_BYTES = 512 * 1024
COMMIT_SECONDS = 0.5
HAND_OVER_SECONDS = 10.0
_IDLE_MS = 500
_FRESH_MS = 5000


@dataclass(frozen=True)
class Batch:
    """What one turn read. An idle worker gets an empty one twice a second."""

    records: list[ConsumerRecord]  # oldest first, and in order within each partition
    next_offsets: Offsets  # to commit once the records are finished
    waiting: dict[TopicPartition, int]  # records behind these, for each partition
    assignment: Assignment
    caught_up: bool  # the broker has lately said that nothing is waiting


class BatchReader:
    """Nothing is queued: a batch is read only when the one before is finished.

    Every method must run on the consumer's own event loop.
    """

    def __init__(self, consumer: AIOKafkaConsumer) -> None:
        self._consumer = consumer
        self._hands_free = asyncio.Event()
        self._hands_free.set()
        self._finished: tuple[Assignment, Offsets] | None = None
        self._committed: tuple[Assignment, Offsets] | None = None
        self._committing: asyncio.Task | None = None

    async def read(self) -> Batch:
        await self._hands_free.wait()
        self._keep_committing()
        by_partition = await self._consumer.getmany(timeout_ms=_IDLE_MS, max_records=1)
        # From here on nothing suspends, so the offsets are those of exactly these records.
        assignment = self._consumer._subscription.subscription.assignment
        if by_partition:
            by_partition = await self._fill(by_partition, assignment)
        self._hands_free.clear()
        offsets = {tp: at.offset for tp, at in assignment.all_consumed_offsets().items()}
        waiting = {
            tp: max(0, (self._consumer.last_stable_offset(tp) or 0) - offset)
            for tp, offset in offsets.items()
        }
        records = list(heapq.merge(*by_partition.values(), key=attrgetter("timestamp")))
        caught_up = not any(waiting.values()) and all(map(self._heard_from, assignment.tps))
        return Batch(records, offsets, waiting, assignment, caught_up)

    def finish(self, batch: Batch, offsets: Offsets) -> None:
        """Everything before `offsets` has been confirmed, and may be committed."""
        self._finished = (batch.assignment, offsets)
        self._hands_free.set()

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

    async def hand_over(self) -> None:
        """Before a rebalance: waits for the batch in hand and commits, so that little repeats."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(HAND_OVER_SECONDS):
                await self._hands_free.wait()
                await self.commit()

    async def _fill(
        self, first: dict[TopicPartition, list[ConsumerRecord]], assignment: Assignment
    ) -> dict[TopicPartition, list[ConsumerRecord]]:
        """Takes one from each partition in turn, so that under a backlog all advance together."""
        taken = defaultdict(list, first)
        count = sum(map(len, first.values()))
        size = sum(map(_size, first.values()))
        partitions = list(assignment.tps)
        while partitions and count < MOST_RECORDS and size < MOST_BYTES:
            partition = partitions.pop(0)
            fetched = await self._consumer.getmany(partition, max_records=1)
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

    def _heard_from(self, partition: TopicPartition) -> bool:
        return (self._consumer.last_poll_timestamp(partition) or 0) > time.time() * 1e3 - _FRESH_MS


def _size(records: list[ConsumerRecord]) -> int:
    return sum(record.serialized_value_size for record in records)
