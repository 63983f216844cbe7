"""Sending records until the broker has confirmed every one."""

import asyncio
import logging
import math
import time
from collections.abc import Sequence
from typing import NamedTuple

from aiokafka import AIOKafkaProducer
from aiokafka.errors import (
    KafkaError,
    KafkaTimeoutError,
    MessageSizeTooLargeError,
    RecordListTooLargeError,
    TopicAuthorizationFailedError,
)

from streamlink.stream.connection import BrokerError, WriteForbidden
from streamlink.stream.kafka.headers import Headers

COMMAND_PATIENCE = 60.0  # seconds for which an interactive command retries through an outage
_TOO_LARGE = (MessageSizeTooLargeError, RecordListTooLargeError)
_log = logging.getLogger(__name__)


class Outgoing(NamedTuple):
    """A record to send. With no `timestamp` (epoch milliseconds) it gets the present time.

    With no `partition`, its key chooses one.
    """

    topic: str
    key: bytes | None
    value: bytes | None
    headers: Headers = ()
    timestamp: int | None = None
    partition: int | None = None


async def deliver(
    producer: AIOKafkaProducer, records: Sequence[Outgoing], *, patience: float = math.inf
) -> list[Outgoing]:
    """Returns once all are confirmed, except those refused as too large, which it returns.

    Outages are retried for `patience` seconds; other refusals raise a KafkaError.
    A record may be written twice, but the last one written for a key is the last one given.
    """
    give_up = time.monotonic() + patience
    while failures := await _attempt(producer, records):
        unsettled = _from_first_failure_of_key(records, failures)
        errors = [error for error in failures.values() if not isinstance(error, _TOO_LARGE)]
        if not errors:
            if len(records) == 1:
                return unsettled
            # The broker refuses a whole batch, so find the records that are to blame.
            return [r for r in unsettled if await deliver(producer, [r], patience=patience)]
        for index, error in failures.items():
            if isinstance(error, TopicAuthorizationFailedError):  # aiokafka may not name the topic
                raise WriteForbidden(records[index].topic) from error
        for error in errors:
            if not is_transient(error) or time.monotonic() > give_up:
                raise error
        _log.warning("Delivery failed and will be retried: %r", errors[0])
        records = unsettled
        await asyncio.sleep(0.5)
    return []


async def deliver_all(
    producer: AIOKafkaProducer, records: Sequence[Outgoing], *, patience: float = COMMAND_PATIENCE
) -> None:
    """As `deliver`, for records that must not be left out: one that is too large is an error."""
    if refused := await deliver(producer, records, patience=patience):
        raise BrokerError(
            f"The topic {refused[0].topic} refuses a record of {len(refused[0].value or b''):,} "
            "bytes as too large. Raise its max.message.bytes."
        )


async def _attempt(
    producer: AIOKafkaProducer, records: Sequence[Outgoing]
) -> dict[int, BaseException]:
    """The error of each record that was not confirmed, by its index."""
    failures: dict[int, BaseException] = {}
    confirmations = {}
    for index, (topic, key, value, headers, timestamp, partition) in enumerate(records):
        try:
            confirmations[index] = await producer.send(
                topic, value, key, partition, timestamp, list(headers)
            )
        except _TOO_LARGE as error:
            failures[index] = error
        except KafkaError as error:
            failures |= dict.fromkeys(range(index, len(records)), error)
            break
    for index, confirmation in confirmations.items():
        try:
            await confirmation
        except KafkaError as error:
            failures[index] = error
    return failures


def _from_first_failure_of_key(
    records: Sequence[Outgoing], failures: dict[int, BaseException]
) -> list[Outgoing]:
    """The failed records, and the later ones that their resending would otherwise overwrite."""
    failed_keys = set()
    unsettled = []
    for index, record in enumerate(records):
        if index in failures and record.key is not None:
            failed_keys.add((record.topic, record.key))
        if index in failures or (record.topic, record.key) in failed_keys:
            unsettled.append(record)
    return unsettled


def is_transient(error: BaseException) -> bool:
    """Whether a retry may succeed: the error comes from an outage, and is not a refusal."""
    return isinstance(error, KafkaTimeoutError | OSError) or getattr(error, "retriable", False)


def too_large_reason(record: Outgoing) -> str:
    return (
        f"the broker refuses {len(record.value or b''):,} bytes as too large for {record.topic}; "
        "raise the topic's max.message.bytes, or split the article"
    )
