"""Stories, and what their articles are about."""

from collections.abc import Collection
from typing import Literal

from msgspec.structs import replace
from sqlalchemy import Connection, func, select

from streamlink.database import answers, bulk, tables
from streamlink.database.queries import articles
from streamlink.database.queries.scope import Period, Scope, cursor_after, dated, descending

Sort = Literal["latest", "size"]

_LISTED, _LISTED_OVER = 6, 20  # entities of a story in a list, and the articles that choose them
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
    entities = _entities_of(connection, ids)
    return [
        answers.StorySummary(id, title, size, dated(first), dated(last), entities[id])
        for id, title, size, first, last in (rows[each] for each in ids)
    ]


def _entities_of(
    connection: Connection, ids: Collection[str]
) -> dict[str, list[answers.EntitySummary]]:
    """Each story's most named, in one statement for all."""
    naming = tables.article_entities.c
    newest = select(_article.id).where(_article.story == _story.id).correlate(tables.stories)
    newest = newest.order_by(_article.time.desc(), _article.id.desc()).limit(_LISTED_OVER)
    query = (
        select(_story.id, naming.entity_id, func.count())
        .join_from(
            tables.stories,
            tables.article_entities,
            bulk.among_results(connection, naming.article_id, newest),
        )
        .where(bulk.among(connection, _story.id, ids))
        .group_by(_story.id, naming.entity_id)
        .order_by(*articles.MOST_NAMED_FIRST)
    )
    counts: dict[str, dict[str, int]] = {story: {} for story in ids}
    for story, entity, count in connection.execute(query).all():
        if len(counts[story]) < _LISTED:
            counts[story][entity] = count
    known = articles.entity_summaries(connection, set().union(*counts.values()))
    return {
        story: [replace(known[entity], articles=count) for entity, count in its.items()]
        for story, its in counts.items()
    }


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
