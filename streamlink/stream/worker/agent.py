"""The Faust agent: link a batch, have its results confirmed, and only then let it be committed."""

import asyncio
import logging
import math
from collections.abc import AsyncIterable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial

from aiokafka import AIOKafkaProducer

from streamlink.stream.kafka.framing import lacking_schemas, schema_ids
from streamlink.stream.kafka.schema_registry import RETRY_SECONDS, SchemaRegistry
from streamlink.stream.kafka.topics import Topics
from streamlink.stream.monitoring.metrics import WorkerMetrics
from streamlink.stream.results import BatchResults, deliver_results
from streamlink.stream.sharing.shared_memory import SharedMemory
from streamlink.stream.worker.batches import InputBatch
from streamlink.stream.worker.failures import FailuresInARow
from streamlink.stream.worker.faust_app import BatchApp
from streamlink.stream.worker.health import Health
from streamlink.stream.worker.linking import RecordLinker

_log = logging.getLogger(__name__)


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

    async def link_articles(self, batches: AsyncIterable[InputBatch]) -> None:
        try:
            async for batch in batches:
                async with self._batch_lock:
                    await self._handle(batch)
        except Exception as error:
            self.failed.set_exception(error)
            await asyncio.Future()  # never return, or Faust would restart the agent

    async def finish(self) -> None:
        """Waits for the current batch, commits, and starts no further batch."""
        await self._batch_lock.acquire()
        await self.app.commit_finished()

    async def _handle(self, batch: InputBatch) -> None:
        self.shared.check()
        self.health.sharing_problem = self.shared.problem
        self.metrics.skipped_evidence.inc(self.shared.newly_skipped())
        if self.registry:
            batch = await self._with_schemas(batch, self.registry)
        if batch.records and batch.assignment is not self._assignment:
            # The partitions' last owner may have just linked a withdrawal or a newer revision.
            await self.shared.catch_up()
            self._assignment = batch.assignment
        await self._follow_kb(batch)
        await self._link(batch)
        self.app.finish(batch, batch.next_offsets)
        self.metrics.count_finished(batch.records, batch.waiting)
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
                await self._confirm(results._replace(finished=results.finished[: halt.succeeded]))
                offsets = {tp: halt.resume_at.get(tp, at) for tp, at in batch.next_offsets.items()}
                self.app.finish(batch, offsets)
                raise halt.error
            if batch.records:
                await self._confirm(results)
            if is_last:
                return
            unfinished = unfinished[len(results.finished) :]
            self.health.progressed()

    async def _confirm(self, results: BatchResults) -> None:
        with self.metrics.timing("deliver"):
            await asyncio.gather(self._deliver(results), self.shared.publish())

    async def _deliver(self, results: BatchResults) -> None:
        letters = await deliver_results(self.producer, self.topics, results, patience=math.inf)
        for letter in letters:
            self.metrics.dead_letters.labels(letter["kind"]).inc()
            fields = {"kind": letter["kind"], "reason": letter["reason"], **letter["origin"]}
            _log.warning("Dead letter", extra={"fields": fields})
