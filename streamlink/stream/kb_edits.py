"""KB edits on a compacted topic, which every worker reads from its beginning."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from aiokafka import AIOKafkaConsumer
from aiokafka.structs import ConsumerRecord

from streamlink.kb.edits.log import Edit, decode_edit, encode_edit, save_edits
from streamlink.kb.starter.build import STARTER, UNCHANGEABLE
from streamlink.kb.storage.folder import KbFolder
from streamlink.stream.connection import Connection
from streamlink.stream.kafka.delivery import Outgoing, deliver_all
from streamlink.stream.kafka.reading import fetch, read_to_end
from streamlink.stream.kafka.topics import Topics, create_missing, existing_topics
from streamlink.values.errors import StreamlinkError

_log = logging.getLogger(__name__)


def store_edits(kb: str, edits: Sequence[Edit], group: tuple[Connection, Topics] | None) -> bool:
    """Sends them to the group, if there is one. Returns whether the KB's folder has them too."""
    if group:
        publish_edits(*group, edits)
        if kb == STARTER or not os.access(kb, os.W_OK):
            return False
    elif kb == STARTER:
        raise StreamlinkError(UNCHANGEABLE)
    save_edits(KbFolder(Path(kb)).edits, edits)
    return True


async def published_edits(connection: Connection, topic: str) -> list[Edit]:
    if topic not in await existing_topics(connection):
        return []
    async with connection.consumer(topic, fetch_max_wait_ms=50) as consumer:
        return _decoded([record async for page in read_to_end(consumer) for record in page])


def publish_edits(connection: Connection, topics: Topics, edits: Sequence[Edit]) -> None:
    """Returns once the broker has confirmed them all."""
    records = [Outgoing(topics.kb_edits, edit.key.encode(), encode_edit(edit)) for edit in edits]

    async def publish() -> None:
        await create_missing(connection, topics, [topics.kb_edits])
        async with connection.producer() as producer:
            await deliver_all(producer, records)

    asyncio.run(publish())


@asynccontextmanager
async def following_edits(
    connection: Connection, topic: str, file: Path
) -> AsyncIterator[Coroutine[None, None, None]]:
    """Copies the topic into `file`, then yields the endless job that keeps it current."""
    async with connection.consumer(topic, fetch_max_wait_ms=2000) as consumer:
        await _save([record async for page in read_to_end(consumer) for record in page], file)
        yield _follow(consumer, file)


async def _follow(consumer: AIOKafkaConsumer, file: Path) -> None:
    async for first in consumer:
        records = [first]
        # Each save makes the worker reopen its KB, so edits that arrive together are saved once.
        while fetched := await fetch(consumer, timeout_ms=100):
            records += fetched
            if records[-1].timestamp > first.timestamp + 2000:
                break
        await _save(records, file)


async def _save(records: list[ConsumerRecord], file: Path) -> None:
    if edits := _decoded(records):
        await asyncio.to_thread(save_edits, file, edits)


def _decoded(records: list[ConsumerRecord]) -> list[Edit]:
    edits = []
    for record in records:
        try:
            edits += [decode_edit(record.value)] if record.value else []
        except StreamlinkError as error:
            fields = {"topic": record.topic, "offset": record.offset, "reason": str(error)}
            _log.error("A KB edit was left out", extra={"fields": fields})
    return edits
