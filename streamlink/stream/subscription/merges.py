"""Renames NIL clusters after the clusters that they were merged into."""

from operator import itemgetter

import orjson

from streamlink.stream.subscription.decoding import OutputRecord
from streamlink.values.recent import Recent
from streamlink.values.records import ArticleEntity, LinkedArticle


class Merges:
    """Remembers the last `size` merges."""

    def __init__(self, size: int) -> None:
        self._into = Recent[str](size)

    def survivor(self, cluster: str) -> str:
        while cluster in self._into:
            cluster = self._into[cluster]
        return cluster

    def add(self, cluster: str, into: str) -> bool:
        """Returns whether the merge is new."""
        if self.survivor(cluster) == self.survivor(into):
            return False
        self._into.put(self.survivor(cluster), self.survivor(into))
        return True

    def apply(self, output: OutputRecord) -> None:
        if output.json and not self._into.keys().isdisjoint(output.entities):
            output.json = orjson.dumps(self._renamed(orjson.loads(output.json)))

    def _renamed(self, record: LinkedArticle) -> LinkedArticle:
        for mention in record["mentions"]:
            if nil := mention["nil"]:
                nil["cluster"] = self.survivor(nil["cluster"])
        distinct: dict[str, ArticleEntity] = {}
        for entity in record["entities"]:
            entity["id"] = self.survivor(entity["id"])
            if (first := distinct.setdefault(entity["id"], entity)) is not entity:
                first["count"] += entity["count"]
                first["salience"] = round(first["salience"] + entity["salience"], 4)
        record["entities"] = sorted(distinct.values(), key=itemgetter("salience"), reverse=True)
        return record
