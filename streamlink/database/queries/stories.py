"""Stories, and what their articles are about."""

from collections.abc import Collection
from typing import Literal

from sqlalchemy import Connection, Row, select

from streamlink.database import answers, bulk, tables
from streamlink.database.queries import articles
from streamlink.database.queries.scope import Period, Scope, cursor_after, dated, descending

Sort = Literal["latest", "size"]

_story, _article = tables.stories.c, tables.articles.c
_TITLE = (
    select(_article.title)
    .where(_article.story == _story.id)
    .order_by(_article.time, _article.id)
    .limit(1)
    .scalar_subquery()
)
_STORIES = select(_story.id, _TITLE.label("title"), *_story["articles", "first", "last"])


def page(
    connection: Connection,
    period: Period,
    min_articles: int,
    sort: Sort,
    limit: int,
    cursor: str | None,
) -> answers.StoryPage:
    rank = _story.last if sort == "latest" else _story.articles
    query = select(rank, _story.id).where(
        _story.articles >= min_articles, *period.holds(_story.last)
    )
    found = connection.execute(descending(query, rank, _story.id, cursor).limit(limit + 1)).all()
    return answers.StoryPage(
        summaries(connection, [row.id for row in found[:limit]]),
        cursor_after(*found[limit - 1]) if len(found) > limit else None,
    )


def summaries(connection: Connection, ids: Collection[str]) -> list[answers.StorySummary]:
    query = _STORIES.where(bulk.among(connection, _story.id, ids))
    rows = {row.id: row for row in connection.execute(query)}
    return [_summary(connection, rows[each]) for each in ids]


def _summary(connection: Connection, row: Row) -> answers.StorySummary:
    entities = articles.most_named(connection, Scope(story=row.id), over=20, limit=6)
    times = dated(row.first), dated(row.last)
    return answers.StorySummary(row.id, row.title, row.articles, *times, entities)


def details(connection: Connection, story: str) -> answers.StoryDetails | None:
    if (row := connection.execute(_STORIES.where(_story.id == story)).first()) is None:
        return None
    scope = Scope(story=story)
    newest = articles.page(connection, scope, limit=50)
    entities = articles.most_named(connection, scope, over=1000, limit=30)
    times = dated(row.first), dated(row.last)
    return answers.StoryDetails(
        story, row.title, *times, row.articles, newest.articles, newest.next, entities
    )
