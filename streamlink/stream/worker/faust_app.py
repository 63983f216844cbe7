"""A Faust app whose topic yields whole batches, and whose offsets are committed by hand.

Faust's own path, an event at a time, does not do here: it reads aborted transactions, bounds its
buffers by count and not by size, stops committing at some gaps between offsets, and crashes when
a commit meets a broker restart. Faust still runs the agent and holds the group's membership, on a
thread of its own, so heartbeats go on while a batch is linked.
"""

import asyncio
import logging
from collections.abc import Coroutine
from pathlib import Path
from typing import Any, TypeVar, cast

import faust
from aiokafka import AIOKafkaConsumer
from faust.app import BootStrategy
from faust.transport.drivers import aiokafka as driver
from faust.types import TP

from streamlink.stream.worker.batches import Batch, BatchReader, Offsets

Result = TypeVar("Result")

# Faust logs each service's start and stop under the module of its class.
logging.getLogger(__name__).setLevel(logging.WARNING)


class _ConsumerThread(driver.AIOKafkaConsumerThread):
    reader: BatchReader

    def _create_worker_consumer(self, transport: driver.Transport) -> AIOKafkaConsumer:
        consumer = AIOKafkaConsumer(**cast(BatchApp, self.app).consumer_settings)
        self.reader = BatchReader(consumer)
        return consumer

    async def on_partitions_revoked(self, revoked: set[TP]) -> None:
        await self.reader.hand_over()
        await super().on_partitions_revoked(revoked)


class _Consumer(driver.Consumer):
    def _new_consumer_thread(self) -> _ConsumerThread:
        return _ConsumerThread(self, loop=self.loop, beacon=self.beacon)

    async def _drain_messages(self, fetcher: object) -> None:
        """Nothing is pushed to the topic: the agent pulls."""

    async def perform_seek(self) -> None:
        """Each assignment starts at the committed offsets as it is."""

    async def verify_all_partitions_active(self) -> None:
        """Faust judges this by single events. `Health` judges it by batches."""


class _Transport(driver.Transport):
    Consumer = _Consumer


class _BatchTopic(faust.Topic):
    async def __anext__(self) -> Any:
        return await cast(BatchApp, self.app).read()


class _Boot(BootStrategy):
    enable_web = False
    enable_kafka_producer = False  # its sends are only queued; `deliver` awaits confirmation


class BatchApp(faust.App):
    """`consumer_settings` are aiokafka's keywords. Faust wants a `folder`, but leaves it empty."""

    BootStrategy = _Boot

    def __init__(self, *, consumer_settings: dict[str, Any], folder: Path) -> None:
        self.consumer_settings = consumer_settings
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

    def _new_transport(self) -> _Transport:
        return _Transport(self.conf.broker_consumer, self)

    async def read(self) -> Batch:
        return await self._on_consumer_thread(self._thread.reader.read())

    def finish(self, batch: Batch, offsets: Offsets) -> None:
        self._thread.thread_loop.call_soon_threadsafe(self._thread.reader.finish, batch, offsets)

    async def commit_finished(self) -> None:
        await self._on_consumer_thread(self._thread.reader.commit())

    @property
    def _thread(self) -> _ConsumerThread:
        return cast(_ConsumerThread, cast(_Consumer, self.consumer)._thread)

    async def _on_consumer_thread(self, call: Coroutine[Any, Any, Result]) -> Result:
        future = asyncio.run_coroutine_threadsafe(call, self._thread.thread_loop)
        return await asyncio.wrap_future(future)
