"""Keeps a row for each entity that some article names, and the keys by which it is found.

One article describes it: the newest of those with the highest precedence. So the row does not
depend on the order of arrival, and keeps nothing that only a withdrawn article said.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, Table, select

from streamlink.database import bulk, tables
from streamlink.database.columns import as_key
from streamlink.database.search_keys import search_keys, tier_of
from streamlink.database.writing.clusters import Clusters
from streamlink.database.writing.decoding import Link
from streamlink.database.writing.revisions import stored_articles
from streamlink.database.writing.rows import Named, linked_ids, rows_of

Source = tuple[int, str, str]  # an article's precedence, time and id


class EntityRow(NamedTuple):
    """A row of `entities`."""

    id: str
    articles: int
    mentions: int
    name: str
    type: str
    kind: str | None
    nil: bool
    qid: str | None
    url: str | None
    ids: str | None
    attributes: str | None
    aliases: str | None
    source: str


class Entities:
    """Gathers one transaction's changes. `finish` writes them, once the articles' rows are in."""

    def __init__(self, connection: Connection, clusters: Clusters) -> None:
        self._connection, self._clusters = connection, clusters
        self._counts = defaultdict[str, list[int]](lambda: [0, 0])
        self._offers: dict[str, tuple[Source, Named]] = {}
        self._removed: set[str] = set()

    def count(self, entity: str, articles: int, mentions: int) -> None:
        counts = self._counts[entity]
        counts[0] += articles
        counts[1] += mentions

    def offer(self, named: Named, time: str, article: str) -> None:
        source, best = (named.precedence, time, article), self._offers.get(named.id)
        if best is None or source > best[0]:
            self._offers[named.id] = source, named

    def forget_sources(self, articles: Collection[str]) -> None:
        self._removed.update(articles)

    def emptied(self) -> list[str]:
        """The entities that have lost articles."""
        return [entity for entity, (articles, _) in self._counts.items() if articles < 0]

    def finish(self) -> None:
        connection = self._connection
        touched = {*self._counts, *self._offers, *self._clusters.renamed}
        self._clusters.load(touched)
        before = {
            row[0]: EntityRow._make(row) for row in bulk.read(connection, tables.entities, touched)
        }
        after = {each: row for each in touched if (row := self._updated(each, before.get(each)))}
        bulk.put(connection, tables.entities, after.values())
        bulk.delete(connection, tables.entities, before.keys() - after.keys())
        changed = [
            each for each in touched if _found_by(before.get(each)) != _found_by(after.get(each))
        ]
        for table, keys in (tables.names, _names), (tables.entity_ids, _own_ids):
            old = {key for each in changed if each in before for key in keys(before[each])}
            new = {key for each in changed if each in after for key in keys(after[each])}
            self._replace(table, old, new)

    def _replace(self, table: Table, old: set[Any], new: set[Any]) -> None:
        bulk.delete_rows(self._connection, table, old - new)
        bulk.insert(self._connection, table, new - old)

    def _updated(self, entity: str, old: EntityRow | None) -> EntityRow | None:
        articles, mentions = self._counts.get(entity, (0, 0))
        if old is not None:
            articles, mentions = articles + old.articles, mentions + old.mentions
        if not articles:
            return None
        offer = self._offers.get(entity)
        if old is not None:
            precedence, time, article = old.source.split(" ", 2)
            if offer is None or offer[0] < (int(precedence), time, article):
                if article not in self._removed and entity not in self._clusters.unnamed:
                    return self._with_cluster(EntityRow(entity, articles, mentions, *old[3:]))
                offer = self._best_stored(entity, int(precedence))
        assert offer is not None
        return self._with_cluster(_described(*offer, articles, mentions))

    def _with_cluster(self, row: EntityRow) -> EntityRow:
        """A cluster's own record knows its name better than any one article."""
        if cluster := self._clusters.named(row.id):
            name, its_type = cluster.name or row.name, cluster.type or row.type
            return row._replace(name=name, type=its_type, aliases=cluster.aliases)
        return row

    def _best_stored(self, entity: str, highest: int) -> tuple[Source, Named]:
        """Asks for the highest precedence first, which spares a sort of all its articles."""
        row = tables.article_entities.c
        order = row.time.desc(), row.article_id.desc()
        query = select(row.precedence, row.time, row.article_id).where(row.entity_id == entity)
        first = self._connection.execute
        best = first(query.where(row.precedence == highest).order_by(*order).limit(1)).first()
        best = best or first(query.order_by(row.precedence.desc(), *order).limit(1)).one()
        article, _ = stored_articles(self._connection, [best.article_id])[best.article_id]
        linked = linked_ids(article)
        self._clusters.load(map(as_key, linked))
        return (best[0], best[1], best[2]), rows_of(article, linked, self._clusters).named[entity]


def _described(source: Source, named: Named, articles: int, mentions: int) -> EntityRow:
    entity, link = named.entity, named.link
    return EntityRow(
        named.id,
        articles,
        mentions,
        entity.name,
        entity.type,
        entity.kind,
        entity.nil,
        link.qid if isinstance(link, Link) else None,
        link.url if isinstance(link, Link) else None,
        bulk.as_json(entity.ids) if entity.ids else None,
        bulk.as_json(entity.attributes) if entity.attributes else None,
        None,
        "{} {} {}".format(*source),
    )


def _found_by(row: EntityRow | None) -> object:
    """All that its keys depend on."""
    return row and (tier_of(row.articles), row.name, row.aliases, row.attributes, row.ids, row.qid)


def _names(row: EntityRow) -> list[tuple[Any, ...]]:
    names = [row.name, *msgspec.json.decode(row.aliases)] if row.aliases else [row.name]
    if row.attributes and (ticker := msgspec.json.decode(row.attributes).get("ticker")):
        names.append(str(ticker))
    tier = tier_of(row.articles)
    return [(tier, key, row.id) for name in names for key in search_keys(name)]


def _own_ids(row: EntityRow) -> list[tuple[Any, ...]]:
    ids = [row.qid, *msgspec.json.decode(row.ids)] if row.ids else [row.qid]
    return [(as_key(each), row.id) for each in ids if each and each != row.id]
