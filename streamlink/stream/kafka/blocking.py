"""Kafka for commands that read and link in plain blocking code."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from aiokafka import AIOKafkaProducer
from anyio.from_thread import BlockingPortal, start_blocking_portal

from streamlink.stream.connection import Connection
from streamlink.stream.kafka.delivery import COMMAND_PATIENCE, Outgoing, deliver
from streamlink.stream.kafka.topics import Topics
from streamlink.stream.results import Results, deliver_results


@dataclass(frozen=True)
class Sender:
    """Any thread may call it. `portal` runs other coroutines on the producer's event loop."""

    portal: BlockingPortal
    producer: AIOKafkaProducer

    def send(self, records: Sequence[Outgoing]) -> list[Outgoing]:
        """As `deliver`: returns those that the broker refused as too large."""
        return self.portal.call(partial(deliver, patience=COMMAND_PATIENCE), self.producer, records)

    def send_results(self, topics: Topics, results: Results) -> None:
        send = partial(deliver_results, patience=COMMAND_PATIENCE)
        self.portal.call(send, self.producer, topics, results)


@contextmanager
def sending(connection: Connection) -> Iterator[Sender]:
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(connection.producer()) as producer,
    ):
        yield Sender(portal, producer)
