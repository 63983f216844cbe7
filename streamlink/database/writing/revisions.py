"""Keeps each article's revisions, and its newest record as it came."""

from collections.abc import Collection, Sequence

import msgspec
from sqlalchemy import Connection

from streamlink.database import bulk, tables
from streamlink.database.columns import UNDATED, as_time_of_epoch
from streamlink.database.writing.decoding import Article, ArticleUpdate, decode_article
from streamlink.stream.subscription.revisions import Seen, after_record
from streamlink.text.zstd import zstd

Dated = tuple[Article, str]  # with its `time`

_decode_seen = msgspec.msgpack.Decoder(Seen).decode


def keep_newest(
    connection: Connection, updates: Sequence[ArticleUpdate]
) -> tuple[dict[str, Dated], set[str]]:
    """Returns the articles that are new or changed, and the ids whose present rows must go."""
    rows = bulk.read(connection, tables.records, {update.id for update in updates})
    before = {article: _decode_seen(seen) for article, seen, _ in rows}
    stored = {article: record for article, _, record in rows}
    now, newest = before.copy(), {}
    for update in updates:
        seen, is_new = after_record(now.get(update.id), update.result)
        if seen is not None:
            now[update.id] = seen
        if is_new:
            newest[update.id] = update
    outdated = {article for article in newest if stored.get(article)}
    packer = zstd.ZstdCompressor(1)
    for article, update in newest.items():
        stored[article] = update.json and packer.compress(update.json, packer.FLUSH_FRAME)
    changed = [
        (article, msgspec.msgpack.encode(seen), stored[article])
        for article, seen in now.items()
        if article in newest or seen != before[article]
    ]
    bulk.delete(connection, tables.records, [row[0] for row in changed if row[0] in before])
    bulk.insert(connection, tables.records, changed)
    standing = [update.article for update in newest.values() if update.article]
    return {article.id: _dated(article, now[article.id]) for article in standing}, outdated


def stored_articles(connection: Connection, ids: Collection[str]) -> dict[str, Dated]:
    return {
        article: _dated(decode_article(zstd.decompress(record)), _decode_seen(seen))
        for article, seen, record in bulk.read(connection, tables.records, ids)
        if record
    }


def withdrawn(connection: Connection, ids: Collection[str]) -> set[str]:
    rows = bulk.read(connection, tables.records, ids)
    return {article for article, _, record in rows if not record}


def _dated(article: Article, seen: Seen) -> Dated:
    """An article without a date is as old as its record in the input topic."""
    place = seen[1].revision.place
    return article, article.published or (as_time_of_epoch(place.timestamp) if place else UNDATED)
