"""The entities whose share of the latest news most exceeds their own past."""

import heapq
import math
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace
from sqlalchemy import Connection, Select, exists, func, select

from streamlink.database import answers, bulk, tables
from streamlink.database.columns import UNDATED, as_time
from streamlink.database.queries.articles import entity_summaries
from streamlink.database.queries.entities import timelines
from streamlink.database.queries.scope import Period, dated
from streamlink.values.decisions import NIL_PREFIX

PAST_DAYS = 28
_EXPECTED_OF_NEW = 0.5  # articles in a window, for a name that has no past
_FEWEST_ARTICLES = 2
_FEWEST_WITHOUT_RECORD = 3  # boilerplate keeps one id for two articles at most
_WEIGHED_AT_ONCE = 60
_ARTICLES_PER_STEP = 5000
_MOST_OF_FEED = 0.8  # a window with a larger share of all articles leaves too little past
_FEWEST_TO_DIVIDE, _LARGEST_THIRD = 30, 1000  # articles


class _Burst(NamedTuple):
    score: float
    id: str
    articles: int
    expected: float


class _Window(NamedTuple):
    """The latest news."""

    since: str  # a day or a time
    size: int  # in articles
    counts: Select  # of `entity_id` and its `articles`, which are at least _FEWEST_ARTICLES
    month: list[str]  # the days before it


def bursts(connection: Connection, days: int, limit: int, now: datetime) -> answers.Trending:
    if (as_of := _newest(connection, now)) is None:
        return answers.Trending(None, None, [])
    last = date.fromisoformat(as_of[:10])
    volume = {row.day: row.articles for row in connection.execute(select(tables.days))}
    total = sum(volume.values())
    window = _last_days(volume, _earlier(last, days), last)
    if window.size > _MOST_OF_FEED * total:
        window = _newest_third(connection, window, as_of) or window
    # What an entity's count in each past is to be multiplied by, at an unchanged share of the news.
    of_all = window.size / (total - window.size or 1)
    of_month = window.size / (sum(volume[day] for day in window.month) or 1)
    recent, entity = window.counts.subquery(), tables.entities.c
    query = select(entity.id, recent.c.articles, entity.articles)
    query = query.join_from(recent, tables.entities, entity.id == recent.c.entity_id)
    waiting = sorted(
        _burst(each, articles, (in_all - articles) * of_all)
        for each, articles, in_all in connection.execute(query)
    )
    # The last month can only lower a score, so it is read for few but the best.
    best: list[_Burst] = []
    while waiting and waiting[-1].score > (best[-1].score if len(best) == limit else 0):
        waiting, batch = waiting[:-_WEIGHED_AT_ONCE], waiting[-_WEIGHED_AT_ONCE:]
        weighed = _weighed(connection, batch, window.month, of_month)
        best = heapq.nlargest(limit, [*best, *(each for each in weighed if each.score)])
    shown = Period(_midnight(_earlier(last, PAST_DAYS - 1)))
    return answers.Trending(
        dated(as_of), dated(as_of) and window.since, _described(connection, best, shown)
    )


def last_week(connection: Connection, period: Period, now: datetime) -> Period:
    """The period, from a week before its end or before the newest article."""
    newest = dated(_newest(connection, min(now, period.until or now)))
    if newest is None:
        return period
    return period._replace(since=_midnight(_earlier(date.fromisoformat(newest[:10]), 7)))


def _newest(connection: Connection, now: datetime) -> str | None:
    """A date that has not come yet is taken for a mistake, unless the feed has no other."""
    column = tables.articles.c.time
    newest = select(func.max(column))
    so_far = newest.where(column > UNDATED, column <= as_time(now + timedelta(days=1)))
    return connection.scalar(so_far) or connection.scalar(newest)


def _earlier(day: date, days: int) -> date:
    return date.fromordinal(max(1, day.toordinal() - days))


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def _last_days(volume: dict[str, int], first: date, last: date) -> _Window:
    """`volume` has each day's articles."""
    days = [day for day in volume if str(first) <= day <= str(last)]
    month = [day for day in volume if str(_earlier(first, PAST_DAYS)) <= day < str(first)]
    size, counts = sum(volume[day] for day in days), tables.entity_days.c
    conditions = [counts.day.in_(days)]
    if fewer := size // _ARTICLES_PER_STEP:  # most of a busy feed's names are too rare to trend
        named = select(counts.entity_id).where(*conditions, counts.articles > fewer)
        conditions.append(counts.entity_id.in_(named.correlate(None)))
    query = _frequent(counts.entity_id, func.sum(counts.articles)).where(*conditions)
    return _Window(str(first), size, query, month)


def _newest_third(connection: Connection, days: _Window, as_of: str) -> _Window | None:
    """For a feed that has hardly any past before `days`, or its commonest names would trend.

    None if the articles are too few to divide, or too many of them share one time.
    """
    if days.size < _FEWEST_TO_DIVIDE:
        return None
    article, naming = tables.articles.c, tables.article_entities.c
    third = min(days.size // 3, _LARGEST_THIRD)
    newest = select(article.time).where(article.time <= as_of).order_by(article.time.desc())
    times = connection.scalars(newest.limit(2 * third + 1)).all()
    if (since := times[third - 1]) == times[-1]:
        return None
    ids = select(article.id).where(article.time >= since, article.time <= as_of)
    query = _frequent(naming.entity_id, func.count())
    query = query.where(bulk.among_results(connection, naming.article_id, ids))
    return _Window(since, sum(each >= since for each in times), query, [])


def _frequent(entity: Any, articles: Any) -> Select:
    query = select(entity, articles.label("articles")).group_by(entity)
    return query.having(articles >= _FEWEST_ARTICLES)


def _burst(entity: str, articles: int, expected: float) -> _Burst:
    """Scored by the Poisson log-likelihood ratio."""
    rate = _EXPECTED_OF_NEW + expected
    score = articles * math.log(articles / rate) - articles + rate if articles > rate else 0.0
    return _Burst(score, entity, articles, expected)


def _weighed(
    connection: Connection, batch: list[_Burst], month: list[str], of_month: float
) -> list[_Burst]:
    """Expects the higher of the two pasts, and counts a NIL id only as far as its cluster does."""
    ids, counts, cluster = [each.id for each in batch], tables.entity_days.c, tables.clusters.c
    query = select(counts.entity_id, func.sum(counts.articles)).group_by(counts.entity_id)
    query = query.where(counts.day.in_(month), bulk.among(connection, counts.entity_id, ids))
    lately = dict(connection.execute(query).all())
    clustered = {row.id: row.articles for row in bulk.read(connection, tables.clusters, ids)}
    has_clusters = connection.scalar(select(exists().where(cluster.name.is_not(None))))
    weighed = []
    for _, entity, articles, expected in batch:
        counted = articles
        if entity.startswith(NIL_PREFIX):
            unclustered = 0 if has_clusters or articles < _FEWEST_WITHOUT_RECORD else articles
            counted = min(articles, clustered.get(entity, unclustered))
        if counted >= _FEWEST_ARTICLES:
            burst = _burst(entity, counted, max(expected, lately.get(entity, 0) * of_month))
            weighed.append(burst._replace(articles=articles))
    return weighed


def _described(
    connection: Connection, best: list[_Burst], period: Period
) -> list[answers.TrendingEntity]:
    ids = [each.id for each in best]
    known, days = entity_summaries(connection, ids), timelines(connection, ids, period)
    return [
        answers.TrendingEntity(
            **asdict(replace(known[entity], articles=articles)),
            expected=round(expected, 2),
            score=round(score, 2),
            timeline=days[entity],
        )
        for score, entity, articles, expected in best
    ]
