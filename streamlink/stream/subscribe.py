"""Follows the linked articles, with no repeats, and with merged NIL clusters renamed."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Literal, NamedTuple

import orjson
from aiokafka import AIOKafkaConsumer
from aiokafka.errors import CommitFailedError, IllegalStateError
from aiokafka.structs import ConsumerRecord

from streamlink.stream.connection import Connection
from streamlink.stream.kafka.reading import end_offsets, fetch, has_reached, read_to_end
from streamlink.stream.kafka.topics import Topics, existing_topics
from streamlink.stream.subscription.decoding import OutputRecord, decode_cluster, decode_output
from streamlink.stream.subscription.merges import Merges
from streamlink.stream.subscription.own_loop import from_own_loop
from streamlink.stream.subscription.revisions import SeenRevisions
from streamlink.values.errors import StreamlinkError
from streamlink.values.records import LinkedArticle

Start = Literal["earliest", "latest"]

_BATCH = 200
_REMEMBERED = 200_000
_MERGE_MEMORY_SECONDS = 600  # a worker learns of a merge within seconds, and drops the old id
log = logging.getLogger(__name__)


@dataclass(slots=True)
class Linked:
    """An article. If `corrects`, it replaces a revision that this subscription delivered."""

    record: LinkedArticle
    corrects: bool = False


@dataclass(slots=True)
class Withdrawn:
    """The article with this id was withdrawn."""

    id: str
    revision: str


@dataclass(slots=True)
class Merged:
    """An id has changed, of a NIL cluster or of an entity. Later records name only `into`."""

    cluster: str
    into: str

    @property
    def old(self) -> str:
        return self.cluster

    @property
    def new(self) -> str:
        return self.into


Event = Linked | Withdrawn | Merged


def subscribe(
    broker: str | Connection,
    *,
    topic: str = Topics.output,
    start: Start = "latest",
    group: str | None = None,
    remember: int = _REMEMBERED,
) -> AsyncGenerator[Event, None]:
    """Yields each new article, correction, withdrawal and cluster merge, for ever.

    With a `group`, the position is kept in Kafka and `start` counts only the first time. An event
    is committed after the next has been asked for, so a restart can repeat some but loses none.
    `remember` bounds the articles and the merges held in memory.
    Raises StreamlinkError if the broker cannot be reached, or a record's schema is newer.
    """
    connection = Connection(broker) if isinstance(broker, str) else broker
    subscription = Subscription(connection, topic, start=start, group=group, remember=remember)
    return from_own_loop(subscription.batches(), OutputBatch.events)


class OutputBatch(NamedTuple):
    """What one fetch brought. The merges are already applied to the outputs."""

    merges: list[Merged]
    outputs: list[OutputRecord]

    def events(self) -> Iterable[Event]:
        return chain(self.merges, map(_event, self.outputs))


def _event(output: OutputRecord) -> Linked | Withdrawn:
    if output.json is None:
        return Withdrawn(output.id, output.result.revision.label)
    return Linked(orjson.loads(output.json), output.corrects)


async def wait_for_topics(connection: Connection, topics: Topics, *, follow: bool) -> bool:
    """Returns whether the output topic was missing. Without `follow`, a missing one is an error."""
    missing = {topics.output, topics.nil_clusters} - await existing_topics(connection)
    is_new = topics.output in missing
    if missing and not follow:
        raise StreamlinkError(f"The topic {min(missing)} does not exist.")
    if missing:
        log.warning("Waiting for a worker to create the topic %s.", min(missing))
    while missing:
        await asyncio.sleep(0.5)
        missing -= await existing_topics(connection)
    return is_new


class Subscription:
    """`subscribe`, a batch at a time. Without `follow`, it ends where the topic ended at first."""

    def __init__(
        self,
        connection: Connection,
        topic: str,
        *,
        start: Start,
        follow: bool = True,
        group: str | None = None,
        remember: int = _REMEMBERED,
    ) -> None:
        if start not in ("earliest", "latest"):
            raise ValueError(f"start is 'earliest' or 'latest', not {start!r}")
        self._connection, self._topics = connection, Topics(output=topic)
        self._start, self._follow, self._group = start, follow, group
        self._seen = SeenRevisions(remember)
        self.merges = Merges(remember)

    async def batches(self) -> AsyncGenerator[OutputBatch, None]:
        if await wait_for_topics(self._connection, self._topics, follow=self._follow):
            self._start = "earliest"  # all of it will be new
        consumer = self._connection.consumer
        async with (
            consumer(
                self._topics.output, group_id=self._group, auto_offset_reset=self._start
            ) as outputs,
            consumer(self._topics.nil_clusters) as clusters,
        ):
            await self._commit(outputs)  # or a restart before the first article would skip some
            ends = None if self._follow else await end_offsets(outputs)
            async for merged in self._earlier_merges(clusters):
                yield OutputBatch(merged, [])
            while ends is None or not await has_reached(outputs, ends):
                records = await fetch(outputs, timeout_ms=200, most=_BATCH)
                merged = self._merged(await fetch(clusters, timeout_ms=0))
                if any(batch := OutputBatch(merged, self._unseen(records))):
                    yield batch
                if records:
                    await self._commit(outputs)

    async def _earlier_merges(
        self, clusters: AIOKafkaConsumer
    ) -> AsyncGenerator[list[Merged], None]:
        ends = await end_offsets(clusters)
        if self._start == "latest" and self._group is None:
            since = int(1000 * (time.time() - _MERGE_MEMORY_SECONDS))
            recent = await clusters.offsets_for_times(dict.fromkeys(ends, since))
            for place, first in recent.items():
                clusters.seek(place, first.offset if first else ends[place])
        async for records in read_to_end(clusters, ends):
            if merged := self._merged(records):
                yield merged

    def _merged(self, records: list[ConsumerRecord]) -> list[Merged]:
        events = []
        for cluster in filter(None, map(decode_cluster, records)):
            into = cluster.get("merged_into")
            if into and self.merges.add(cluster["id"], into, cluster.get("entity")):
                events.append(Merged(cluster["id"], self.merges.survivor(into)))
        return events

    def _unseen(self, records: list[ConsumerRecord]) -> list[OutputRecord]:
        unseen = []
        for output in filter(None, map(decode_output, records)):
            output.corrects = self._seen.stands(output.id)
            if self._seen.accept(output.id, output.result):
                self.merges.apply(output)
                unseen.append(output)
        return unseen

    async def _commit(self, outputs: AIOKafkaConsumer) -> None:
        if self._group is not None:
            # After a rebalance, the partition's new owner reads these records again.
            with suppress(CommitFailedError, IllegalStateError):
                await outputs.commit({p: await outputs.position(p) for p in outputs.assignment()})
