"""Picks the NIL clusters that are new and much in the news."""

import heapq
import statistics
from collections.abc import Collection, Mapping
from datetime import datetime

from streamlink.kb.store import KnowledgeBase
from streamlink.values.records import NilCluster
from streamlink.web.dashboard.excerpts import example
from streamlink.web.dashboard.overview import Emerging, Excerpt

_SHOWN = 12
_EXAMPLES = 3
_RELATED = 4
_LATEST = 25
_DAY = 24 * 3600


def most_emerging(clusters: Collection[NilCluster]) -> list[NilCluster]:
    """Ranks by further articles per day of age, in the articles' own time."""
    alive = [cluster for cluster in clusters if cluster["merged_into"] is None]
    latest = heapq.nlargest(_LATEST, alive, key=lambda cluster: cluster["revision"])
    # A median, so that one article dated 2099 does not age every cluster.
    now = statistics.median([_seconds(cluster["last_seen"]) for cluster in latest] or [0])

    def pace(cluster: NilCluster) -> tuple[float, int]:
        age = max(now - _seconds(cluster["first_seen"]), 0) if cluster["first_seen"] else 0
        return (cluster["articles"] - 1) / (1 + age / _DAY), cluster["revision"]

    return heapq.nlargest(_SHOWN, alive, key=pace)


def example_ids(cluster: NilCluster) -> list[str]:
    return cluster["examples"][::-1][:_EXAMPLES]


def describe(cluster: NilCluster, kb: KnowledgeBase, excerpts: Mapping[str, Excerpt]) -> Emerging:
    numbers = [kb.number_of(entity) for entity in cluster["related"][:_RELATED]]
    return Emerging(
        id=cluster["id"],
        name=cluster["name"],
        aliases=cluster["aliases"],
        type=cluster["type"],
        articles=cluster["articles"],
        first_seen=cluster["first_seen"],
        related=[kb.entity(number).title for number in numbers if number is not None],
        examples=[example(article, excerpts.get(article)) for article in example_ids(cluster)],
    )


def _seconds(time: str | None) -> float:
    return datetime.fromisoformat(time).timestamp() if time else 0.0
