"""Applies the evidence topic to a worker's memory."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, TypeVar

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.errors import KafkaError, OffsetOutOfRangeError
from aiokafka.structs import ConsumerRecord

from streamlink.memory.replication.group_memory import GroupMemory
from streamlink.memory.replication.messages import Checkpoint
from streamlink.memory.storage.database import StateError
from streamlink.stream.connection import Connection
from streamlink.stream.kafka.delivery import is_transient
from streamlink.stream.kafka.reading import end_offsets, read_to_end
from streamlink.stream.kafka.topics import Topics
from streamlink.stream.sharing.cluster_records import cluster_state

CONSUMER_SETTINGS = {
    "auto_offset_reset": "none",  # a gap must be filled from the cluster records
    "isolation_level": "read_uncommitted",
    "fetch_max_wait_ms": 100,
    "max_partition_fetch_bytes": 2 * 2**20,
}
_SAVE_SECONDS = 2.0
_log = logging.getLogger(__name__)


T = TypeVar("T")


@dataclass(frozen=True)
class Replica:
    """One worker's copy of the group's memory, and the topics that it is shared through."""

    connection: Connection
    topics: Topics
    memory: GroupMemory
    executor: Executor  # the one thread that may change the memory

    @property
    def evidence(self) -> TopicPartition:
        return TopicPartition(self.topics.evidence, 0)

    async def call(self, function: Callable[..., T], *args: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self.executor, function, *args)


class Follower:
    def __init__(self, replica: Replica, consumer: AIOKafkaConsumer) -> None:
        self._replica = replica
        self._memory = replica.memory
        self._consumer = consumer
        self._partition = replica.evidence
        self._next = 0
        self._saved_at = time.monotonic()
        self.applied = asyncio.Event()  # set whenever the memory has changed
        consumer.assign([self._partition])

    async def resume(self) -> None:
        """Goes on from the saved offset, or from the cluster records if evidence is missing."""
        first = (await self._consumer.beginning_offsets([self._partition]))[self._partition]
        end, progress = await self._end(), self._memory.progress
        offset = progress.offset
        if offset > end or (offset > first and await self._stamp(offset - 1) != progress.stamp):
            raise StateError(
                f"The state folder was filled from another {self._partition.topic} than this "
                "broker's. Use another --state folder, or delete it to have it rebuilt from Kafka."
            )
        if offset == 0 or offset < first:
            reached = await _restore_clusters(self._replica)
            if reached.offset > await self._end():  # the evidence topic was recreated
                reached = Checkpoint(reached.position, 0)
            await self._replica.call(self._memory.restored, reached)
        self._next = max(offset, first)
        self._consumer.seek(self._partition, self._next)

    async def follow(self) -> None:
        while True:
            if self._memory.progress.lacks_revisions:
                await self._restore_revisions()
            await self._apply_next()
            self.applied.set()

    async def catch_up(self) -> None:
        """Waits until `follow` has applied all that the topic holds now, through any outage."""
        while True:
            try:
                end = await self._end()
                break
            except KafkaError as error:
                if not is_transient(error):
                    raise
                await asyncio.sleep(0.5)
        while self._next < end or self._memory.progress.lacks_revisions:
            await asyncio.sleep(0.01)

    async def _apply_next(self) -> None:
        try:
            fetched = await self._consumer.getmany(timeout_ms=1000)
        except OffsetOutOfRangeError:
            _log.warning("Evidence was deleted before it was read. Loading the clusters.")
            await self.resume()
            return
        if records := fetched.get(self._partition):
            await self._replica.call(self._absorb, records)
            self._next = records[-1].offset + 1

    async def _restore_revisions(self) -> None:
        """Loads the corrections, holds and withdrawals whose evidence Kafka has deleted."""
        replica = self._replica
        async with replica.connection.consumer(replica.topics.revisions) as revisions:
            ends, evidence_end = await end_offsets(revisions), await self._end()
            while self._next < evidence_end:
                await self._apply_next()
            async for records in read_to_end(revisions, ends):
                await replica.call(self._memory.restore_revisions, [r.value for r in records])
        await replica.call(self._memory.restored_revisions)

    def _absorb(self, records: list[ConsumerRecord]) -> None:
        for record in records:
            self._memory.absorb(record.offset, record.timestamp, record.value)
        if time.monotonic() - self._saved_at > _SAVE_SECONDS:
            self._memory.save()
            self._saved_at = time.monotonic()

    async def _end(self) -> int:
        return int((await self._consumer.end_offsets([self._partition]))[self._partition])

    async def _stamp(self, offset: int) -> int:
        self._consumer.seek(self._partition, offset)
        return int((await self._consumer.getone(self._partition)).timestamp)


async def _restore_clusters(replica: Replica) -> Checkpoint:
    """Loads the cluster topic into the memory. Returns how much evidence its records include."""
    topic, reached = replica.topics.nil_clusters, Checkpoint(0, 0)
    async with replica.connection.consumer(topic, fetch_max_wait_ms=50) as consumer:
        async for records in read_to_end(consumer):
            states = {r.key.decode(errors="replace"): cluster_state(r) for r in records if r.key}
            reached = max([reached, *(state.checkpoint for state in states.values())])
            clusters = {identifier: state.cluster for identifier, state in states.items()}
            await replica.call(replica.memory.restore, clusters)
    return reached
