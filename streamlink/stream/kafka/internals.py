"""Every use of a private part of aiokafka or Faust. Check this file when either is upgraded."""

from collections.abc import Awaitable, Callable, Iterator
from typing import TYPE_CHECKING, Any

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.conn import collect_hosts, create_conn
from aiokafka.consumer import fetcher
from aiokafka.coordinator.protocol import ConsumerProtocolMemberAssignment
from aiokafka.errors import SaslAuthenticationFailed, TopicAuthorizationFailedError
from aiokafka.protocol.metadata import MetadataRequest
from aiokafka.record.control_record import ABORT_MARKER, ControlRecord
from aiokafka.record.default_records import _DefaultRecordBatchPy
from aiokafka.record.memory_records import _MemoryRecordsPy

if TYPE_CHECKING:
    import faust
    from faust.types import TransportT


def _contains_abort_marker(_: fetcher.PartitionRecords, control_batch: Any) -> bool:
    """Compaction can leave a control batch empty (KAFKA-7467). Kafka's own client skips it."""
    marker = next(iter(control_batch), None)
    return marker is not None and ControlRecord.parse(marker.key) == ABORT_MARKER


class _LenientBytes(bytearray):
    """Its slices decode whatever they hold."""

    def __getitem__(self, index: Any) -> Any:
        part = super().__getitem__(index)
        return _LenientBytes(part) if isinstance(index, slice) else part

    def decode(self, encoding: str = "utf-8", errors: str = "replace") -> str:
        return super().decode(encoding, errors)


class _RecordBatch:
    """A broker accepts a header whose name is not UTF-8, and Kafka's own client reads it."""

    def __init__(self, batch: Any, data: Any) -> None:
        self._batch, self._data = batch, data

    def __getattr__(self, name: str) -> Any:
        return getattr(self._batch, name)

    def __iter__(self) -> Iterator[Any]:
        try:
            yield from self._batch
        except UnicodeDecodeError:
            slow = _DefaultRecordBatchPy(self._data)
            slow._maybe_uncompress()
            slow._buffer = _LenientBytes(slow._buffer)
            yield from slow  # the fetcher skips the offsets that it has had


class _RecordBatches(_MemoryRecordsPy):
    def next_batch(self, *_: Any) -> Any:
        data = self._next_slice
        return _RecordBatch(super().next_batch(), data)


# In both cases aiokafka's version raises, at every attempt to read past the batch.
fetcher.PartitionRecords._contains_abort_marker = _contains_abort_marker
fetcher.MemoryRecords = _RecordBatches


def addresses(brokers: str) -> list[tuple[str, int]]:
    """The hosts and ports as aiokafka reads them, in random order. Raises ValueError."""
    return [(host, port) for host, port, _ in collect_hosts(brokers)]


async def try_connection(host: str, port: int, **settings: Any) -> None:
    """Connects, logs in and makes one request. Unlike the clients, it raises what went wrong."""
    link = await create_conn(host, port, **settings)
    try:
        metadata = await link.send(MetadataRequest([]))
        # aiokafka overlooks that a token was refused. The broker's next answer is then empty.
        if settings["sasl_mechanism"] == "OAUTHBEARER" and not metadata.brokers:
            raise SaslAuthenticationFailed
    finally:
        link.close()


async def is_forbidden(admin: AIOKafkaAdminClient, topic: str) -> bool:
    """Whether ACLs hide the topic. The public `describe_topics` could create a missing one."""
    metadata = await admin._send_request(MetadataRequest([topic], allow_auto_topic_creation=False))
    [(error_code, *_)] = metadata.topics
    return bool(error_code == TopicAuthorizationFailedError.errno)


def assigned_partitions(member_assignment: bytes) -> list[TopicPartition]:
    """Decodes the assignment of a described group member. It is empty during a rebalance."""
    if not member_assignment:
        return []
    return list(ConsumerProtocolMemberAssignment.decode(member_assignment).partitions())


class Assignment:
    """The partitions that a consumer holds, from one rebalance until the next."""

    def __init__(self, consumer: AIOKafkaConsumer) -> None:
        self._state = consumer._subscription.subscription.assignment
        self.partitions: frozenset[TopicPartition] = self._state.tps

    @property
    def active(self) -> bool:
        return bool(self._state.active)

    def positions(self) -> dict[TopicPartition, int]:
        """The positions known so far. The public `position` would wait for the others."""
        return {tp: at.offset for tp, at in self._state.all_consumed_offsets().items()}


def pulling_transport(
    app: "faust.App",
    new_consumer: Callable[[], AIOKafkaConsumer],
    before_rebalance: Callable[[], Awaitable[None]],
) -> "TransportT":
    """A Faust transport that keeps a consumer in its group, and leaves reading to the caller.

    Both functions are called on the consumer's thread, inside its event loop.
    """
    # Imported here because only workers need Faust, and every Kafka command imports this file.
    from faust.transport.drivers import aiokafka as driver

    class ConsumerThread(driver.AIOKafkaConsumerThread):
        def _create_worker_consumer(self, transport: driver.Transport) -> AIOKafkaConsumer:
            return new_consumer()

        async def on_partitions_revoked(self, revoked: set[Any]) -> None:
            await before_rebalance()
            await super().on_partitions_revoked(revoked)

    class Consumer(driver.Consumer):
        def _new_consumer_thread(self) -> ConsumerThread:
            return ConsumerThread(self, loop=self.loop, beacon=self.beacon)

        async def _drain_messages(self, fetcher: object) -> None:
            """Nothing is pushed to the topic: the agent pulls."""

        async def perform_seek(self) -> None:
            """No seek is needed: aiokafka starts each assignment at the committed offsets."""

        async def verify_all_partitions_active(self) -> None:
            """Faust's stall check needs single events, so `Health` checks batches instead."""

    transport = driver.Transport(app.conf.broker_consumer, app)
    transport.Consumer = Consumer  # type: ignore[misc]
    return transport
