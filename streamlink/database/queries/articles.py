"""Articles, and the entities that they name."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection, func, select

from streamlink.database import answers, bulk, tables
from streamlink.database.queries.scope import IDENTITY, Scope, cursor_after

_LEAD_LENGTH = 300
_ENTITIES_IN_A_LIST = 8
_article, _naming = tables.articles.c, tables.article_entities.c
MOST_NAMED_FIRST = func.count().desc(), func.sum(_naming.salience).desc(), _naming.entity_id
_SUMMARY = (
    *_article["id", "published", "title"],
    func.substr(_article.text, 1, _LEAD_LENGTH).label("lead"),
    *_article["url", "story", "duplicate_of"],
)


def page(
    connection: Connection, scope: Scope, limit: int, cursor: str | None = None
) -> answers.ArticlePage:
    found = connection.execute(scope.newest(limit + 1, cursor)).all()
    ids = [row.id for row in found[:limit]]
    query = select(*_SUMMARY).where(bulk.among(connection, _article.id, ids))
    rows, named = {row.id: row for row in connection.execute(query)}, _named_in(connection, ids)
    return answers.ArticlePage(
        [
            answers.ArticleSummary(
                **rows[each]._asdict(), entities=named[each][:_ENTITIES_IN_A_LIST]
            )
            for each in ids
        ],
        cursor_after(*found[limit - 1]) if len(found) > limit else None,
    )


def details(connection: Connection, article: str) -> answers.ArticleDetails | None:
    query = select(*_SUMMARY, *_article["revision", "text", "meta"]).where(_article.id == article)
    if (row := connection.execute(query).first()) is None:
        return None
    mention = tables.mentions.c
    shown = mention[
        "field", "start_offset", "end_offset", "text", "type", "confidence", "entity_id"
    ]
    query = select(*shown).where(mention.article_id == article).order_by(mention.number)
    mentions = [answers.StoredMention(*each) for each in connection.execute(query)]
    named = _named_in(connection, [article])[article]
    return answers.ArticleDetails(**row._asdict(), entities=named, mentions=mentions)


def most_named(
    connection: Connection, scope: Scope, over: int, limit: int
) -> list[answers.EntitySummary]:
    """The entities with the most among the scope's newest `over` articles."""
    newest = select(scope.newest(over).subquery().c.id)
    query = select(_naming.entity_id, func.count()).group_by(_naming.entity_id)
    query = query.where(bulk.among_results(connection, _naming.article_id, newest))
    counts = dict(connection.execute(query.order_by(*MOST_NAMED_FIRST).limit(limit)).all())
    known = entity_summaries(connection, counts)
    return [replace(known[entity], articles=count) for entity, count in counts.items()]


def entity_summaries(
    connection: Connection, ids: Iterable[str]
) -> dict[str, answers.EntitySummary]:
    """With their articles in the whole database."""
    entity = tables.entities.c
    query = select(*IDENTITY, entity.articles).where(bulk.among(connection, entity.id, ids))
    rows: Sequence[Any] = connection.execute(query).all()
    return {row[0]: answers.EntitySummary(*row) for row in rows}


def _named_in(connection: Connection, ids: Sequence[str]) -> dict[str, list[answers.NamedEntity]]:
    query = (
        select(_naming.article_id, *IDENTITY, _naming.mentions, _naming.salience)
        .join_from(
            tables.article_entities, tables.entities, tables.entities.c.id == _naming.entity_id
        )
        .where(bulk.among(connection, _naming.article_id, ids))
        .order_by(_naming.salience.desc(), _naming.entity_id)
    )
    named = defaultdict(list)
    for article, *entity in connection.execute(query):
        named[article].append(answers.NamedEntity(*entity))
    return named
