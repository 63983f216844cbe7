"""Stores batches of records, each whole or not at all."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection

from streamlink.database import bulk, tables
from streamlink.database.columns import as_key
from streamlink.database.connection import Database, patiently
from streamlink.database.erasure import Eraser
from streamlink.database.migrations import upgrade, version
from streamlink.database.writing.articles import Articles
from streamlink.database.writing.clusters import Clusters
from streamlink.database.writing.decoding import (
    ArticleUpdate,
    ClusterUpdate,
    Update,
    update_of,
)
from streamlink.database.writing.entities import Entities
from streamlink.database.writing.revisions import keep_newest, stored_articles, withdrawn
from streamlink.database.writing.unversioned import order_marker

_REWRITTEN_AT_ONCE = 1000


class Position(NamedTuple):
    """The last record of a partition that is stored."""

    offset: int
    timestamp: int


Positions = dict[tuple[str, int], Position]  # by topic and partition


class Sink:
    """Creates or migrates the tables. Any number of sinks may write to one database.

    While the database is down, each call waits. It raises Unavailable only once `is_stopping`, or
    if the database does not answer within `patience` seconds at the start.
    """

    def __init__(
        self, database: Database, patience: float = 10, is_stopping: Callable[[], bool] = bool
    ) -> None:
        self.database, self.is_stopping = database, is_stopping
        self.changed = 0  # how many articles were stored, replaced or withdrawn
        self._eraser = Eraser(database)
        deadline = time.monotonic() + patience
        patiently(lambda: upgrade(database), lambda: is_stopping() or time.monotonic() > deadline)

    def load(self, records: Iterable[Mapping[str, Any]]) -> None:
        """Stores linked articles and cluster records. Raises ValueError if one is neither."""
        marked = order_marker()
        self.store([marked(update, 0) for record in records if (update := update_of(record))])

    def store(self, updates: Sequence[Update]) -> None:
        """For records that come from no topic."""
        self._write(updates, None)

    def positions(self, topics: Sequence[str]) -> Positions:
        def read() -> Positions:
            with self.database.reading() as connection:
                return _positions(connection, topics)

        return patiently(read, self.is_stopping)

    def store_from_topics(
        self, updates: Sequence[Update], topics: Sequence[str], start: Positions, end: Positions
    ) -> bool:
        """Stores nothing, and returns False, if another sink has moved on from `start`."""

        def advance(connection: Connection) -> bool:
            if _positions(connection, topics) != start:
                return False
            bulk.put(connection, tables.offsets, [(*key, *last) for key, last in end.items()])
            return True

        return self._write(updates, advance)

    def erase_old_text(self, *, at_once: bool = False) -> None:
        """Clears what is left of removed articles. Call it often, and `at_once` at the end."""
        patiently(lambda: self._eraser.erase(at_once=at_once), self.is_stopping)

    def _write(
        self, updates: Sequence[Update], advance: Callable[[Connection], bool] | None
    ) -> bool:
        """`advance` stores the offsets of records from topics, or says that they are stale."""

        def attempt() -> _Changes | None:
            with self.database.writing() as connection:
                version(self.database, connection)  # a newer release may have migrated it
                if advance and not advance(connection):
                    return None
                changes = _apply(connection, updates, has_tombstones=advance is not None)
                self._eraser.note_withdrawals(connection, changes.to_erase)
                return changes

        if changes := patiently(attempt, self.is_stopping):
            self.changed += changes.articles
            self._eraser.log_has_old_text |= changes.removes_text
        return changes is not None


class _Changes(NamedTuple):
    articles: int
    removes_text: bool
    to_erase: set[str]  # withdrawn articles of which the file may have a trace


def _apply(connection: Connection, updates: Sequence[Update], *, has_tombstones: bool) -> _Changes:
    clusters = Clusters(connection)
    entities = Entities(connection, clusters)
    articles = Articles(connection, clusters, entities)
    cluster_updates = [each for each in updates if isinstance(each, ClusterUpdate)]
    clusters.apply(cluster_updates)
    article_updates = [each for each in updates if isinstance(each, ArticleUpdate)]
    new, outdated, to_erase = keep_newest(connection, article_updates)
    articles.remove(outdated)
    affected = sorted(articles.naming(clusters.redirected))
    articles.add(new)
    for start in range(0, len(affected), _REWRITTEN_AT_ONCE):
        ids = affected[start : start + _REWRITTEN_AT_ONCE]
        articles.remove(ids)
        articles.add(stored_articles(connection, ids))
    articles.finish()
    entities.finish()
    if has_tombstones:  # a repeat, too, may come with a cluster's name and then its tombstone
        to_erase.update(each.id for each in article_updates if each.article is None)
    else:
        to_erase |= _drop_withdrawn(
            connection, clusters, {*entities.emptied(), *(u.id for u in cluster_updates)}
        )
    return _Changes(len(outdated.union(new)), bool(outdated or clusters.unnamed), to_erase)


def _drop_withdrawn(connection: Connection, clusters: Clusters, ids: set[str]) -> set[str]:
    """A file has no tombstones to take back the name of a cluster whose articles were withdrawn.

    Returns those articles.
    """
    unnamed = ids - {row.id for row in bulk.read(connection, tables.entities, ids)}
    examples = {
        row.id: set(map(as_key, msgspec.json.decode(row.examples)))
        for row in map(clusters.named, unnamed)
        if row and row.examples
    }
    gone = withdrawn(connection, set().union(*examples.values()))
    dropped = {each: its for each, its in examples.items() if its and its <= gone}
    clusters.apply([ClusterUpdate(each, None) for each in dropped])
    return set().union(*dropped.values())


def _positions(connection: Connection, topics: Sequence[str]) -> Positions:
    rows = bulk.read(connection, tables.offsets, topics)
    return {(topic, partition): Position(*last) for topic, partition, *last in rows}
