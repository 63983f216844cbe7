"""All that is known of one entity or NIL cluster."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import Connection, func, select

from streamlink.database import answers, bulk, tables
from streamlink.database.columns import UNDATED, as_time
from streamlink.database.queries import articles, stories
from streamlink.database.queries.scope import IDENTITY, Period, Scope
from streamlink.text.english.sentences import sentence_around

RELATED_OVER = 1000  # articles; a table of all pairs would cost more than linking them does
_RELATED, _STORIES, _STORIES_OVER, _SENTENCES = 20, 10, 200, 10
_LEAST_SALIENCE = 0.3  # below it, an article only mentions the entity
_article, _naming = tables.articles.c, tables.article_entities.c


def details(connection: Connection, entity: str, period: Period) -> answers.EntityDetails | None:
    if (row := connection.execute(select(tables.entities).filter_by(id=entity)).first()) is None:
        return None
    scope = Scope(entity, None, period)
    related = articles.most_named(connection, scope, RELATED_OVER, _RELATED + 1)
    its_times = _naming.entity_id == entity, _naming.time > UNDATED
    return answers.EntityDetails(
        **{column.name: getattr(row, column.name) for column in IDENTITY},
        articles=row.articles,
        mentions=row.mentions,
        qid=row.qid,
        url=row.url,
        ids=row.ids or [],
        attributes=row.attributes or {},
        aliases=row.aliases or [],
        clustered=bool(connection.scalar(select(tables.clusters.c.name).filter_by(id=entity))),
        first=connection.scalar(select(func.min(_naming.time)).where(*its_times)),
        last=connection.scalar(select(func.max(_naming.time)).where(*its_times)),
        timeline=timelines(connection, [entity], period)[entity],
        related=[each for each in related if each.id != entity][:_RELATED],
        related_over=related[0].articles if related else 0,  # none has more than the entity itself
        stories=_stories(connection, scope),
        sentences=_sentences(connection, scope),
    )


def timelines(
    connection: Connection, entities: Collection[str], period: Period
) -> dict[str, list[answers.DayCount]]:
    """Of the whole days that the period touches."""
    day, counts = tables.days.c.day, tables.entity_days.c
    days = select(day).where(day > UNDATED[:10])
    if period.since:
        days = days.where(day >= as_time(period.since)[:10])
    if period.until:
        days = days.where(day <= as_time(period.until - timedelta(seconds=1))[:10])
    query = select(*counts["entity_id", "day", "articles", "mentions"]).order_by(counts.day)
    query = query.where(
        bulk.among_results(connection, counts.day, days),
        bulk.among(connection, counts.entity_id, entities),
    )
    found = defaultdict(list)
    for entity, *count in connection.execute(query):
        found[entity].append(answers.DayCount(*count))
    return found


def _stories(connection: Connection, scope: Scope) -> list[answers.StorySummary]:
    """The latest first, but those that only mention it after the others, and lone articles last."""
    newest, story = scope.newest(_STORIES_OVER).subquery(), tables.stories.c
    query = select(_article.story).join_from(newest, tables.articles, _article.id == newest.c.id)
    is_lone = select(story.articles == 1).where(story.id == _article.story).scalar_subquery()
    is_passing = select(_naming.salience < _LEAST_SALIENCE).where(
        _naming.article_id == _article.id, _naming.entity_id == scope.entity
    )
    order = is_lone, is_passing.scalar_subquery(), newest.c.time.desc(), newest.c.id.desc()
    found = connection.scalars(query.order_by(*order))
    return stories.summaries(connection, list(dict.fromkeys(filter(None, found)))[:_STORIES])


def _sentences(connection: Connection, scope: Scope) -> list[answers.Sentence]:
    """Each article's first mention in its text, or else in its title."""
    ids = [row.id for row in connection.execute(scope.newest(_SENTENCES))]
    mention = tables.mentions.c
    query = select(*mention["article_id", "field", "start_offset", "end_offset"]).where(
        bulk.among(connection, mention.article_id, ids), mention.entity_id == scope.entity
    )
    found = connection.execute(query.order_by(mention.field.desc(), mention.number.desc()))
    first = {article: place for article, *place in found}
    texts = select(*_article["id", "title", "published", "url", "text"])
    texts = texts.where(bulk.among(connection, _article.id, first))
    sentences = []
    for row in connection.execute(texts.order_by(_article.time.desc(), _article.id.desc())):
        field, start, end = first[row.id]
        if text := getattr(row, field):
            opens, closes = sentence_around(text, start, end)
            shown = text[opens:closes], start - opens, end - opens
            sentences.append(answers.Sentence(row.id, row.title, row.published, row.url, *shown))
    return sentences
