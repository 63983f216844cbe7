"""Finds the ids that a changed KB replaces: those of entities, and of clusters that it now has."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from streamlink.kb.starter.build import starter_entries
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.decisions import entity_ref
from streamlink.linking.engine import Engine
from streamlink.memory.clusters.cluster import Cluster
from streamlink.memory.memory import Memory
from streamlink.text.name_key import name_key
from streamlink.text.terms import TERM
from streamlink.values.decisions import AUTOMATIC, ClusterChange, EditorDecision
from streamlink.values.evidence import Story
from streamlink.values.records import EntityRef

_WIKI_ID = re.compile(r"\w+wiki:(.+)")
_BATCH = 256
_SURE = 0.5  # the confidence from which a cluster passes to an entity


def follow_kb(engine: Engine, memory: Memory) -> None:
    """Gives the memory the KB's decisions about clusters, and what the KB's changes imply."""
    kb = engine.kb
    memory.decide(kb.decisions.about_clusters)
    known, memory.kb_version = memory.kb_version, (kb.info.generation, kb.decisions.checksum)
    if known != memory.kb_version:
        # An edit may arrive after a newer one, so all edited entities are looked at.
        edited = _edited(kb) if known and known[0] == kb.info.generation else None
        changes = [*_renames(kb, memory), *_departures(kb, memory)]
        changes += _arrivals(engine, memory, edited)
        memory.decide([ClusterChange(AUTOMATIC, each) for each in changes])


def current_entity(kb: KnowledgeBase, old: str) -> EntityRef | None:
    """The entity that an id of this or of an earlier KB stands for."""
    number = kb.number_of(old)
    if number is None:
        title = named[1] if (named := _WIKI_ID.fullmatch(old)) else _starter_titles().get(old)
        number = kb.number_of_title(title) if title else None
        if number is not None and not named and kb.entity(number).qid:
            return None  # two QIDs are two things, whatever their titles
    return None if number is None else entity_ref(kb.entity(number), kb)


@cache
def _starter_titles() -> dict[str, str]:
    return {entry.qid: entry.title for entry in starter_entries() if entry.qid}


def _renames(kb: KnowledgeBase, memory: Memory) -> Iterator[EditorDecision]:
    forwards = {
        cluster.id: cluster.mark.entity["id"]
        for cluster in memory.marked_clusters()
        if cluster.mark and cluster.mark.entity
    }
    for old in memory.linked_ids():
        if (entity := current_entity(kb, old)) is None:
            continue
        if entity["id"] not in (old, forwards.get(old)):
            yield EditorDecision("rename", old, target=entity["id"], entity=entity)
        elif entity["id"] == old and forwards.get(old) in kb.decisions.removed:
            # The user's id was taken off the entity.
            yield EditorDecision("rename", forwards[old], target=old, entity=entity)


def _departures(kb: KnowledgeBase, memory: Memory) -> Iterator[EditorDecision]:
    """A cluster is one again when the user removes the entity that it became."""
    for cluster in memory.marked_clusters():
        target = cluster.mark and cluster.mark.same_as
        if cluster.articles and target in kb.decisions.removed:
            yield EditorDecision("arrive", cluster.id, target=target, undone=True)


def _edited(kb: KnowledgeBase) -> set[int]:
    edits = [edit for edit in kb.standing_edits if edit.action in ("put", "alias", "unblock")]
    return set(filter(None, (kb.number_of(edit.id) for edit in edits)))


def _arrivals(engine: Engine, memory: Memory, edited: set[int] | None) -> Iterator[EditorDecision]:
    """`edited` has the only entities that can be new, or is None after a rebuild."""
    kb = engine.kb

    def has_candidate(cluster: Cluster) -> bool:
        keys = {name_key(cluster.name), cluster.core}
        numbers = [number for key in keys for number in kb.candidates(key)["entity"].tolist()]
        return bool(numbers) if edited is None else not edited.isdisjoint(numbers)

    waiting = filter(has_candidate, memory.open_clusters() if edited != set() else ())
    while batch := list(itertools.islice(waiting, _BATCH)):
        for cluster, entity in zip(batch, _judge(engine, batch), strict=True):
            if entity and (edited is None or kb.number_of(entity["id"]) in edited):
                yield EditorDecision("arrive", cluster.id, target=entity["id"], entity=entity)


def _judge(engine: Engine, clusters: Sequence[Cluster]) -> list[EntityRef | None]:
    """Links each cluster's name as a mention in a brief, with its articles as the story."""
    decisions = engine.link_names([(each.name, each.type, _story(each)) for each in clusters])
    return [each.entity if each.confidence >= _SURE else None for each in decisions]


def _story(cluster: Cluster) -> Story:
    """The links of its latest articles, and the mean of their terms."""
    links = Counter(cluster.related)
    weights = Counter[int]()
    for term, weight in np.frombuffer(cluster.context, TERM).tolist():
        weights[term] += weight
    terms = np.array(list(weights.items()), TERM)
    terms["weight"] /= np.linalg.norm(terms["weight"]) or 1
    return Story([], {}, {link: 1 - 0.3 / n for link, n in links.items()}, terms.tobytes())
