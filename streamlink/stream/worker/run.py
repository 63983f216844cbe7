"""Runs a worker: start, link until told to stop or until something fails, stop in order."""

import asyncio
import contextlib
import logging
import os
import signal
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from pathlib import Path

from aiokafka import AIOKafkaProducer

from streamlink.linking.linker import Linker
from streamlink.memory.memory import Memory
from streamlink.memory.settings import MemorySettings
from streamlink.stream.kafka.topics import create_missing
from streamlink.stream.kb_edits import following_edits
from streamlink.stream.monitoring.metrics import WorkerMetrics
from streamlink.stream.sharing.shared_memory import SharedMemory
from streamlink.stream.worker.agent import LinkingAgent
from streamlink.stream.worker.failures import FailuresInARow
from streamlink.stream.worker.faust_app import BatchApp
from streamlink.stream.worker.group import claiming_output, consumer_settings
from streamlink.stream.worker.health import Health, serving
from streamlink.stream.worker.heap import keep_trimming
from streamlink.stream.worker.linking import RecordLinker
from streamlink.stream.worker.outages import watching_kafka
from streamlink.stream.worker.settings import WorkerSettings

STOP_SECONDS = 25  # less than the 30 that Kubernetes allows
_WARM_UP = ("Ada Orvelle", "Orvelle")
_log = logging.getLogger(__name__)


def run_worker(settings: WorkerSettings, open_linker: Callable[..., Linker]) -> None:
    """Returns after SIGTERM or SIGINT. `open_linker` takes the keywords `memory` and `edits`."""
    with tempfile.TemporaryDirectory(prefix="streamlink-worker-") as scratch:
        asyncio.run(_Worker(settings, open_linker, Path(scratch)).run())


class _Worker:
    def __init__(
        self, settings: WorkerSettings, open_linker: Callable[..., Linker], scratch: Path
    ) -> None:
        self._settings = settings
        self._open_linker = open_linker
        self._scratch = scratch
        self._edits = scratch / "edits"
        self._health = Health(settings.stall_seconds)
        self._metrics = WorkerMetrics()
        self._linking_thread = ThreadPoolExecutor(1, "linking")
        self._deadline = threading.Timer(STOP_SECONDS, _give_up)
        self._deadline.daemon = True

    async def run(self) -> None:
        life = asyncio.create_task(self._run_until_stopped())
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, self._on_signal, life)
        try:
            with contextlib.suppress(asyncio.CancelledError):
                await life
        finally:
            self._deadline.cancel()
        _log.info("Stopped")

    def _on_signal(self, life: asyncio.Task) -> None:
        if not self._health.stopping:
            self._begin_stopping()
            life.cancel()

    def _begin_stopping(self) -> None:
        if not self._health.stopping:
            self._health.stopping = True
            self._deadline.start()

    async def _run_until_stopped(self) -> None:
        settings = self._settings
        connection, topics = settings.connection, settings.topics
        async with AsyncExitStack() as stack:
            if settings.port is not None:
                await stack.enter_async_context(
                    serving(self._health, self._metrics.registry, settings.host, settings.port)
                )
            await create_missing(connection, topics, topics.all(), topics.worker_grants())
            producer = await stack.enter_async_context(connection.producer())
            jobs = [asyncio.create_task(keep_trimming())]
            stack.callback(jobs[0].cancel)
            for starting in (
                claiming_output(settings, producer, self._metrics),
                watching_kafka(settings, self._health, self._metrics),
                following_edits(connection, topics.kb_edits, self._edits),
            ):
                jobs.append(job := asyncio.create_task(await stack.enter_async_context(starting)))
                stack.callback(job.cancel)
            agent = await self._make_agent(stack, producer)
            stack.push_async_callback(agent.app.stop)
            stack.callback(self._begin_stopping)
            await self._join(agent)
            try:
                watched = [agent.failed, *jobs]
                ended, _ = await asyncio.wait(watched, return_when=asyncio.FIRST_COMPLETED)
                ended.pop().result()
            finally:
                self._begin_stopping()
                await agent.finish()

    async def _make_agent(self, stack: AsyncExitStack, producer: AIOKafkaProducer) -> LinkingAgent:
        settings, thread = self._settings, self._linking_thread
        shared = SharedMemory(
            settings.connection, settings.topics, settings.memory, settings.state, thread
        )
        stack.push_async_callback(shared.stop)
        linker = await asyncio.wrap_future(thread.submit(self._warm_linker, shared))
        await shared.start()
        return LinkingAgent(
            app=BatchApp(
                consumer_settings=consumer_settings(settings),
                folder=self._scratch,
                metrics=self._metrics,
            ),
            topics=settings.topics,
            linker=RecordLinker(linker, settings, self._metrics),
            linking_thread=thread,
            producer=producer,
            shared=shared,
            registry=settings.registry,
            failures=FailuresInARow(settings.max_failures),
            health=self._health,
            metrics=self._metrics,
        )

    def _warm_linker(self, shared: SharedMemory) -> Linker:
        linker = self._open_linker(memory=shared.memory, edits=self._edits)
        # On a memory of its own. The rest of the group waits for this worker's first batch.
        with contextlib.closing(Memory(MemorySettings(size=2))) as linker.memory:
            linker.link_many([f"{name} loads the compiled code in Paris." for name in _WARM_UP])
        linker.memory = shared.memory
        shared.memory.warm_up()
        return linker

    async def _join(self, agent: LinkingAgent) -> None:
        app, topics = agent.app, self._settings.topics
        app.agent(app.topic(topics.input, acks=False))(agent.link_articles)
        app.deliver_held = agent.deliver_held
        self._health.expect_progress()
        await app.join()
        fields = {"group": self._settings.group, "input": topics.input, "output": topics.output}
        _log.info("Joined the group", extra={"fields": fields})


def _give_up() -> None:
    _log.error("Not stopped after %d s. What is not committed will be linked again.", STOP_SECONDS)
    os._exit(1)
