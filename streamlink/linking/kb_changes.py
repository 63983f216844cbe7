"""Finds the ids that a changed KB replaces: those of entities, and of clusters that it now has."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from operator import itemgetter

import numpy as np

from streamlink.kb.starter.build import starter_entries
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.decisions import Decision
from streamlink.linking.engine import Engine, id_hash
from streamlink.memory.clusters.cluster import Cluster, name_evidence
from streamlink.memory.memory import Memory
from streamlink.memory.similarity import context_similarity, topic_similarity
from streamlink.text.generic_names import is_generic_body
from streamlink.text.name_key import name_key
from streamlink.text.name_variants import core_of
from streamlink.text.terms import TERM
from streamlink.values.decisions import AUTOMATIC, ClusterChange, EditorDecision
from streamlink.values.evidence import Story
from streamlink.values.records import EntityRef

_WIKI_ID = re.compile(r"\w+wiki:(.+)")
_BATCH = 256
_WELL_KNOWN = 20  # links, above which an entity is in the news for anything
_SAME_FIELD = 0.3  # a similarity of topics
_RIVALS = 3  # candidates that are looked at
_CONFIDENT, _LIKELY, _PLAUSIBLE, _POSSIBLE = 0.9, 0.55, 0.3, 0.05  # the ranker's probabilities


def follow_kb(engine: Engine, memory: Memory) -> None:
    """Gives the memory the KB's decisions about clusters, and what the KB's changes imply."""
    kb = engine.kb
    memory.decide(kb.decisions.about_clusters)
    known, memory.kb_version = memory.kb_version, (kb.info.generation, kb.decisions.checksum)
    if known != memory.kb_version:
        changes = [*_renames(kb, memory), *_departures(kb, memory), *_arrivals(engine, memory)]
        memory.decide([ClusterChange(AUTOMATIC, each) for each in changes])


def current_entity(kb: KnowledgeBase, old: str) -> EntityRef | None:
    """The entity that an id of this or of an earlier KB stands for."""
    number = kb.number_of(old)
    if number is None:
        title = named[1] if (named := _WIKI_ID.fullmatch(old)) else _starter_titles().get(old)
        number = kb.number_of_title(title) if title else None
        if number is not None and not named and kb.entity(number).qid:
            return None  # two QIDs are two things, whatever their titles
    return None if number is None else kb.ref(kb.entity(number))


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


def _arrivals(engine: Engine, memory: Memory) -> list[EditorDecision]:
    """Links a cluster's name as a brief, with its articles as the story.

    It passes only to a candidate that is new, since its own articles have ruled out the others.
    The best fits come first, since only one half of a split may pass to an entity.
    """
    kb, arrivals = engine.kb, list[tuple[float, int, EditorDecision]]()
    waiting = (
        (cluster, new)
        for cluster in memory.open_clusters()
        if (new := {*engine.best_candidates(name_key(cluster.name))} - {*(cluster.ruled_out or ())})
    )
    while batch := list(itertools.islice(waiting, _BATCH)):
        briefs = [(cluster.name, cluster.type, _story(cluster)) for cluster, _ in batch]
        for (cluster, new), decision in zip(batch, engine.link_names(briefs, _RIVALS), strict=True):
            chosen = _choice(kb, cluster, decision)
            if chosen and id_hash(chosen) in new and not _is_unrelated(kb, chosen, cluster):
                entity = current_entity(kb, chosen)
                arrival = EditorDecision("arrive", cluster.id, target=chosen, entity=entity)
                terms = kb.entity(kb.number_of(chosen) or 0).terms
                fit = context_similarity(terms, cluster.context, cluster.core)
                arrivals.append((fit, cluster.articles, arrival))
    return [arrival for *_, arrival in sorted(arrivals, key=itemgetter(0, 1), reverse=True)]


def _choice(kb: KnowledgeBase, cluster: Cluster, decision: Decision) -> str | None:
    """The id of the entity that the cluster is, given the ranker's decision about its name."""
    entity = decision.entity
    if cluster.ruled_out is None:
        return entity["id"] if entity and _is_plainly(kb, entity, cluster, decision) else None
    if cluster.type == "PER" or (entity and decision.confidence >= _LIKELY):
        return decision.entity_id
    if is_generic_body(cluster.core):
        return None
    # The ranker expects many a name in the news to be NIL. But a full name that the KB has just
    # gained seldom is, least of all one with a page of its own.
    if " " not in cluster.name or decision.explanation is None:
        return decision.entity_id
    rivals = [each for each in decision.explanation["candidates"] if each["score"] >= _POSSIBLE]
    best = [each for each in rivals if _bears_name(each["title"], cluster)]
    best += [each for each in rivals if each["score"] >= _PLAUSIBLE]
    return best[0]["id"] if best else decision.entity_id


def _bears_name(title: str, cluster: Cluster) -> bool:
    return core_of(name_evidence(title, cluster.type)) == cluster.core


def _is_plainly(kb: KnowledgeBase, entity: EntityRef, cluster: Cluster, decision: Decision) -> bool:
    """For a cluster of release 0.1, whose articles may have ruled the entity out already."""
    is_listed = bool(kb.entries_of(kb.entity(kb.number_of(entity["id"]) or 0)))
    has_its_name = name_key(entity["title"]) == name_key(cluster.name)
    return decision.confidence >= _CONFIDENT and (is_listed or has_its_name)


def _is_unrelated(kb: KnowledgeBase, public_id: str, cluster: Cluster) -> bool:
    """Whether a described entity shares no link, term or topic with the cluster's articles.

    The ranker trusts a rare name, but a change of id rewrites every earlier record.
    """
    entity = kb.entity(kb.number_of(public_id) or 0)
    if not entity.description or (entity.in_link_count > _WELL_KNOWN and not kb.entries_of(entity)):
        return False
    neighbours = np.frombuffer(entity.in_links + entity.out_links, "<u4").tolist()
    if set(neighbours) & set(map(kb.number_of, set(cluster.related))):
        return False
    compared = entity.terms, cluster.context, f"{cluster.name} {entity.title}"
    return not context_similarity(*compared) and topic_similarity(*compared) < _SAME_FIELD


def _story(cluster: Cluster) -> Story:
    """The links of its latest articles, and the mean of their terms."""
    links = Counter(cluster.related)
    weights = Counter[int]()
    for term, weight in np.frombuffer(cluster.context, TERM).tolist():
        weights[term] += weight
    terms = np.array(list(weights.items()), TERM)
    terms["weight"] /= np.linalg.norm(terms["weight"]) or 1
    return Story([], {}, {link: 1 - 0.3 / n for link, n in links.items()}, terms.tobytes())
