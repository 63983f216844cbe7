"""Keeps each article's revisions, and its newest record as it came."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection

from streamlink.database import bulk, tables
from streamlink.database.columns import UNDATED, as_time_of_epoch
from streamlink.database.writing.decoding import Article, ArticleUpdate, decode_article
from streamlink.database.writing.unversioned import after_update
from streamlink.stream.subscription.revisions import Seen
from streamlink.text.zstd import zstd

Dated = tuple[Article, str]  # with its `time`

_decode_seen = msgspec.msgpack.Decoder(Seen).decode


class Newest(NamedTuple):
    articles: dict[str, Dated]  # that are new or changed
    outdated: set[str]  # the ids whose present rows must go
    withdrawn: set[str]  # by a record that is no repeat, even if a later one brings them back


def keep_newest(connection: Connection, updates: Sequence[ArticleUpdate]) -> Newest:
    rows = bulk.read(connection, tables.records, {update.id for update in updates})
    before = {article: _decode_seen(seen) for article, seen, _ in rows}
    stored = {article: record for article, _, record in rows}
    now, newest, taken_back = before.copy(), {}, set()
    for update in updates:
        seen, is_new = after_update(now.get(update.id), update)
        if seen is not None:
            now[update.id] = seen
        if is_new:
            newest[update.id] = update
            if update.article is None:
                taken_back.add(update.id)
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
    return Newest({each.id: _dated(each, now[each.id]) for each in standing}, outdated, taken_back)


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
