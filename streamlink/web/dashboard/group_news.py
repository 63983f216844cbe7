"""Samples a group's output topics. The work per request is bounded, however fast the feed."""

import asyncio
import heapq
import time
from contextlib import suppress
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple, TypeVar

import orjson
from aiokafka.structs import ConsumerRecord

from streamlink.articles.options import ReadOptions
from streamlink.linking.linker import Linker
from streamlink.stream.dead_letters.letters import decode_dead_letter
from streamlink.stream.inputs import read_record
from streamlink.stream.kafka.framing import lacking_schemas
from streamlink.stream.kafka.headers import origin_of_output
from streamlink.stream.kafka.peek import Peek
from streamlink.stream.kafka.schema_registry import SchemaRegistry
from streamlink.stream.kafka.topics import Topics
from streamlink.stream.subscription.decoding import decode_cluster, decode_output
from streamlink.values.article import Article
from streamlink.values.errors import StreamlinkError
from streamlink.values.recent import Recent
from streamlink.values.records import LinkedArticle, NilCluster
from streamlink.web.dashboard.emerging import describe, example_ids, most_emerging
from streamlink.web.dashboard.excerpts import Quoted, quote, summarise
from streamlink.web.dashboard.overview import FEED_LENGTH, DeadLetterSummary, News

Value = TypeVar("Value")
RecordPosition = tuple[int, int]  # partition and offset

_OUTPUTS_PER_LOOK = 300  # of each partition
_PLACES = 50_000
_CLUSTERS = 3_000
_DEAD_LETTERS = 10
# After a long pause, compaction may have removed both an article and its tombstone.
_EXCERPT_SECONDS = 60


class _Sample(NamedTuple):
    records: list[ConsumerRecord]  # oldest first
    has_gap: bool  # some records since the last sample were passed over


class GroupNews:
    def __init__(
        self,
        peek: Peek,
        topics: Topics,
        linker: Linker,
        options: ReadOptions,
        registry: SchemaRegistry | None = None,
    ) -> None:
        self._peek, self._topics, self._linker, self._options = peek, topics, linker, options
        self._registry = registry
        self._read_to: dict[tuple[str, int], int] = {}
        self._places = Recent[RecordPosition](_PLACES)  # of each article's newest output
        self._excerpts: dict[RecordPosition, Quoted | None] = {}
        self._last_look = time.monotonic()
        self._clusters = Recent[NilCluster](_CLUSTERS)
        self._dead_letters: list[DeadLetterSummary] = []

    async def look(self) -> News:
        await self._catch_up()
        feed = list(islice(reversed(self._places), FEED_LENGTH))
        clusters = most_emerging(self._clusters.values())
        excerpts = await self._excerpts_of([*feed, *(a for c in clusters for a in example_ids(c))])
        dead_letters = await self._peek.offsets(self._topics.dead_letters)
        return News(
            [excerpts[article].excerpt for article in feed if article in excerpts],
            [describe(cluster, self._linker.kb, excerpts) for cluster in clusters],
            self._dead_letters,
            sum(map(len, dead_letters.values())),
        )

    async def _catch_up(self) -> None:
        """Forgets what came before a gap, since any record in it may have been a withdrawal."""
        if time.monotonic() - self._last_look > _EXCERPT_SECONDS:
            self._excerpts.clear()
        self._last_look = time.monotonic()

        outputs = await self._newest(self._topics.output, _OUTPUTS_PER_LOOK)
        if outputs.has_gap:
            self._places.clear()
        for record in outputs.records:
            place = None if record.value is None else (record.partition, record.offset)
            _update(self._places, record.key, place)

        clusters = await self._newest(self._topics.nil_clusters, _CLUSTERS)
        if clusters.has_gap:
            self._clusters.clear()
        for record in clusters.records:
            _update(self._clusters, record.key, decode_cluster(record))

        for record in (await self._newest(self._topics.dead_letters, _DEAD_LETTERS)).records:
            with suppress(StreamlinkError):
                newest = summarise(decode_dead_letter(record.value))
                self._dead_letters = [newest, *self._dead_letters][:_DEAD_LETTERS]

    async def _newest(self, topic: str, most: int) -> _Sample:
        """Records not seen yet: at most `most` from the end of each partition."""
        records, has_gap = [], False
        for partition, held in (await self._peek.offsets(topic)).items():
            read_to = self._read_to.get((topic, partition), 0)
            wanted = range(max(held.start, held.stop - most, read_to), held.stop)
            found = await self._peek.read(topic, partition, wanted)
            has_gap |= len(found) != held.stop - read_to
            records += found
            self._read_to[topic, partition] = held.stop
        return _Sample(_in_time_order(records), has_gap)

    async def _excerpts_of(self, articles: list[str]) -> dict[str, Quoted]:
        places = {article: self._places[article] for article in articles if article in self._places}
        self._excerpts = {
            place: self._excerpts[place] if place in self._excerpts else await self._excerpt(*place)
            for place in places.values()
        }
        return {a: found for a, place in places.items() if (found := self._excerpts[place])}

    async def _excerpt(self, partition: int, offset: int) -> Quoted | None:
        for output in await self._peek.read(self._topics.output, partition, _only(offset)):
            if (decoded := decode_output(output)) and decoded.json:
                record = orjson.loads(decoded.json)
                source = None if "text" in record else await self._source(output, record)
                return quote(record, source)
        return None

    async def _source(self, output: ConsumerRecord, linked: LinkedArticle) -> Article | None:
        """The input that `output` came from: a record has no text without --include-text."""
        origin = origin_of_output(output)
        if origin is None or origin[0] != self._topics.input:
            return None
        records = await self._peek.read(origin[0], origin[1], _only(origin[2]))
        if registry := self._registry:
            lacking = await asyncio.to_thread(lacking_schemas, records, registry)
            if lacking:
                raise StreamlinkError(f"Waiting for the schema registry: {registry.outage}.")
        # One record may hold several revisions of an article, and even two that share a number.
        matches = [
            article
            for record in records
            for article in read_record(record, self._options, self._registry).articles
            if article.id == linked["id"] and article.revision.version in (None, linked["revision"])
        ]
        return matches[0] if len(matches) == 1 else None


def _only(offset: int) -> range:
    return range(offset, offset + 1)


def _in_time_order(records: list[ConsumerRecord]) -> list[ConsumerRecord]:
    """Interleaves partitions by time, and keeps the order within each."""
    partitions = groupby(records, key=attrgetter("partition"))
    return list(heapq.merge(*(list(each) for _, each in partitions), key=attrgetter("timestamp")))


def _update(latest: Recent[Value], key: bytes | None, value: Value | None) -> None:
    """None removes the key."""
    name = (key or b"").decode(errors="backslashreplace")
    if value is None:
        latest.pop(name, None)
    else:
        latest.put(name, value)
