"""Renames NIL clusters and entities after the ids that replaced theirs."""

from operator import itemgetter

import orjson

from streamlink.stream.subscription.decoding import OutputRecord
from streamlink.values.recent import Recent
from streamlink.values.records import ArticleEntity, EntityRef, LinkedArticle, referent_id


class Merges:
    """Remembers the last `size` merges."""

    def __init__(self, size: int) -> None:
        self._into = Recent[str](size)
        self._entities = Recent[EntityRef](size)  # those that ids were merged into

    def survivor(self, cluster: str) -> str:
        while cluster in self._into:
            cluster = self._into[cluster]
        return cluster

    def add(self, cluster: str, into: str, entity: EntityRef | None = None) -> bool:
        """Returns whether the merge is new. `entity` is given if `into` is one."""
        if entity is not None:
            self._entities.put(into, entity)
            if into != cluster and self.survivor(into) == cluster:  # it took its old id back
                del self._into[into]
        if self.survivor(cluster) == self.survivor(into):
            return False
        self._into.put(self.survivor(cluster), self.survivor(into))
        return True

    def apply(self, output: OutputRecord) -> None:
        if output.json and not self._into.keys().isdisjoint(output.entities):
            output.json = orjson.dumps(self._renamed(orjson.loads(output.json)))

    def _renamed(self, record: LinkedArticle) -> LinkedArticle:
        for mention in record["mentions"]:
            if (old := referent_id(mention)) not in self._into:
                continue
            if linked := self._entities.get(new := self.survivor(old)):
                mention["entity"], mention["nil"] = linked, None
            elif nil := mention["nil"]:
                nil["cluster"] = new
        distinct: dict[str, ArticleEntity] = {}
        for entity in record["entities"]:
            entity["id"] = self.survivor(entity["id"])
            if linked := self._entities.get(entity["id"]):
                entity["name"], entity["nil"] = linked["title"], False
            if (first := distinct.setdefault(entity["id"], entity)) is not entity:
                first["count"] += entity["count"]
                first["salience"] = max(first["salience"], entity["salience"])
        record["entities"] = sorted(distinct.values(), key=itemgetter("salience"), reverse=True)
        return record
