"""Orders NIL clusters by how far their latest articles exceed their own past."""

import heapq
import math
import statistics
from bisect import bisect_left
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

from streamlink.memory.clusters.specificity import Specificity
from streamlink.values.records import NilCluster

_WINDOWS = (1, 3, 7)  # in days on which the feed had articles
_HALF_LIFE = 3  # days without an article that halve a burst
_EXPECTED_OF_NEW = 0.5  # articles in a window, for a name that has no past
_LATEST = 25  # clusters that tell the feed's date
_LEAD = timedelta(days=3)  # a date further ahead of theirs is taken for a mistake


def emerging(records: Iterable[NilCluster], now: datetime | None = None) -> list[NilCluster]:
    """The clusters that are not merged, strongest burst first.

    `now` defaults to the date that the feed has reached. Only days on which some cluster had an
    article count, so a weekend or an outage ages nothing. Clusters without a burst, as in a feed
    without dates, follow in the order of their size.
    """
    alive = [record for record in records if record["articles"] and not record["merged_into"]]
    today = _feed_date(alive) if now is None else now.astimezone(UTC).date().isoformat()
    known = {day for record in alive for day in _daily_articles(record)}
    known |= {first[:10] for record in alive if (first := record["first_seen"])}
    days = sorted({day for day in known if day < today} | {today})
    specificity = Specificity(alive)

    def strength(record: NilCluster) -> tuple[float, int, int]:
        burst = _burst(record, days)
        return burst and burst * specificity(record), record["articles"], record["revision"]

    return sorted(alive, key=strength, reverse=True)


def _burst(record: NilCluster, days: list[str]) -> float:
    """The Poisson log-likelihood ratio of the best recent window, against the rate before it."""

    def age(day: str) -> int:
        return len(days) - 1 - bisect_left(days, day)

    daily = _daily_articles(record)
    counts = {age(day): n for day, n in daily.items() if day <= days[-1]}
    if not counts or record["first_seen"] is None:
        return 0.0
    lifetime = age(record["first_seen"][:10]) + 1
    so_far = record["articles"] - sum(daily.values()) + sum(counts.values())
    best = 0.0
    for window in _WINDOWS:
        # In a window that covers most of the feed, every name would look new.
        if window > 1 and 2 * window > len(days):
            break
        recent = sum(n for old, n in counts.items() if old < window)
        past_rate = (so_far - recent) / max(lifetime - window, 1)
        expected = _EXPECTED_OF_NEW + past_rate * window
        if recent > expected:
            best = max(best, recent * math.log(recent / expected) - recent + expected)
    return best * 0.5 ** (min(counts) / _HALF_LIFE)


def _daily_articles(record: NilCluster) -> dict[str, int]:
    """A record of release 0.1 has only its first and last dates."""
    if daily := record.get("daily_articles"):
        return daily
    first, last = record["first_seen"], record["last_seen"]
    if first is None or last is None:
        return {}
    return {last[:10]: record["articles"] if first[:10] == last[:10] else 1}


def _feed_date(records: list[NilCluster]) -> str:
    """Goes by a median, so that one article dated 2099 does not age every cluster."""
    latest = heapq.nlargest(_LATEST, records, key=lambda record: record["revision"])
    dates = [date.fromisoformat(last[:10]) for each in latest if (last := each["last_seen"])]
    if not dates:
        return ""
    median = statistics.median_low(dates)
    return max(day for day in dates if day - median <= _LEAD).isoformat()
