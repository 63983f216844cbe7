"""Listing dead letters, and sending their records again."""

import math
import time
from collections.abc import AsyncIterator, Callable, Collection, Container, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import NamedTuple

from aiokafka import AIOKafkaProducer
from aiokafka.errors import TopicAuthorizationFailedError
from aiokafka.structs import ConsumerRecord

from streamlink.stream.connection import Connection, WriteForbidden
from streamlink.stream.dead_letters.letters import decode_dead_letter, unwrap
from streamlink.stream.dead_letters.progress import ResendProgress, load_progress, save_progress
from streamlink.stream.kafka.delivery import COMMAND_PATIENCE, Outgoing, deliver, too_large_reason
from streamlink.stream.kafka.headers import first_place, resent_headers
from streamlink.stream.kafka.peek import Peek, peeking
from streamlink.stream.kafka.reading import location
from streamlink.stream.kafka.topic_checks import retention_ms
from streamlink.stream.kafka.topics import Topics, create_missing, topic_settings
from streamlink.values.errors import StreamlinkError
from streamlink.values.formats import NewerFormat
from streamlink.values.records import DeadLetter
from streamlink.values.revision import Place

_PAGE = 200
_GONE = "its record is gone, and it has no copy or no partition to return to"


class StoredLetter(NamedTuple):
    """A dead letter, and its place on the dead-letter topic."""

    partition: int
    offset: int
    written: float  # epoch seconds
    letter: DeadLetter

    @property
    def embargo_ends(self) -> float:
        """Infinite for an item that is held until further notice."""
        if self.letter["kind"] != "embargoed":
            return -math.inf
        until = self.letter.get("embargoed_until")
        return math.inf if until is None else datetime.fromisoformat(until).timestamp()


class Resent(NamedTuple):
    sent: int
    held: int  # letters left where they are, since their embargo has not ended
    problems: list[str]


@dataclass
class DeadLetterQueue:
    """The dead letters that the topic held when the queue was opened."""

    _connection: Connection
    _topics: Topics
    _peek: Peek
    _offsets: dict[int, range]
    _progress: dict[int, ResendProgress]
    _on_skipped: Callable[[str], None]

    async def pages(
        self, kinds: Collection[str], *, everything: bool
    ) -> AsyncIterator[list[StoredLetter]]:
        """The letters of `kinds` that have not been resent; with `everything`, those too."""
        for partition, offsets in self._offsets.items():
            progress = ResendProgress() if everything else self._progress[partition]
            start = max(offsets.start, progress.first_pending(kinds))
            while records := await self._peek.read(
                self._topics.dead_letters, partition, range(start, offsets.stop), limit=_PAGE
            ):
                start = records[-1].offset + 1
                yield [
                    each
                    for each in filter(None, map(self._decode, records))
                    if each.letter["kind"] in kinds
                    and progress.is_pending(each.letter["kind"], each.offset)
                ]

    async def resend(self, kinds: Collection[str], *, everything: bool) -> Resent:
        """Sends each record to the partition that it came from, unless it is still held."""
        await create_missing(self._connection, self._topics, [self._topics.resent])
        now, retention = time.time(), await self._retention()
        sent, problems = 0, []

        def should_send(each: StoredLetter) -> bool:
            return everything or each.embargo_ends <= now or _needs_renewal(each, now, retention)

        async with self._connection.producer() as producer:
            # Saved first, so that a user who may not save it is stopped before anything is sent.
            await save_progress(producer, self._topics, self._progress)
            # Letters still held go first, since they may be newer revisions of those that are due.
            for are_due in (False, True):
                async for page in self.pages(kinds, everything=everything):
                    chosen = [
                        e for e in page if should_send(e) and (e.embargo_ends <= now) == are_due
                    ]
                    problems += await self._send(producer, chosen)
                    sent += len(chosen)
                    if are_due and page:
                        for each in page:
                            kind = each.letter["kind"]
                            self._progress[each.partition].note(
                                kind, each.offset, should_send(each)
                            )
                        await save_progress(producer, self._topics, self._progress)
        held = sum(len(progress.held) for progress in self._progress.values())
        return Resent(sent - len(problems), held * ("embargoed" in kinds), problems)

    def _decode(self, record: ConsumerRecord) -> StoredLetter | None:
        try:
            letter = decode_dead_letter(record.value)
        except NewerFormat:  # skipping it would move the progress past a real letter
            raise
        except StreamlinkError as error:
            self._on_skipped(f"Skipped {location(record)}. {error}")
            return None
        return StoredLetter(record.partition, record.offset, record.timestamp / 1000, letter)

    async def _retention(self) -> float:
        """In seconds. Infinite if this user may not read the topic's settings."""
        settings = await topic_settings(self._peek.admin, self._topics.dead_letters)
        return retention_ms(settings) / 1000 or math.inf

    async def _send(self, producer: AIOKafkaProducer, letters: list[StoredLetter]) -> list[str]:
        """Returns one line for each letter whose record could not be sent."""
        partitions = {}
        for topic in {each.letter["origin"]["topic"] for each in letters}:
            await self._peek.require_grant(topic, WriteForbidden)
            partitions[topic] = await self._peek.offsets(topic)
        originals = [await self._original(each.letter, partitions) for each in letters]
        refused = await deliver(producer, list(filter(None, originals)), patience=COMMAND_PATIENCE)
        return [
            f"dead letter {each.offset}: " + (too_large_reason(record) if record else _GONE)
            for each, record in zip(letters, originals, strict=True)
            if record is None or record in refused
        ]

    async def _original(
        self, letter: DeadLetter, partitions: Mapping[str, Container[int]]
    ) -> Outgoing | None:
        """The record to resend. A header keeps its first place in the input, so that it stays
        older than any correction sent since.
        """
        origin = letter["origin"]
        topic, partition, offset = origin["topic"], origin["partition"], origin["offset"]
        if partition not in partitions[topic]:
            return None
        key, value = unwrap(letter["key"]), unwrap(letter["value"])
        headers = [(header["name"], unwrap(header["value"])) for header in letter["headers"]]
        if letter.get("truncated"):
            found = await self._peek.read(topic, partition, range(offset, offset + 1))
            if not found:
                return None
            key, value, headers = found[0].key, found[0].value, list(found[0].headers)
        place = first_place(headers, Place(max(origin["timestamp"], 0), offset, partition))
        marked = resent_headers(headers, place, letter.get("done", []))
        return Outgoing(topic, key, value, marked, partition=partition)


def _needs_renewal(stored: StoredLetter, now: float, retention: float) -> bool:
    """Whether to resend a held letter so that a worker rewrites it before Kafka deletes it."""
    if "done" not in stored.letter:  # release 0.1 wrote it, and did not remember the hold
        return True
    deleted_at = stored.written + retention
    return deleted_at - retention / 2 < now and deleted_at < stored.embargo_ends < math.inf


@asynccontextmanager
async def dead_letter_queue(
    connection: Connection, topics: Topics, on_skipped: Callable[[str], None]
) -> AsyncIterator[DeadLetterQueue]:
    """`on_skipped` is told once of each record on the topic that is no dead letter."""
    async with peeking(connection) as peek:
        for topic in (topics.dead_letters, topics.resent):
            await peek.require_grant(topic, TopicAuthorizationFailedError)
        offsets = await peek.offsets(topics.dead_letters)
        if not offsets:
            raise StreamlinkError(f"There is no topic {topics.dead_letters}. Check --output-topic.")
        progress = await load_progress(connection, peek, topics, offsets)
        yield DeadLetterQueue(connection, topics, peek, offsets, progress, cache(on_skipped))
