"""Follows the output topic and its clusters, from the offsets that the database holds.

It joins no consumer group: the database is the only place that knows how far it has got.
"""

import asyncio
import logging
import time
from contextlib import suppress

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.structs import ConsumerRecord

from streamlink.articles.limits import MAX_REVISION_LENGTH
from streamlink.database.batches import Batch
from streamlink.database.columns import stored_id
from streamlink.database.sink import Position, Positions, Sink
from streamlink.database.writing import decoding
from streamlink.database.writing.decoding import ArticleUpdate, ClusterUpdate, Update
from streamlink.stream.connection import Connection
from streamlink.stream.kafka.reading import Ends, end_offsets, fetch, has_reached, location
from streamlink.stream.kafka.topics import Topics
from streamlink.stream.subscribe import wait_for_topics
from streamlink.stream.subscription.decoding import decode_cluster, decode_output

_FETCHED_AT_ONCE = 200
_OUTAGE_SECONDS = 60
log = logging.getLogger(__name__)


async def follow_topics(
    sink: Sink, connection: Connection, topics: Topics, *, follow: bool = True
) -> None:
    """Ends once the sink is stopping. Without `follow`, also where the topics ended at first."""
    task = asyncio.create_task(_follow(sink, connection, topics, follow))
    while not (task.done() or sink.is_stopping()):
        await asyncio.wait([task], timeout=0.1)
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task


async def _follow(sink: Sink, connection: Connection, topics: Topics, follow: bool) -> None:
    await wait_for_topics(connection, topics, follow=follow)
    names = [topics.output, topics.nil_clusters]
    async with connection.consumer(*names) as consumer:
        reader = _Reader(consumer)
        stored, has_ended = None, False
        while not has_ended:
            if stored is None:
                stored = await asyncio.to_thread(sink.positions, names)
                ends = await reader.resume(stored)
            batch, read = Batch(), Positions()
            while not (has_ended or batch.is_due()):
                for record in await reader.fetch(stored | read):
                    batch.add(_update_of(record, topics))
                    read[record.topic, record.partition] = Position(record.offset, record.timestamp)
                has_ended = not follow and await has_reached(consumer, ends)
            store, started = sink.store_from_topics, time.monotonic()
            if read and not await asyncio.to_thread(store, batch.updates, names, stored, read):
                stored, has_ended = None, False
            elif time.monotonic() > started + _OUTAGE_SECONDS:
                stored = None  # Kafka may have deleted records meanwhile
            else:
                stored |= read
            await asyncio.to_thread(sink.erase_old_text)


class _Reader:
    """Reads each partition's last stored record again, to see that the topic is still the same."""

    def __init__(self, consumer: AIOKafkaConsumer) -> None:
        self._consumer, self._partitions = consumer, consumer.assignment()
        self._unconfirmed: Positions = {}

    async def resume(self, stored: Positions) -> Ends:
        consumer, self._unconfirmed = self._consumer, {}
        self._partitions = consumer.assignment()
        ends = await end_offsets(consumer)
        for partition, first in (await consumer.beginning_offsets(list(ends))).items():
            last = stored.get(partition)
            if last and first <= last.offset < ends[partition]:
                self._unconfirmed[partition], first = last, last.offset
            elif last and last.offset >= ends[partition]:
                _warn_of_new_topic(partition)
            elif last and first > last.offset + 1:
                log.warning(
                    "Kafka has deleted offsets %d to %d of %s, partition %d, before they were "
                    "stored. `streamlink replay` can link their articles again.",
                    *(last.offset + 1, first - 1, *partition),
                )
            consumer.seek(partition, first)
        return ends

    async def fetch(self, reached: Positions) -> list[ConsumerRecord]:
        records = await fetch(self._consumer, timeout_ms=50, most=_FETCHED_AT_ONCE)
        if self._consumer.assignment() != self._partitions:  # the client has lost its positions
            await self.resume(reached)
            return []
        new, restarted = [], set()
        for record in records:
            partition = TopicPartition(record.topic, record.partition)
            last = self._unconfirmed.pop(partition, None)
            if last is None or last.offset != record.offset:
                new.append(record)
            elif last.timestamp != record.timestamp:
                _warn_of_new_topic(partition)
                restarted.add(partition)
                await self._consumer.seek_to_beginning(partition)
        return [record for record in new if (record.topic, record.partition) not in restarted]


def _warn_of_new_topic(partition: TopicPartition) -> None:
    log.warning("%s, partition %d, was made anew, so it is read from its start.", *partition)


def _update_of(record: ConsumerRecord, topics: Topics) -> Update | None:
    """None, with a warning in the log, for a record that streamlink did not write."""
    try:
        record.value = record.value and decoding.storable(record.value)
        if record.topic == topics.output:
            return _article_update(record)
        if record.value is None:
            return ClusterUpdate(stored_id((record.key or b"").decode()), None)
        if decode_cluster(record):
            return ClusterUpdate((cluster := decoding.decode_cluster(record.value)).id, cluster)
    except decoding.UNREADABLE as error:
        log.warning("Skipped %s: %s.", location(record), error)
    return None


def _article_update(record: ConsumerRecord) -> ArticleUpdate | None:
    if (output := decode_output(record)) is None:
        return None
    if len(output.result.revision.label) > MAX_REVISION_LENGTH:
        raise ValueError("its revision is too long")
    article = decoding.decode_article(output.json) if output.json else None
    return ArticleUpdate(stored_id(output.id), output.result, output.json, article)
