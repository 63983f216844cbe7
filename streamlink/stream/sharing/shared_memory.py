"""A worker's memory, kept in step with the rest of its group."""

import asyncio
import contextlib
import itertools
import logging
import math
from concurrent.futures import Executor
from pathlib import Path

from aiokafka import AIOKafkaProducer
from aiokafka.errors import KafkaError

from streamlink.memory.replication.group_memory import GroupMemory
from streamlink.memory.replication.messages import Reached
from streamlink.memory.settings import MemorySettings
from streamlink.stream.connection import Connection, explain_failure
from streamlink.stream.kafka.delivery import Outgoing, deliver_all
from streamlink.stream.kafka.topics import EVIDENCE_KEY, Topics
from streamlink.stream.sharing.follower import CONSUMER_SETTINGS, Follower, Replica
from streamlink.stream.sharing.input_order import InputOrder
from streamlink.stream.sharing.publisher import Publisher

_FINISH_SECONDS = 3.0
_CLOSE_SECONDS = 1.0
_SEED_MESSAGES = 32  # sent at a time
_log = logging.getLogger(__name__)


class SharedMemory:
    """`memory` is for the Linker, and must be used only on `executor`, which has one thread.

    Without `state`, the memory is rebuilt from Kafka at every start. A folder that a backfill
    filled is sent to the group first.
    """

    def __init__(
        self,
        connection: Connection,
        topics: Topics,
        settings: MemorySettings,
        state: Path | None,
        executor: Executor,
    ) -> None:
        self.memory = GroupMemory(settings, state, topics.output)
        self._replica = Replica(connection, topics, self.memory, executor)
        self._clients = contextlib.AsyncExitStack()
        self._sending = asyncio.Lock()
        self._tasks: list[asyncio.Task[None]] = []
        self._producer: AIOKafkaProducer
        self._follower: Follower | None = None
        self.order: InputOrder
        self._publisher: Publisher | None = None
        self._skipped = 0

    async def start(self) -> None:
        """Returns once the memory holds all that the group knows. The topics must exist."""
        replica, enter = self._replica, self._clients.enter_async_context
        self._producer = await enter(replica.connection.producer())
        if self.memory.progress.topic is None:
            await self._seed()
        consumer = await enter(replica.connection.consumer(**CONSUMER_SETTINGS))
        self._follower = follower = Follower(replica, consumer)
        await self._follower.resume()
        self._tasks.append(asyncio.create_task(self._follower.follow()))
        self._tasks[-1].add_done_callback(lambda _: follower.applied.set())
        await self.catch_up()
        self.order = InputOrder(
            await enter(replica.connection.consumer(isolation_level="read_committed")),
            replica.topics.input,
            lambda: self.memory.reached,
            self._more_evidence,
        )
        self._publisher = Publisher(replica, self._follower)
        self._tasks.append(asyncio.create_task(self._publisher.run()))

    async def publish(self, reached: Reached | None = None) -> None:
        """Returns once the evidence of all that was linked has come back, through any outage."""
        async with self._sending:
            await self._send(*await self._replica.call(self.memory.take_messages, reached))
        while self.memory.confirmed < self.memory.sent:
            await self._more_evidence()

    async def stories_of(self, articles: list[str]) -> list[int]:
        """The stories that the group agrees on, for articles that were published."""
        memory, call = self.memory, self._replica.call
        while message := await call(memory.settle, articles):
            await self._send([message], [message])
            while memory.confirmed_settlements < memory.sent_settlements:
                await self._more_evidence()
        return await call(lambda: list(map(memory.story_of, articles)))

    async def catch_up(self) -> None:
        """Waits until the memory holds all that the group knows now."""
        assert self._follower is not None
        task = asyncio.create_task(self._follower.catch_up())
        try:
            await asyncio.wait([task, *self._tasks], return_when=asyncio.FIRST_COMPLETED)
            self.check()
            task.result()
        finally:
            task.cancel()

    @property
    def problem(self) -> str | None:
        """Why the cluster records are not being published, if that needs an operator."""
        return self._publisher.problem if self._publisher else None

    def newly_skipped(self) -> int:
        """How many items of evidence could not be applied since the last call."""
        before, self._skipped = self._skipped, self.memory.skipped
        return self._skipped - before

    def check(self) -> None:
        """Raises the error of any background task that has failed."""
        for task in self._tasks:
            if task.done() and not task.cancelled():
                try:
                    task.result()
                except KafkaError as error:
                    raise explain_failure(self._replica.connection.broker, error) from error

    async def stop(self) -> None:
        """Publishes the last cluster records if the broker answers, then saves and closes."""
        finishing = asyncio.create_task(self._finish())
        await _wait([finishing], _FINISH_SECONDS)
        for task in (finishing, *self._tasks):
            task.cancel()
        closing = asyncio.create_task(self._clients.aclose())
        await _wait([closing, finishing, *self._tasks], _CLOSE_SECONDS)
        await self._replica.call(self.memory.close)

    async def _more_evidence(self) -> None:
        assert self._follower is not None
        self.check()
        self._follower.applied.clear()
        await self._follower.applied.wait()

    async def _finish(self) -> None:
        if self._follower is not None and self._publisher is not None:
            await self.catch_up()
            self._publisher.finish()
            await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)

    async def _seed(self) -> None:
        """Sends a backfill's memory to the group. Sending it again after a crash is harmless."""
        messages, call = self.memory.seed_messages(), self._replica.call
        if clusters := self.memory.cluster_count:
            _log.info("Sending the group the %d NIL clusters of a backfill.", clusters)
        while chunk := await call(lambda: list(itertools.islice(messages, _SEED_MESSAGES))):
            await self._send(chunk, [])
        await call(self.memory.join)

    async def _send(self, evidence: list[bytes], revisions: list[bytes]) -> None:
        topics = self._replica.topics
        # One key keeps a topic's messages in one partition, and in order when sending is retried.
        records = [Outgoing(topics.evidence, EVIDENCE_KEY, message) for message in evidence]
        records += [Outgoing(topics.revisions, b"revisions", message) for message in revisions]
        await deliver_all(self._producer, records, patience=math.inf)


async def _wait(tasks: list[asyncio.Task[None]], seconds: float) -> None:
    """Waits for tasks at shutdown and ignores errors: the next worker publishes what is left."""
    done, _ = await asyncio.wait(tasks, timeout=seconds)
    await asyncio.gather(*done, return_exceptions=True)
