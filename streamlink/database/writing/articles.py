"""Replaces articles' rows, and keeps the counts by day and by story equal to a recount."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import Connection, Table, func, select

from streamlink.database import bulk, tables
from streamlink.database.columns import as_key
from streamlink.database.writing.clusters import Clusters
from streamlink.database.writing.entities import Entities
from streamlink.database.writing.revisions import Dated
from streamlink.database.writing.rows import linked_ids, rows_of

_ARTICLE_TABLES = (tables.articles, tables.mentions, tables.article_entities, tables.old_ids)


class Articles:
    """One transaction's changes. `finish` writes the counts."""

    def __init__(self, connection: Connection, clusters: Clusters, entities: Entities) -> None:
        self._connection, self._clusters, self._entities = connection, clusters, entities
        self._days = defaultdict[str, int](int)
        self._entity_days = defaultdict[tuple[str, str], list[int]](lambda: [0, 0])
        self._stories: set[str] = set()

    def naming(self, ids: Collection[str]) -> set[str]:
        """The articles that have one of the ids, or had it before it changed."""
        found: set[str] = set()
        for column in (tables.article_entities.c.entity_id, tables.old_ids.c.old_id) if ids else ():
            query = select(column.table.c.article_id)
            query = query.where(bulk.among(self._connection, column, ids))
            found.update(self._connection.scalars(query))
        return found

    def remove(self, ids: Collection[str]) -> None:
        if not ids:
            return
        connection, article = self._connection, tables.articles.c
        query = select(article.time, article.story).where(bulk.among(connection, article.id, ids))
        for time, story in connection.execute(query):
            self._count_article(time, story, -1)
        for row in bulk.read(connection, tables.article_entities, ids):
            counts = self._entity_days[row.time[:10], row.entity_id]
            counts[0] -= 1
            counts[1] -= row.mentions
        self._entities.forget_sources(ids)
        for table in _ARTICLE_TABLES:
            bulk.delete(connection, table, ids)

    def add(self, articles: Mapping[str, Dated]) -> None:
        linked = [linked_ids(article) for article, _ in articles.values()]
        self._clusters.load(map(as_key, set().union(*linked)))
        new: dict[Table, list[tuple[Any, ...]]] = {table: [] for table in _ARTICLE_TABLES}
        naming = new[tables.article_entities]
        for (article, time), entities in zip(articles.values(), linked, strict=True):
            rows, day = rows_of(article, entities, self._clusters), time[:10]
            story = as_key(article.story) if article.story else None
            original = as_key(article.duplicate_of) if article.duplicate_of else None
            head = article.id, article.revision, article.published, time, story, original
            passed_on = bulk.as_json(article.meta), bulk.as_json(article.kept)
            new[tables.articles].append(
                (*head, article.url, article.title, article.text, *passed_on)
            )
            new[tables.mentions] += rows.mentions
            new[tables.old_ids] += [(article.id, old) for old in rows.old_ids]
            self._count_article(time, story, 1)
            for named in rows.named.values():
                naming.append(
                    (article.id, named.id, time, named.mentions, named.salience, named.precedence)
                )
                counts = self._entity_days[day, named.id]
                counts[0] += 1
                counts[1] += named.mentions
                self._entities.offer(named, time, article.id)
        for table, table_rows in new.items():
            bulk.insert(self._connection, table, table_rows)

    def finish(self) -> None:
        self._add_counts(tables.days, [(day, n) for day, n in self._days.items() if n])
        changes: bulk.Rows = [
            (*key, *counts) for key, counts in self._entity_days.items() if any(counts)
        ]
        self._add_counts(tables.entity_days, changes)
        for _, entity, articles, mentions in changes:
            self._entities.count(entity, articles, mentions)
        self._recount_stories()

    def _count_article(self, time: str, story: str | None, change: int) -> None:
        self._days[time[:10]] += change
        if story is not None:
            self._stories.add(story)

    def _add_counts(self, table: Table, changes: bulk.Rows) -> None:
        """The first number after the key is of articles. A row that has none left is deleted."""
        bulk.add(self._connection, table, changes)
        width = len(table.primary_key)
        lowered = [row[:width] for row in changes if row[width] < 0]
        bulk.delete_rows(self._connection, table, lowered, "articles = 0")

    def _recount_stories(self) -> None:
        if not self._stories:
            return
        connection, article = self._connection, tables.articles.c
        bulk.delete(connection, tables.stories, self._stories)
        counts = select(article.story, func.count(), func.min(article.time), func.max(article.time))
        counts = counts.where(bulk.among(connection, article.story, self._stories))
        insertion = tables.stories.insert()
        connection.execute(insertion.from_select(tables.stories.c.keys(), counts.group_by("story")))
