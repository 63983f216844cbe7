"""Applies decisions to the clusters. To apply one again changes nothing."""

from collections.abc import Iterable
from copy import copy
from typing import Any

from msgspec.structs import replace

from streamlink.memory.clusters.cluster import (
    Cluster,
    Observation,
    cluster_id,
    name_evidence,
    new_cluster,
)
from streamlink.memory.clusters.mark import UNMARKED, Mark
from streamlink.memory.clusters.retraction import leave
from streamlink.memory.clusters.store import ClusterStore
from streamlink.memory.editing.views import current, entities_apart, survivor
from streamlink.values.decisions import AUTOMATIC, ClusterChange, EditorDecision
from streamlink.values.evidence import Evidence


class ClusterEditor:
    """Changes the store at one position. `recent` are the articles whose terms are still known."""

    def __init__(
        self, store: ClusterStore, recent: Iterable[Evidence], position: int, watermark: float
    ) -> None:
        self._store, self._get, self._recent = store, store.clusters.get, recent
        self._now = Observation("", position, None, watermark, b"", ())

    def apply(self, change: ClusterChange) -> None:
        decision = change.decision
        if decision.action == "rename":
            self._rename(decision)
        elif (cluster := self._current(decision.subject)) is None:
            return
        elif decision.action == "split" and decision.undone:
            self._rejoin(cluster, change.version, decision)
        elif decision.action == "split":
            self._split(cluster, decision)
        elif decision.action == "arrive":
            self._arrive(cluster, decision)
        elif change.version > _mark_of(cluster).version:
            self._decide(cluster, change.version, decision)

    def renew(self, identifiers: Iterable[str]) -> None:
        """Counts the clusters as used now, so that they do not expire."""
        for cluster in filter(None, map(self._get, identifiers)):
            self._put(cluster)

    def _current(self, identifier: str | None) -> Cluster | None:
        return current(identifier, self._get)

    def _put(self, cluster: Cluster, **marked: Any) -> None:
        cluster.mark = replace(_mark_of(cluster), **marked)
        cluster.revision, cluster.last_used = self._now.position, self._now.last_used
        self._store.add(cluster)
        self._store.growth -= bool(cluster.articles)  # it was counted before

    def _decide(self, cluster: Cluster, version: int, decision: EditorDecision) -> None:
        mark, target, entity = _mark_of(cluster), decision.target, decision.entity
        if decision.undone:
            refused = mark.same_as if mark.entity else mark.refused
            self._put(self._release(cluster), version=version, rejected=False, refused=refused)
            return
        if decision.action == "merge":
            into = self._current(target)
            if into is None or self._survivor(into) == self._survivor(cluster):
                return
            target = into.id
        if mark.same_as != target:
            cluster = self._release(cluster)
        if decision.action == "merge" and (into := self._current(target)):
            self._put(into, members=(*_mark_of(into).members, cluster.id))
        rejected = decision.action == "reject"
        self._put(cluster, version=version, same_as=target, entity=entity, rejected=rejected)

    def _survivor(self, cluster: Cluster) -> str:
        return survivor(cluster, self._get).id

    def _arrive(self, cluster: Cluster, decision: EditorDecision) -> None:
        """The KB has gained the cluster's entity, or lost it again. An editor's word stands."""
        mark = _mark_of(cluster)
        if decision.undone:
            if mark.same_as == decision.target:
                self._put(self._release(cluster))
        elif not (mark.same_as or mark.rejected or decision.target in self._refused(cluster)):
            self._put(cluster, same_as=decision.target, entity=decision.entity)

    def _refused(self, cluster: Cluster) -> set[str | None]:
        """The entities that an editor said it is not: by an undo, or by a split from them."""
        return {_mark_of(cluster).refused, *entities_apart(cluster, self._get)}

    def _release(self, cluster: Cluster) -> Cluster:
        """Takes it out of what it was merged into, under a new id.

        Subscribers have folded the old id into the other, and could not take them apart again.
        """
        if (same_as := _mark_of(cluster).same_as) is None:
            return cluster
        if (owner := self._get(same_as)) is not None:
            others = tuple(each for each in _mark_of(owner).members if each != cluster.id)
            self._put(owner, members=others)
        return self._under_new_id(cluster, None)

    def _under_new_id(self, old: Cluster, same_as: str | None) -> Cluster:
        new, mark = copy(old), _mark_of(old)
        new.id = released_id(old.id)
        members = filter(None, map(self._get, mark.members))
        renamed = tuple(self._under_new_id(member, new.id).id for member in members)
        self._put(new, same_as=same_as, entity=None, members=renamed)
        old.retire(copy(new))
        self._put(old, members=())
        return new

    def _rename(self, decision: EditorDecision) -> None:
        """An entity's old id is kept as a cluster with no articles."""
        old, entity = decision.subject, decision.entity
        if entity is None or _mark_of(self._get(old)).same_as == entity["id"]:
            return
        name = name_evidence(entity["title"], "MISC")
        forward = new_cluster(old, name, name.key, self._now)
        forward.articles = 0
        self._put(forward, version=AUTOMATIC, same_as=entity["id"], entity=entity)
        if (revived := self._get(entity["id"])) is not None:  # an old id is in use again
            self._put(revived, same_as=None, entity=None)

    def _split(self, cluster: Cluster, decision: EditorDecision) -> None:
        """If the new cluster exists, only the articles' rows are set, since they may be rebuilt."""
        assert decision.target is not None
        done, whole = self._get(decision.target), self._survivor(cluster)
        if done and self._survivor(done) == whole:
            return  # the halves have been merged again
        terms = {each.article: each.terms for each in self._recent if not done}
        for article in decision.articles:
            if (row := self._store.articles.get(article)) is None:
                continue
            parts = {core: self._store.resolve(each) for core, each in row.clusters.items()}
            moved = {c: part for c, part in parts.items() if part and self._survivor(part) == whole}
            if moved and not done:
                seen = replace(self._now, article=article, time=row.time, entities=row.links)
                self._move(replace(seen, terms=terms.get(article, b"")), moved, decision.target)
            if moved and (row := self._store.articles.get(article)):
                row.clusters = row.clusters | dict.fromkeys(moved, decision.target)
                self._store.articles.put(article, row)
        if not done and self._get(decision.target):
            self._keep_apart(whole, decision.target)
            self._keep_apart(decision.target, whole)

    def _keep_apart(self, one: str, other: str) -> None:
        if (cluster := self._get(one)) is not None:
            self._put(cluster, apart=(*_mark_of(cluster).apart, other))

    def _move(self, seen: Observation, moved: dict[str, Cluster], target: str) -> None:
        """Has the article leave its clusters as a withdrawn one would, and join the target."""
        store = self._store
        row = store.articles.get(seen.article)
        assert row is not None
        spellings = {core: row.spellings.get(core) or (old.name,) for core, old in moved.items()}
        core = max(moved, key=len)
        name = name_evidence(spellings[core][0], moved[core].type, spellings[core][1:])
        joining = new_cluster(target, name, core, seen)
        for written in spellings.values():
            joining.add_support(written)
        for old in moved.values():
            if joining.context:
                old.context = old.context.replace(joining.context, b"")
            self._put(old)
        leave(store, seen, list(moved))
        row.spellings = row.spellings | spellings
        if (founded := self._get(target)) is not None:
            founded.absorb(joining)
            founded.merged = ()
        store.growth += founded is None
        self._put(founded or joining)

    def _rejoin(self, cluster: Cluster, version: int, decision: EditorDecision) -> None:
        """Undoes a split, unless the new half has a later decision."""
        part = self._current(decision.target)
        if part is not None and version > _mark_of(part).version:
            self._decide(part, version, EditorDecision("merge", part.id, target=cluster.id))


def released_id(identifier: str) -> str:
    """The id that a cluster gets when its merge or promotion is undone."""
    return cluster_id(identifier, "released")


def _mark_of(cluster: Cluster | None) -> Mark:
    return (cluster and cluster.mark) or UNMARKED
