"""Has a group link published articles again, by sending their input records once more.

Only an article whose latest output is a result is sent, and a worker takes from the record only
that very revision. The copy keeps the first one's place, so any later withdrawal outdates it.
"""

import zlib
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Collection
from typing import NamedTuple

import orjson
from aiokafka.errors import TopicAuthorizationFailedError
from aiokafka.structs import ConsumerRecord

from streamlink.stream.connection import Connection
from streamlink.stream.kafka.delivery import COMMAND_PATIENCE, Outgoing, deliver
from streamlink.stream.kafka.headers import (
    RelinkRequest,
    first_place,
    origin_of_output,
    relink_headers,
)
from streamlink.stream.kafka.peek import Peek, peeking
from streamlink.stream.kafka.reading import read_to_end
from streamlink.stream.kafka.topics import Topics, existing_topics, topic_settings
from streamlink.stream.subscription.decoding import decode_output
from streamlink.stream.subscription.revisions import SeenRevisions
from streamlink.values.errors import StreamlinkError
from streamlink.values.records import LinkedArticle, referent_id
from streamlink.values.revision import Place, PublishedRecord

_PAGE = 500
_ALL = 2**62


class Published(NamedTuple):
    """An article's standing result."""

    id: str
    result: PublishedRecord
    entities: list[str]
    origin: tuple[str, int, int] | None  # the topic, partition and offset of its input
    links: int = 0  # its `links_digest`


class Relinked(NamedTuple):
    sent: int
    gone: int  # articles whose input Kafka no longer has, or would not take again


def links_digest(record: LinkedArticle) -> int:
    """A checksum of the mentions and their entities.

    It leaves out confidences and clusters' names, which shift as the memory learns more.
    """
    mentions = [
        (each["field"], each["start"], each["end"], each["entity"] or referent_id(each))
        for each in record["mentions"]
    ]
    details = {
        each["id"]: (each.get("kind"), each.get("ids"), each.get("attributes"))
        for each in record["entities"]
    }
    return zlib.crc32(orjson.dumps((mentions, details), option=orjson.OPT_SORT_KEYS))


async def published_articles(
    connection: Connection,
    topics: Topics,
    ids: Collection[str] | None = None,
    wanted: Callable[[Published], bool] = bool,
) -> list[Published]:
    """The articles that subscribers hold now, of those that the output topic retains."""
    if topics.output not in await existing_topics(connection):
        raise StreamlinkError(f"There is no topic {topics.output}. Check --output-topic.")
    keys = None if ids is None else {each.encode() for each in ids}
    seen, standing = SeenRevisions(_ALL), dict[str, Published]()
    async with connection.consumer(topics.output, fetch_max_wait_ms=50) as consumer:
        async for records in read_to_end(consumer):
            for record in records:
                output = decode_output(record) if keys is None or record.key in keys else None
                if output is None:
                    continue
                is_new, held = seen.accept(output.id, output.result), standing.get(output.id)
                # A repeat may come from a later copy of the input, which Kafka keeps for longer.
                if is_new or (held and held.result[:2] == output.result[:2]):
                    standing.pop(output.id, None)
                    origin = origin_of_output(record)
                    each = Published(output.id, output.result, output.entities, origin)
                    if output.json is not None and wanted(each):
                        links = links_digest(orjson.loads(output.json))
                        standing[output.id] = each._replace(links=links)
    return list(standing.values())


async def relink(
    connection: Connection, topics: Topics, articles: list[Published], edits: int
) -> Relinked:
    """Workers first wait until they have the KB edit with the version `edits`."""
    requests: dict[int, dict[int, RelinkRequest]] = defaultdict(dict)  # by partition and offset
    for each in articles:
        if each.origin and each.origin[0] == topics.input:
            _, partition, offset = each.origin
            request = requests[partition].setdefault(
                offset, RelinkRequest(topics.output, edits, {})
            )
            request.articles[each.id] = (each.result.revision.version, each.links)
    sent = 0
    async with peeking(connection) as peek, connection.producer() as producer:
        await peek.require_grant(topics.input, TopicAuthorizationFailedError)
        for partition, kept in (await peek.offsets(topics.input)).items():
            wanted = requests[partition]
            async for records in _originals(peek, topics.input, partition, kept, wanted):
                copies = [_copy(record, wanted[record.offset]) for record in records]
                refused = await deliver(producer, copies, patience=COMMAND_PATIENCE)
                sent += sum(
                    len(wanted[record.offset].articles)
                    for record, copy in zip(records, copies, strict=True)
                    if copy not in refused
                )
    return Relinked(sent, len(articles) - sent)


async def _originals(
    peek: Peek, topic: str, partition: int, kept: range, wanted: Collection[int]
) -> AsyncIterator[list[ConsumerRecord]]:
    """In a compacted topic a copy would displace a later record with its key, so none is made."""

    async def pages(offsets: range) -> AsyncIterator[list[ConsumerRecord]]:
        while records := await peek.read(topic, partition, offsets, limit=_PAGE):
            offsets = range(records[-1].offset + 1, offsets.stop)
            yield records

    if not (offsets := {each for each in wanted if each in kept}):
        return
    if "compact" in (await topic_settings(peek.admin, topic)).get("cleanup.policy", "compact"):
        later = pages(range(min(offsets), kept.stop))
        last = {r.key or r.offset: r.offset async for records in later for r in records}
        offsets &= set(last.values())
    async for records in pages(range(min(offsets, default=0), max(offsets, default=-1) + 1)):
        yield [record for record in records if record.offset in offsets]


def _copy(record: ConsumerRecord, request: RelinkRequest) -> Outgoing:
    place = Place(max(record.timestamp, 0), record.offset, record.partition)
    headers = relink_headers(record.headers, first_place(record.headers, place), request)
    return Outgoing(record.topic, record.key, record.value, headers, partition=record.partition)
