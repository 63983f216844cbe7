"""Samples a group's output topics. The work per look is bounded, however fast the feed."""

import heapq
from collections import OrderedDict
from contextlib import suppress
from itertools import groupby, islice
from operator import attrgetter
from typing import TypeVar

from aiokafka.structs import ConsumerRecord

from streamlink.articles.options import ReadOptions
from streamlink.articles.parse import read_message
from streamlink.linking.linker import Linker
from streamlink.stream.dead_letters import decode_dead_letter
from streamlink.stream.headers import ORIGIN_HEADER
from streamlink.stream.peek import Peek
from streamlink.stream.subscription.decoding import decode_cluster, decode_output
from streamlink.stream.subscription.events import Linked
from streamlink.stream.topics import Topics
from streamlink.values.article import Article
from streamlink.values.clusters import NilCluster
from streamlink.values.errors import StreamlinkError
from streamlink.web.emerging import describe, example_ids, most_emerging
from streamlink.web.excerpts import excerpt
from streamlink.web.overview import FEED_LENGTH, Excerpt, News, Rejection

Value = TypeVar("Value")
Place = tuple[int, int]  # partition and offset

_OUTPUTS_PER_LOOK = 300  # of each partition
_PLACES = 50_000
_CLUSTERS = 3_000
_DEAD_LETTERS = 10


class GroupNews:
    def __init__(self, peek: Peek, topics: Topics, linker: Linker, options: ReadOptions) -> None:
        self._peek, self._topics, self._linker, self._options = peek, topics, linker, options
        self._read_to: dict[tuple[str, int], int] = {}
        self._places: OrderedDict[str, Place] = OrderedDict()  # of articles, newest last
        self._excerpts: dict[Place, Excerpt | None] = {}
        self._clusters: OrderedDict[str, NilCluster] = OrderedDict()
        self._rejections: list[Rejection] = []

    async def look(self) -> News:
        for record in await self._newest(self._topics.output, _OUTPUTS_PER_LOOK):
            place = None if record.value is None else (record.partition, record.offset)
            _update(self._places, record.key, place, _PLACES)
        for record in await self._newest(self._topics.nil_clusters, _CLUSTERS):
            _update(self._clusters, record.key, decode_cluster(record), _CLUSTERS)
        for record in await self._newest(self._topics.dead_letters, _DEAD_LETTERS):
            with suppress(StreamlinkError):
                self._rejections = [_rejection(record), *self._rejections][:_DEAD_LETTERS]

        feed = list(islice(reversed(self._places), FEED_LENGTH))
        clusters = most_emerging(self._clusters.values())
        excerpts = await self._excerpts_of([*feed, *(a for c in clusters for a in example_ids(c))])
        dead_letters = await self._peek.offsets(self._topics.dead_letters)
        return News(
            [excerpts[article] for article in feed if article in excerpts],
            [describe(cluster, self._linker.kb, excerpts) for cluster in clusters],
            self._rejections,
            sum(map(len, dead_letters.values())),
        )

    async def _newest(self, topic: str, most: int) -> list[ConsumerRecord]:
        """Records not seen yet, oldest first: at most `most` from the end of each partition."""
        records = []
        for partition, held in (await self._peek.offsets(topic)).items():
            start = max(held.start, held.stop - most, self._read_to.get((topic, partition), 0))
            records += await self._peek.read(topic, partition, range(start, held.stop))
            self._read_to[topic, partition] = held.stop
        return _in_time_order(records)

    async def _excerpts_of(self, articles: list[str]) -> dict[str, Excerpt]:
        places = {article: self._places[article] for article in articles if article in self._places}
        self._excerpts = {
            place: self._excerpts[place] if place in self._excerpts else await self._excerpt(*place)
            for place in places.values()
        }
        return {a: found for a, place in places.items() if (found := self._excerpts[place])}

    async def _excerpt(self, partition: int, offset: int) -> Excerpt | None:
        for output in await self._peek.read(self._topics.output, partition, _only(offset)):
            if (decoded := decode_output(output)) and isinstance(event := decoded.event(), Linked):
                record = event.record
                source = None if "text" in record else await self._source(output, record["id"])
                return excerpt(record, source)
        return None

    async def _source(self, output: ConsumerRecord, article: str) -> Article | None:
        """The input that `output` came from: a record holds no text unless it was asked to."""
        origin = (dict(output.headers).get(ORIGIN_HEADER) or b"").decode().split(":")
        if origin[0] != self._topics.input:
            return None
        for record in await self._peek.read(origin[0], int(origin[1]), _only(int(origin[2]))):
            content_type = dict(record.headers).get("content-type") or b""
            for item in read_message(
                record.value,
                key=record.key,
                content_type=content_type.decode(errors="replace"),
                options=self._options,
            ):
                if isinstance(item, Article) and item.id == article:
                    return item
        return None


def _only(offset: int) -> range:
    return range(offset, offset + 1)


def _in_time_order(records: list[ConsumerRecord]) -> list[ConsumerRecord]:
    """Interleaves partitions by time, and keeps the order within each."""
    partitions = groupby(records, key=attrgetter("partition"))
    return list(heapq.merge(*(list(each) for _, each in partitions), key=attrgetter("timestamp")))


def _update(
    latest: OrderedDict[str, Value], key: bytes | None, value: Value | None, size: int
) -> None:
    """Keeps the last `size` keys. None removes one."""
    name = (key or b"").decode(errors="backslashreplace")
    latest.pop(name, None)
    if value is not None:
        latest[name] = value
    if len(latest) > size:
        latest.popitem(last=False)


def _rejection(record: ConsumerRecord) -> Rejection:
    letter = decode_dead_letter(record.value)
    # What is under embargo stays off a screen that anyone in the room can see.
    value = None if letter["kind"] == "embargoed" else letter["value"]
    start = value["data"][:200] if value and value["encoding"] == "utf-8" else ""
    return Rejection(
        letter["kind"], letter["reason"], letter["rejected_at"], letter["origin"], start
    )
