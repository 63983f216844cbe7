"""A Kafka producer for commands that run without an event loop."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from aiokafka import AIOKafkaProducer
from anyio.from_thread import BlockingPortal, start_blocking_portal

from streamlink.stream.connection import Connection

T = TypeVar("T")


@dataclass(frozen=True)
class Sender:
    """A producer that any thread may use. `portal` runs coroutines on its event loop."""

    portal: BlockingPortal
    producer: AIOKafkaProducer

    def call(self, send: Callable[..., Awaitable[T]], *args: Any, **keywords: Any) -> T:
        """Runs `send(producer, ...)`, such as `deliver`, and waits for its result."""
        return self.portal.call(partial(send, self.producer, *args, **keywords))


@contextmanager
def sending(connection: Connection) -> Iterator[Sender]:
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(connection.producer()) as producer,
    ):
        yield Sender(portal, producer)
