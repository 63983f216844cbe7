"""Picks the NIL clusters that are new and much in the news."""

from collections.abc import Collection, Mapping

from streamlink.kb.store import KnowledgeBase
from streamlink.memory.clusters.emerging import emerging
from streamlink.values.records import NilCluster
from streamlink.web.dashboard.excerpts import Quoted, example
from streamlink.web.dashboard.overview import Emerging

_SHOWN = 12
_EXAMPLES = 3
_RELATED = 4


def most_emerging(clusters: Collection[NilCluster]) -> list[NilCluster]:
    return emerging(clusters)[:_SHOWN]


def example_ids(cluster: NilCluster) -> list[str]:
    return cluster["examples"][::-1][:_EXAMPLES]


def describe(cluster: NilCluster, kb: KnowledgeBase, quoted: Mapping[str, Quoted]) -> Emerging:
    numbers = [kb.number_of(entity) for entity in cluster["related"][:_RELATED]]
    return Emerging(
        id=cluster["id"],
        name=cluster["name"],
        aliases=cluster["aliases"],
        type=cluster["type"],
        articles=cluster["articles"],
        first_seen=cluster["first_seen"],
        related=[kb.entity(number).title for number in numbers if number is not None],
        examples=[example(each, cluster, quoted.get(each)) for each in example_ids(cluster)],
    )
