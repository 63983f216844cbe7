"""Writes the cluster records. One worker at a time does, and Kafka fences the ones before it."""

import asyncio
import contextlib
import itertools
import logging
import time
from collections.abc import Iterator

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from aiokafka.errors import (
    KafkaError,
    MessageSizeTooLargeError,
    ProducerFenced,
    RecordListTooLargeError,
    TopicAuthorizationFailedError,
)

from streamlink.memory.clusters.cluster import Cluster
from streamlink.memory.replication.messages import Checkpoint
from streamlink.stream.connection import FORBIDDEN, BrokerError, WriteForbidden, explain_failure
from streamlink.stream.kafka.delivery import Outgoing, is_transient
from streamlink.stream.sharing.cluster_records import to_outgoing
from streamlink.stream.sharing.follower import Follower, Replica

_PAUSE_SECONDS, _BUSY_PAUSE_SECONDS = 0.5, 2.0
_PATIENCE_SECONDS = 30
_NO_TRANSACTIONS = (
    "NIL cluster records are waiting for the broker to allow transactions. With fewer than three "
    "brokers, set transaction.state.log.replication.factor and transaction.state.log.min.isr to 1."
)
_CHUNK = 1000
_ELECTION = {"session_timeout_ms": 6000, "heartbeat_interval_ms": 500, "rebalance_timeout_ms": 6000}
_MOST_REFUSALS = 5  # in a row; a failover can cause one or two
_REFUSAL_COUNTS_SECONDS = 300
_log = logging.getLogger(__name__)

Changes = Iterator[tuple[str, Cluster | None]]


class Publisher:
    """The workers form a group of their own on the evidence topic, and whoever is assigned its
    partition publishes. That group's offset says how much evidence the records include.

    All write under one transactional id, so a frozen writer that wakes up is refused. A new
    writer first catches up, so its records are never older than those already there.
    """

    def __init__(self, replica: Replica, follower: Follower) -> None:
        self._replica = replica
        self._follower = follower
        self.problem: str | None = None  # why it cannot publish, if that needs an operator
        self._name = replica.topics.nil_clusters
        self._finishing = asyncio.Event()
        self._refused_at: list[float] = []
        self._is_busy = False  # a longer pause then spares many clusters a record

    def finish(self) -> None:
        """Makes `run` publish what is left, and return."""
        self._finishing.set()

    async def run(self) -> None:
        while not self._finishing.is_set():
            try:
                await self._stand_for_election()
            except BrokerError as error:
                self._raise_unless_transient(error.__cause__ or error)
                _log.warning("Publishing NIL clusters will be retried: %s", error)
                await self._pause()

    def _raise_unless_transient(self, error: BaseException) -> None:
        if isinstance(error, FORBIDDEN):
            # aiokafka does not always name the group or the transactional id.
            named = error if isinstance(error, TopicAuthorizationFailedError) else None
            broker = self._replica.connection.broker
            raise explain_failure(broker, named or type(error)(self._name)) from error
        if isinstance(error, MessageSizeTooLargeError | RecordListTooLargeError):
            raise BrokerError(
                f"The topic {self._name} refuses NIL cluster records as too large. "
                "Raise its max.message.bytes."
            ) from error
        if not is_transient(error) and not isinstance(error, ProducerFenced):
            now = time.monotonic()
            recent = [at for at in self._refused_at if at > now - _REFUSAL_COUNTS_SECONDS]
            self._refused_at = [*recent, now]
        if len(self._refused_at) == _MOST_REFUSALS:
            raise BrokerError(
                f"The broker keeps refusing NIL cluster records ({error}). "
                f"Check the settings of the topic {self._name}, and the broker's log."
            ) from error

    async def _stand_for_election(self) -> None:
        replica = self._replica
        async with replica.connection.consumer(
            group_id=self._name, auto_offset_reset="latest", fetch_max_wait_ms=50, **_ELECTION
        ) as election:
            election.subscribe([replica.topics.evidence])
            while not self._finishing.is_set():
                if await self._is_elected(election):
                    await self._lead(election)
                else:
                    await self._pause()
            # The elected worker may have left already.
            if await self._published(election) < replica.memory.checkpoint.offset:
                await self._lead(election)

    async def _is_elected(self, election: AIOKafkaConsumer) -> bool:
        election.pause(*election.assignment())
        await election.getmany()  # shows the broker that this member is alive
        return self._replica.evidence in election.assignment()

    async def _published(self, election: AIOKafkaConsumer) -> int:
        return await election.committed(self._replica.evidence) or 0

    async def _lead(self, election: AIOKafkaConsumer) -> None:
        async with contextlib.AsyncExitStack() as stack:
            producer = await self._fence_others(stack)
            published = await self._published(election)
            await self._follower.catch_up()
            while True:
                last = self._finishing.is_set()
                if published < self._replica.memory.checkpoint.offset:
                    try:
                        published = await self._publish(producer, published)
                    except TopicAuthorizationFailedError as error:
                        raise WriteForbidden(self._name) from error
                    await self._commit_published(election, published)
                if last or not await self._is_elected(election):
                    return
                await self._pause()

    async def _fence_others(self, stack: contextlib.AsyncExitStack) -> AIOKafkaProducer:
        """Starts the producer, which hangs if the broker cannot create its transaction log."""
        warning = asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, self._report_hang)
        try:
            return await stack.enter_async_context(
                self._replica.connection.producer(
                    transactional_id=self._name, transaction_timeout_ms=300_000
                )
            )
        finally:
            warning.cancel()
            self.problem = None

    def _report_hang(self) -> None:
        self.problem = _NO_TRANSACTIONS
        _log.warning(_NO_TRANSACTIONS)

    async def _publish(self, producer: AIOKafkaProducer, since: int) -> int:
        """Sends one transaction, so the topic always holds the clusters as of one offset."""
        checkpoint, changes, records = await self._replica.call(self._begin, since)
        self._is_busy = len(records) == _CHUNK
        if records:
            await producer.begin_transaction()
            while records:
                sent = [
                    await producer.send(r.topic, r.value, r.key, headers=list(r.headers))
                    for r in records
                ]
                await asyncio.gather(*sent)
                full = len(records) == _CHUNK
                records = (
                    await self._replica.call(self._encode, changes, checkpoint) if full else []
                )
            await producer.commit_transaction()
        self._refused_at.clear()
        return checkpoint.offset

    def _begin(self, since: int) -> tuple[Checkpoint, Changes, list[Outgoing]]:
        memory = self._replica.memory
        changes = memory.changes_since(since)
        return memory.checkpoint, changes, self._encode(changes, memory.checkpoint)

    def _encode(self, changes: Changes, checkpoint: Checkpoint) -> list[Outgoing]:
        chunk, memory = itertools.islice(changes, _CHUNK), self._replica.memory
        return [to_outgoing(self._name, key, row, memory, checkpoint) for key, row in chunk]

    async def _commit_published(self, election: AIOKafkaConsumer, offset: int) -> None:
        if self._replica.evidence in election.assignment():
            try:
                await election.commit({self._replica.evidence: offset})
            except KafkaError as error:  # the next writer then repeats a few records
                _log.info("The cluster records' offset was not committed: %s", error)

    async def _pause(self) -> None:
        seconds, self._is_busy = _BUSY_PAUSE_SECONDS if self._is_busy else _PAUSE_SECONDS, False
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._finishing.wait()
