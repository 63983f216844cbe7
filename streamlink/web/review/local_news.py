"""Does for a state folder what a group's workers and its sink do."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from typing import Any, cast

import msgspec
from sqlalchemy import Row, select

from streamlink.database import bulk, tables
from streamlink.database.columns import stored_id
from streamlink.database.sink import Sink
from streamlink.editing.places import Clusters, StateFolder
from streamlink.linking.linker import Linker
from streamlink.memory.memory import Memory
from streamlink.stream.relink import Relinked
from streamlink.values.article import Article
from streamlink.values.records import LinkedArticle
from streamlink.values.revision import Revision

_AT_ONCE = 500  # articles


@dataclass(frozen=True)
class LocalNews(StateFolder):
    """A state folder whose articles and clusters are kept in a database.

    The folder is open only during a call, so `link --state` can use it in between.
    """

    sink: Sink
    open_linker: Callable[..., Linker]
    stored: Clusters = field(default_factory=dict)  # the cluster records that the sink was given

    def link(self, articles: Sequence[Article]) -> None:
        """Links new articles, and stores them."""
        with self._linker() as linker:
            self.store(linker.link_many(articles))

    def store(self, records: Sequence[LinkedArticle]) -> None:
        self.sink.load(records)

    def relink(
        self, *, articles: Collection[str] | None = None, naming: Collection[str] | None = None
    ) -> Relinked:
        """Links articles again from the text that the database has."""
        ids = [*map(stored_id, articles or ()), *self._naming(naming or ())]
        waiting, sent = iter(ids), 0
        with self._linker() as linker:
            while some := list(islice(waiting, _AT_ONCE)):
                with self.sink.database.reading() as connection:
                    rows = bulk.read(connection, tables.articles, some)
                sent += self._link_again(linker, [row for row in rows if row.text is not None])
        return Relinked(sent, len(ids) - sent)

    def store_clusters(self) -> None:
        with self._memory() as memory:
            self._store_clusters(memory)

    def _link_again(self, linker: Linker, rows: list[Row]) -> int:
        rows.sort(key=lambda row: row.time)
        outcomes = linker.link_batch(list(map(_as_input, rows)))
        records = []
        for row, outcome in zip(rows, outcomes, strict=True):
            if (record := outcome.record) and outcome.is_public:
                # The memory has moved on, and may not know the article's place among the others.
                records.append(cast(LinkedArticle, record | _place(row)))
        self.store(records)
        return len(records)

    def _naming(self, ids: Collection[str]) -> Sequence[str]:
        named = tables.article_entities.c
        query = select(named.article_id).distinct().where(named.entity_id.in_(ids))
        with self.sink.database.reading() as connection:
            return connection.scalars(query).all()

    @contextmanager
    def _linker(self) -> Iterator[Linker]:
        with self._memory() as memory, self.open_linker(memory=memory, include_text=True) as linker:
            linker.follow_kb()
            yield linker
            self._store_clusters(memory)

    def _store_clusters(self, memory: Memory) -> None:
        now = {record["id"]: record for record in memory.clusters()}
        self.sink.load(record for key, record in now.items() if self.stored.get(key) != record)
        for key in self.stored.keys() - now.keys():
            del self.stored[key]
        self.stored.update(now)


def _place(row: Row) -> Any:
    return {"story": row.story} | ({"duplicate_of": row.duplicate_of} if row.duplicate_of else {})


def _as_input(row: Row) -> Article:
    return Article(
        id=row.id,
        title=row.title or "",
        text=row.text,
        revision=Revision.from_label(row.revision),
        published=row.published,
        time=row.published and datetime.fromisoformat(row.published).timestamp(),
        url=row.url,
        meta=row.meta and msgspec.json.decode(row.meta),
        kept=msgspec.json.decode(row.kept or "{}"),
    )
