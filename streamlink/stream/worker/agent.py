"""The Faust agent: link a batch, have its results confirmed, and only then let it be committed."""

import asyncio
import logging
import math
import time
from collections import deque
from collections.abc import AsyncIterable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from aiokafka import AIOKafkaProducer

from streamlink.memory.replication.messages import Reached
from streamlink.stream.kafka.framing import lacking_schemas, schema_ids
from streamlink.stream.kafka.schema_registry import RETRY_SECONDS, SchemaRegistry
from streamlink.stream.kafka.topics import Topics
from streamlink.stream.monitoring.metrics import WorkerMetrics
from streamlink.stream.results import BatchResults, deliver_results
from streamlink.stream.sharing.shared_memory import SharedMemory
from streamlink.stream.worker.batches import MOST_BYTES, InputBatch, Offsets
from streamlink.stream.worker.failures import FailuresInARow
from streamlink.stream.worker.faust_app import BatchApp
from streamlink.stream.worker.health import Health
from streamlink.stream.worker.linking import RecordLinker

_MOST_HELD_BYTES = 16 * MOST_BYTES  # of outputs
_FREE_HOLD, _LONGEST_HOLD = 2.0, 15.0  # seconds
_log = logging.getLogger(__name__)


class _Held(NamedTuple):
    """Results that wait for their stories, until the group has linked all earlier records."""

    results: BatchResults
    batch: InputBatch
    offsets: Offsets | None  # to commit afterwards; None if more of the batch follows
    timestamp: int  # of the batch's latest record
    size: int
    since: float


@dataclass(kw_only=True)
class LinkingAgent:
    app: BatchApp
    topics: Topics
    linker: RecordLinker
    linking_thread: Executor
    producer: AIOKafkaProducer
    shared: SharedMemory
    registry: SchemaRegistry | None
    failures: FailuresInARow
    health: Health
    metrics: WorkerMetrics
    failed: asyncio.Future[None] = field(default_factory=asyncio.Future)
    _batch_lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    _assignment: object = None
    _reached: Reached = field(default_factory=dict)
    _held: deque[_Held] = field(default_factory=deque)

    async def link_articles(self, batches: AsyncIterable[InputBatch]) -> None:
        try:
            async for batch in batches:
                async with self._batch_lock:
                    await self._handle(batch)
        except Exception as error:
            self._fail(error)
            await asyncio.Future()  # never return, or Faust would restart the agent

    async def finish(self) -> None:
        """Waits for the current batch, commits, and starts no further batch."""
        await self._batch_lock.acquire()
        await self._release(math.inf)
        await self.app.commit_finished()

    async def deliver_held(self) -> None:
        if self._held:
            async with self._batch_lock:
                try:
                    await self._release(math.inf)
                except Exception as error:
                    self._fail(error)

    def _fail(self, error: Exception) -> None:
        self._held.clear()
        if not self.failed.done():
            self.failed.set_exception(error)

    async def _handle(self, batch: InputBatch) -> None:
        self.shared.check()
        self.health.sharing_problem = self.shared.problem
        self.metrics.skipped_evidence.inc(self.shared.newly_skipped())
        if self.registry:
            batch = await self._with_schemas(batch, self.registry)
        if batch.records and batch.assignment is not self._assignment:
            await self._release(math.inf)
            self._reached = {tp.partition: (0, 0) for tp in batch.assignment.partitions}
            await self.shared.publish(self._reached)
            # The partitions' last owner may have just linked a withdrawal or a newer revision.
            await self.shared.catch_up()
            self._assignment = batch.assignment
        await self._follow_kb(batch)
        await self._link(batch)
        self.app.read_on(batch)
        if batch.records or batch.caught_up or batch.put_back:
            self.health.progressed()

    async def _follow_kb(self, batch: InputBatch) -> None:
        """Takes up new edits. What they do to the clusters goes through the evidence topic."""
        call = partial(asyncio.get_running_loop().run_in_executor, self.linking_thread)
        if await call(self.linker.refresh_kb, batch.records):
            await self.shared.catch_up()
            await call(self.linker.follow_kb)
            await self.shared.publish()
            await self.shared.catch_up()

    async def _with_schemas(self, batch: InputBatch, registry: SchemaRegistry) -> InputBatch:
        """The part of the batch that can be read now."""
        lacking = []
        if any(map(schema_ids, batch.records)):
            lacking = await asyncio.to_thread(lacking_schemas, batch.records, registry)
        if lacking or batch.caught_up or not registry.outage:
            self.health.registry_outage = registry.outage if lacking else None
        if lacking and not (batch := batch.without(lacking)).records:
            await asyncio.sleep(RETRY_SECONDS)
        return batch

    async def _link(self, batch: InputBatch) -> None:
        loop = asyncio.get_running_loop()
        parts, unfinished = self.linker.link(batch.records), batch.records
        while True:
            results, is_last = await loop.run_in_executor(self.linking_thread, next, parts)
            if halt := self.failures.check(results.finished, unfinished):
                await self.shared.publish()
                await self._release(math.inf)
                await self._confirm(results._replace(finished=results.finished[: halt.succeeded]))
                offsets = {tp: halt.resume_at.get(tp, at) for tp, at in batch.next_offsets.items()}
                self.app.finish(batch, offsets)
                raise halt.error
            with self.metrics.timing("deliver"):
                await self.shared.publish(self._newly_reached(batch) if is_last else None)
                self._hold(results, batch, batch.next_offsets if is_last else None)
                await self._release_in_turn(batch)
            if is_last:
                return
            unfinished = unfinished[len(results.finished) :]
            self.health.progressed()

    def _newly_reached(self, batch: InputBatch) -> Reached:
        before = self._reached
        stamps = {partition: timestamp for partition, (_, timestamp) in before.items()}
        stamps |= {record.partition: record.timestamp for record in batch.records}
        self._reached = {
            tp.partition: (offset, stamps.get(tp.partition, 0))
            for tp, offset in batch.next_offsets.items()
        }
        return self._reached if self._reached != before else {}

    def _hold(self, results: BatchResults, batch: InputBatch, offsets: Offsets | None) -> None:
        timestamp = max((record.timestamp for record in batch.records), default=0)
        size = sum(len(output.value or b"") for output in results.outputs)
        self._held.append(_Held(results, batch, offsets, timestamp, size, time.monotonic()))

    async def _release_in_turn(self, batch: InputBatch) -> None:
        """Returns once nothing is held, or if the next batch can be linked while it waits."""
        own = {tp.partition for tp in batch.assignment.partitions}
        while self._held:
            oldest = self._held[0]
            if self.app.is_handing_over:
                await self._release(math.inf)
                return
            linked_before = -math.inf
            if oldest.size:
                order, until = self.shared.order, self._reads_until(oldest)
                linked_before = await order.linked_before(oldest.timestamp, own, until)
            await self._release(linked_before)
            if self._held and self._held[0] is oldest:
                return

    def _reads_until(self, oldest: _Held) -> float:
        """At first it links ahead freely, then only what precedes `oldest`, and at last nothing."""
        age = time.monotonic() - oldest.since
        if age > _LONGEST_HOLD or sum(held.size for held in self._held) > _MOST_HELD_BYTES:
            return -math.inf
        return math.inf if age < _FREE_HOLD else oldest.timestamp

    async def _release(self, linked_before: float) -> None:
        """Delivers the held results that no earlier record of any partition is left to precede."""
        due, results = [], BatchResults([], [], [])
        while self._held and (self._held[0].timestamp < linked_before or not self._held[0].size):
            due.append(self._held.popleft())
            results.extend(due[-1].results)
        if any(held.batch.records for held in due):
            await self._confirm(results)
        for held in due:
            if held.offsets is not None:
                self.app.finish(held.batch, held.offsets)
                self.metrics.count_finished(held.batch.records, held.batch.waiting)

    async def _confirm(self, results: BatchResults) -> None:
        articles = [(output.key or b"").decode() for output in results.outputs]
        results.set_stories(await self.shared.stories_of(articles))
        letters = await deliver_results(self.producer, self.topics, results, patience=math.inf)
        for letter in letters:
            self.metrics.dead_letters.labels(letter["kind"]).inc()
            fields = {"kind": letter["kind"], "reason": letter["reason"], **letter["origin"]}
            _log.warning("Dead letter", extra={"fields": fields})
