"""How to reach the broker, and Kafka clients that fail with one clear line."""

import asyncio
import logging
import os
import socket
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.errors import (
    AuthenticationFailedError,
    GroupAuthorizationFailedError,
    KafkaError,
    SaslAuthenticationFailed,
    TopicAuthorizationFailedError,
    TransactionalIdAuthorizationFailed,
    UnsupportedSaslMechanismError,
)

from streamlink.stream.kafka.internals import addresses, try_connection
from streamlink.stream.kafka.oauth import TokenError
from streamlink.stream.security import Security
from streamlink.values.errors import StreamlinkError

REQUEST_TIMEOUT_MS = 10_000
LARGEST_RECORD = 32 * 2**20  # before compression; each topic has a limit of its own
PRODUCER_BATCH_BYTES = 512 * 1024
CONSUMER_DEFAULTS = {
    "auto_offset_reset": "earliest",
    "enable_auto_commit": False,
    "isolation_level": "read_committed",
}


class WriteForbidden(TopicAuthorizationFailedError):
    """Kafka has one error for a topic that may not be read and one that may not be written."""


_PERMISSIONS = {
    GroupAuthorizationFailedError: ("group", "Read"),
    TopicAuthorizationFailedError: ("topic", "Read"),
    WriteForbidden: ("topic", "Write"),
    TransactionalIdAuthorizationFailed: ("transactional id", "Write"),
}
FORBIDDEN = tuple(_PERMISSIONS)

# Without a handler, Python prints aiokafka's account of every retry to stderr.
logging.getLogger("aiokafka").addHandler(logging.NullHandler())


class BrokerError(StreamlinkError):
    """The broker cannot be reached, or refused what was asked of it."""


def explain_failure(broker: str, error: KafkaError) -> BrokerError:
    """A refusal by the broker's ACLs is expected to carry the resource's name."""
    if not isinstance(error, FORBIDDEN):
        return BrokerError(f"The broker at {broker} failed a request: {error}")
    kind, operations = _PERMISSIONS[type(error)]
    names = error.args[0] if error.args else "that it asked for"
    name = ", ".join(sorted(names)) if isinstance(names, set) else names
    return BrokerError(
        f"The broker does not let this user use the {kind} {name}. "
        f"Grant {operations} on it with kafka-acls.sh."
    )


def _client_id() -> str:
    return f"streamlink-{socket.gethostname()}-{os.getpid()}"


@dataclass(frozen=True)
class Connection:
    """`broker` is HOST:PORT, or several joined by commas.

    Each client is an async context manager that takes aiokafka's own keywords.
    A Kafka error that escapes its block is raised as `BrokerError`.
    """

    broker: str
    security: Security = field(default_factory=Security)
    compression: str = "zstd"  # a seventh of the CPU of aiokafka's lz4, and smaller

    def __post_init__(self) -> None:
        try:
            valid = all(host and 0 < port < 65536 for host, port in addresses(self.broker))
        except ValueError:
            valid = False
        if not valid or "/" in self.broker:
            raise BrokerError(f"{self.broker!r} is not a broker's address. Give it as HOST:PORT.")

    def settings(self) -> dict[str, Any]:
        """The keywords that every aiokafka client needs."""
        return {
            "bootstrap_servers": self.broker,
            "client_id": _client_id(),
            "request_timeout_ms": REQUEST_TIMEOUT_MS,
            **self.security.client_settings,
        }

    @asynccontextmanager
    async def admin(self, **settings: Any) -> AsyncIterator[AIOKafkaAdminClient]:
        admin = AIOKafkaAdminClient(**self.settings() | settings)
        async with self._running(admin.start, admin.close):
            yield admin

    @asynccontextmanager
    async def consumer(self, *topics: str, **settings: Any) -> AsyncIterator[AIOKafkaConsumer]:
        """By default it has no group, starts at the beginning and skips aborted records."""
        consumer = AIOKafkaConsumer(*topics, **self.settings() | CONSUMER_DEFAULTS | settings)
        async with self._running(consumer.start, consumer.stop):
            yield consumer

    @asynccontextmanager
    async def producer(self, **settings: Any) -> AsyncIterator[AIOKafkaProducer]:
        """By default a record is confirmed once every in-sync replica has it."""
        defaults = {
            "acks": "all",
            "compression_type": None if self.compression == "none" else self.compression,
            "max_batch_size": PRODUCER_BATCH_BYTES,
            "max_request_size": LARGEST_RECORD,
        }
        producer = AIOKafkaProducer(**self.settings() | defaults | settings)
        async with self._running(producer.start, producer.stop):
            yield producer

    @asynccontextmanager
    async def _running(
        self, start: Callable[[], Awaitable[None]], stop: Callable[[], Awaitable[None]]
    ) -> AsyncIterator[None]:
        try:
            await self._check()
            await start()
            await asyncio.sleep(0)  # aiokafka's `stop` raises if its tasks have not begun to run
            yield
        except KafkaError as error:
            raise explain_failure(self.broker, error) from error
        finally:
            await stop()

    async def _check(self) -> None:
        """aiokafka only logs why it could not connect, so connect once here to learn why."""
        for host, port in addresses(self.broker):
            try:
                await try_connection(
                    host, port, request_timeout_ms=5000, **self.security.client_settings
                )
                return
            except (OSError, KafkaError) as error:
                failure = error
        raise BrokerError(
            f"Cannot connect to the broker at {self.broker}: {self._explain(failure)}"
        ) from failure

    def _explain(self, error: Exception) -> str:
        match error:
            case TokenError():
                return str(error)
            case SaslAuthenticationFailed() if self.security.uses_token:
                return "it refused the token. Check the token's audience, scope and expiry."
            case SaslAuthenticationFailed() | AuthenticationFailedError():
                return "it refused the user name or password."
            case UnsupportedSaslMechanismError():
                return f"it does not offer {self.security.mechanism}. Check --sasl-mechanism."
            case ssl.SSLCertVerificationError():
                return f"its certificate is not trusted ({error.verify_message}). Check --tls-ca."
            case socket.gaierror():
                return "the host name is unknown. Check --broker."
            case TimeoutError():
                return f"it does not answer. Check --broker. {self._mismatch()}"
            case OSError() if not isinstance(error, ssl.SSLError | ConnectionResetError):
                return "nothing accepts connections there. Start Kafka, or check --broker."
        return f"it closed the connection. {self._mismatch()}"

    def _mismatch(self) -> str:
        if not self.security.encrypted:
            return "It may expect --tls, or a user (--sasl-user)."
        if self.security.sasl_user or self.security.uses_token:
            return "It may expect a client certificate (--tls-cert), or --sasl-without-tls."
        return "It may expect another --tls-cert, a user (--sasl-user), or no TLS."
