"""Which articles a query is about, and where a page of them starts."""

import base64
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, Select, exists, literal, select, tuple_

from streamlink.database import tables
from streamlink.database.columns import UNDATED, as_text, as_time, stored_id
from streamlink.database.writing.clusters import Clusters

IDENTITY = tables.entities.c["id", "name", "type", "kind", "nil"]


class BadCursor(ValueError):
    """A cursor that no page of this list gave."""


class Period(NamedTuple):
    """From `since` up to `until`, which is left out. An undated article is in no period."""

    since: datetime | None = None
    until: datetime | None = None

    def holds(self, time: Any) -> list[ColumnElement[bool]]:
        if self == ALL_TIME:
            return []
        start = time >= as_time(self.since) if self.since else time > UNDATED
        return [start, time < as_time(self.until)] if self.until else [start]


ALL_TIME = Period()


class Scope(NamedTuple):
    """The articles that name an entity, belong to a story and lie in a period."""

    entity: str | None = None
    story: str | None = None
    period: Period = ALL_TIME

    def newest(self, limit: int, cursor: str | None = None) -> Select:
        """The `time` and `id` of each, from an index."""
        article, naming = tables.articles.c, tables.article_entities.alias().c
        if self.entity is not None and self.story is None:
            time, identifier = naming.time, naming.article_id
            conditions = [naming.entity_id == self.entity]
        else:
            time, identifier = article.time, article.id
            conditions = [] if self.story is None else [article.story == self.story]
            if self.entity is not None:
                names_it = naming.article_id == article.id, naming.entity_id == self.entity
                conditions.append(exists().where(*names_it))
        query = select(time, identifier.label("id")).where(*conditions, *self.period.holds(time))
        return descending(query, time, identifier, cursor).limit(limit)


def descending(query: Select, rank: Any, identifier: Any, cursor: str | None) -> Select:
    """Orders by a time or a count, and starts after the row that gave the cursor."""
    if cursor:
        value, last = _read_cursor(cursor, is_count=rank.name == "articles")
        query = query.where(tuple_(rank, identifier) < tuple_(literal(value, rank.type), last))
    return query.order_by(rank.desc(), identifier.desc())


def cursor_after(value: str | int, identifier: str) -> str:
    return base64.urlsafe_b64encode(msgspec.json.encode([value, identifier])).decode().rstrip("=")


def _read_cursor(cursor: str, *, is_count: bool) -> tuple[Any, Any]:
    try:
        data = base64.urlsafe_b64decode(cursor + "==")
        if is_count:
            count, last = msgspec.json.decode(data, type=tuple[int, str])
            return max(0, min(count, 2**31 - 1)), as_text(last)
        time, last = msgspec.json.decode(data, type=tuple[datetime, str])
        return as_time(time), as_text(last)
    except (ValueError, OverflowError):
        raise BadCursor("cursor must be the `next` of the page before.") from None


def current_id(connection: Connection, given: str) -> str:
    """Follows the changes of id, and then the user's own ids and QIDs."""
    identifier, clusters = stored_id(given), Clusters(connection)
    clusters.load([identifier])
    if outcome := clusters.outcome(identifier):
        identifier = outcome.id or identifier
    if connection.scalar(select(tables.entities.c.id).filter_by(id=identifier)):
        return identifier
    owners = select(tables.entity_ids.c.entity_id).filter_by(id=identifier)
    return connection.scalar(owners.order_by("entity_id").limit(1)) or identifier


def dated(time: str | None) -> str | None:
    return None if time == UNDATED else time
