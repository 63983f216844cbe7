"""The Faust agent: link a batch, have its results confirmed, and only then let it be committed."""

import asyncio
import logging
import math
from collections.abc import AsyncIterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field

from aiokafka import AIOKafkaProducer

from streamlink.stream.dead_letters import dead_letter
from streamlink.stream.delivery import deliver
from streamlink.stream.metrics import WorkerMetrics
from streamlink.stream.results import deliver_dead_letters, too_large_reason
from streamlink.stream.sharing import SharedMemory
from streamlink.stream.topics import Topics
from streamlink.stream.worker.batches import Batch
from streamlink.stream.worker.failures import FailuresInARow
from streamlink.stream.worker.faust_app import BatchApp
from streamlink.stream.worker.health import Health
from streamlink.stream.worker.linking import RecordLinker, Result

_log = logging.getLogger(__name__)


@dataclass(kw_only=True)
class LinkingAgent:
    app: BatchApp
    topics: Topics
    linker: RecordLinker
    linking_thread: Executor
    producer: AIOKafkaProducer
    shared: SharedMemory
    failures: FailuresInARow
    health: Health
    metrics: WorkerMetrics
    failed: asyncio.Future[None] = field(default_factory=asyncio.Future)
    _batch_in_hand: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def link_articles(self, batches: AsyncIterable[Batch]) -> None:
        try:
            async for batch in batches:
                async with self._batch_in_hand:
                    await self._handle(batch)
        except Exception as error:
            self.failed.set_exception(error)
            await asyncio.Future()  # were it to end, Faust would start it again on the next batch

    async def finish(self) -> None:
        """Waits for the batch in hand, commits, and takes no other."""
        await self._batch_in_hand.acquire()
        await self.app.commit_finished()

    async def _handle(self, batch: Batch) -> None:
        self.shared.check()
        loop = asyncio.get_running_loop()
        results = await loop.run_in_executor(self.linking_thread, self.linker.link, batch.records)
        if halt := self.failures.check(results):
            await self._confirm(results[: halt.sound])
            offsets = {tp: halt.resume_at.get(tp, at) for tp, at in batch.next_offsets.items()}
            self.app.finish(batch, offsets)
            raise halt.error
        if results:
            await self._confirm(results)
        self.app.finish(batch, batch.next_offsets)
        self.metrics.count_finished(batch.records, batch.waiting)
        if results or batch.caught_up:
            self.health.progressed()

    async def _confirm(self, results: Sequence[Result]) -> None:
        with self.metrics.timing("deliver"):
            await asyncio.gather(self._deliver(results), self.shared.publish())

    async def _deliver(self, results: Sequence[Result]) -> None:
        outputs = [output for result in results for output in result.outputs]
        for refused in await deliver(self.producer, outputs):
            result = next(result for result in results if refused in result.outputs)
            result.letter = dead_letter(result.record, "too-large", too_large_reason(refused))
        letters = [result.letter for result in results if result.letter]
        topic = self.topics.dead_letters
        await deliver_dead_letters(self.producer, topic, letters, patience=math.inf)
        for letter in letters:
            self.metrics.dead_letters.labels(letter["kind"]).inc()
            fields = {"kind": letter["kind"], "reason": letter["reason"], **letter["origin"]}
            _log.warning("Dead letter", extra={"fields": fields})
