"""The entities whose share of the latest news most exceeds their own past."""

import heapq
import math
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace
from sqlalchemy import Connection, func, select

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


class _Burst(NamedTuple):
    score: float
    id: str
    articles: int
    expected: float


def bursts(connection: Connection, days: int, limit: int, now: datetime) -> answers.Trending:
    """The window is the calendar days that the `days` times 24 hours before the newest touch."""
    if (as_of := _newest(connection, now)) is None:
        return answers.Trending(None, None, [])
    last = date.fromisoformat(as_of[:10])
    first = _earlier(last, days)
    start = _earlier(first, PAST_DAYS)
    volume = {row.day: row.articles for row in connection.execute(select(tables.days))}
    window = [day for day in volume if str(first) <= day <= str(last)]
    month = [day for day in volume if str(start) <= day < str(first)]
    in_window = sum(volume[day] for day in window)
    # What an entity's count in each past is to be multiplied by, at an unchanged share of the news.
    of_all = in_window / (sum(volume.values()) - in_window or 1)
    of_month = in_window / (sum(volume[day] for day in month) or 1)
    waiting = sorted(
        _burst(entity, articles, (total - articles) * of_all)
        for entity, articles, total in _in_window(connection, window, in_window)
    )
    # The last month can only lower a score, so it is read for few but the best.
    best: list[_Burst] = []
    while waiting and waiting[-1].score > (best[-1].score if len(best) == limit else 0):
        waiting, batch = waiting[:-_WEIGHED_AT_ONCE], waiting[-_WEIGHED_AT_ONCE:]
        weighed = _weighed(connection, batch, month, of_month)
        best = heapq.nlargest(limit, [*best, *(each for each in weighed if each.score)])
    shown = Period(_midnight(_earlier(last, PAST_DAYS - 1)))
    return answers.Trending(
        dated(as_of), dated(as_of) and str(first), _described(connection, best, shown)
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


def _in_window(connection: Connection, window: list[str], size: int) -> Any:
    """Each entity's articles in the window and in all. `size` is the window's articles."""
    counts, entity = tables.entity_days.c, tables.entities.c
    conditions = [counts.day.in_(window)]
    if fewer := size // _ARTICLES_PER_STEP:  # most of a busy feed's names are too rare to trend
        named = select(counts.entity_id).where(*conditions, counts.articles > fewer)
        conditions.append(counts.entity_id.in_(named.correlate(None)))
    recent = (
        select(counts.entity_id, func.sum(counts.articles).label("articles"))
        .where(*conditions)
        .group_by(counts.entity_id)
        .having(func.sum(counts.articles) >= _FEWEST_ARTICLES)
        .subquery()
    )
    query = select(entity.id, recent.c.articles, entity.articles)
    return connection.execute(
        query.join_from(recent, tables.entities, entity.id == recent.c.entity_id)
    )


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
    has_clusters = connection.scalar(select(func.min(cluster.id))) is not None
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
