"""A Faust app whose topic yields whole batches, and whose offsets are committed by hand.

Faust's event-at-a-time path is not used, because it reads aborted transactions, bounds its
buffers by count and not by size, stops committing at some gaps between offsets, and crashes when
a commit meets a broker restart. Faust still runs the agent and holds the group's membership, on a
thread of its own, so heartbeats go on while a batch is linked.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any, TypeVar, cast

import faust
from aiokafka import AIOKafkaConsumer
from faust.app import BootStrategy

from streamlink.stream.kafka.internals import pulling_transport
from streamlink.stream.monitoring.metrics import WorkerMetrics
from streamlink.stream.worker.batches import BatchReader, InputBatch, Offsets

T = TypeVar("T")

# Faust logs each service's start and stop under the module of its class.
for _module in (__name__, pulling_transport.__module__):
    logging.getLogger(_module).setLevel(logging.WARNING)


class _BatchTopic(faust.Topic):
    async def __anext__(self) -> Any:
        return await cast(BatchApp, self.app).read()


class _Boot(BootStrategy):
    enable_web = False
    enable_kafka_producer = False  # its sends are only queued; `deliver` awaits confirmation


class BatchApp(faust.App):
    """`consumer_settings` are aiokafka's keywords. Faust wants a `folder`, but leaves it empty."""

    BootStrategy = _Boot

    def __init__(
        self, *, consumer_settings: dict[str, Any], folder: Path, metrics: WorkerMetrics
    ) -> None:
        self._consumer_settings, self._worker_metrics = consumer_settings, metrics
        self._reader: BatchReader
        self._reader_loop: asyncio.AbstractEventLoop
        self._joining = asyncio.Event()
        self._main_loop = asyncio.get_running_loop()
        self.is_handing_over = False
        self.deliver_held: Callable[[], Coroutine[Any, Any, None]]  # runs before a rebalance
        super().__init__(
            "streamlink",
            Topic=_BatchTopic,
            datadir=folder,
            web_enabled=False,
            topic_allow_declare=False,
            topic_disable_leader=True,
            stream_recovery_delay=0,
            stream_wait_empty=False,
        )
        self.transport = pulling_transport(self, self._new_reader, self._before_rebalance)

    async def join(self) -> None:
        """Like `start`, but raises if the group refuses this worker, where `start` would hang."""
        steps = [asyncio.create_task(step) for step in (self.start(), self._wait_joined())]
        try:
            await asyncio.gather(*steps)
        finally:
            for step in steps:
                step.cancel()

    async def read(self) -> InputBatch:
        return await self._on_consumer_thread(self._reader.read())

    def read_on(self, batch: InputBatch) -> None:
        self._reader_loop.call_soon_threadsafe(self._reader.read_on, batch)

    def finish(self, batch: InputBatch, offsets: Offsets) -> None:
        self._reader_loop.call_soon_threadsafe(self._reader.finish, batch, offsets)

    async def commit_finished(self) -> None:
        await self._on_consumer_thread(self._reader.commit())

    async def _wait_joined(self) -> None:
        await self._joining.wait()
        await self._on_consumer_thread(self._reader.wait_joined())

    async def _before_rebalance(self) -> None:
        """Also called before the first attempt to join."""
        self._main_loop.call_soon_threadsafe(self._joining.set)
        self.is_handing_over = True
        delivering = asyncio.run_coroutine_threadsafe(self.deliver_held(), self._main_loop)
        await self._reader.hand_over(asyncio.shield(asyncio.wrap_future(delivering)))
        self.is_handing_over = False

    def _new_reader(self) -> AIOKafkaConsumer:
        consumer = AIOKafkaConsumer(**self._consumer_settings)
        self._reader = BatchReader(consumer, self._worker_metrics)
        self._reader_loop = asyncio.get_running_loop()
        return consumer

    async def _on_consumer_thread(self, call: Coroutine[Any, Any, T]) -> T:
        future = asyncio.run_coroutine_threadsafe(call, self._reader_loop)
        return await asyncio.wrap_future(future)
