"""Writes out the linked-article record."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from msgspec.structs import replace

from streamlink.kb.store import KnowledgeBase
from streamlink.linking.coreference.mention_groups import GroupedArticle
from streamlink.linking.corrections import given_decision, with_groups
from streamlink.linking.decisions import Decision
from streamlink.linking.engine import FirstPass
from streamlink.linking.escapes import has_escapes, point_into_escaped
from streamlink.memory.clusters.cluster import cluster_id, lone_cluster_id
from streamlink.memory.clusters.mark import Mark
from streamlink.memory.stories.detection import story_id
from streamlink.text.name_key import name_key
from streamlink.values.article import Article
from streamlink.values.evidence import Evidence
from streamlink.values.records import SCHEMA, ArticleEntity, LinkedArticle, Mention, NilRef
from streamlink.values.revision import Revision


def linked_article(
    article: Article,
    first: FirstPass,
    decisions: Sequence[Decision],
    clusters: Sequence[NilRef | None],
    revision: Revision,
    story: int,
    duplicate_of: str | None,
    kb: KnowledgeBase,
    include_text: bool,
) -> LinkedArticle:
    """`decisions` are the final ones, and `clusters` has a NIL cluster for each that is no link."""
    nils = [
        cluster if decision.nil_label is None else _labelled_cluster(decision.nil_label)
        for decision, cluster in zip(decisions, clusters, strict=True)
    ]
    record: LinkedArticle = {
        "schema": SCHEMA,
        "id": article.id,
        "revision": revision.label,
        "published": article.published,
        "kb": kb.info.name,
        "kb_generation": kb.info.generation,
        "kb_edits": kb.edits,
        "story": story_id(story),
        "mentions": _mentions(first.article, decisions, nils) if first.article else [],
        "entities": _entities(first, decisions, nils),
    }
    if has_escapes(article):
        point_into_escaped(record["mentions"], article)
    if include_text or article.extracted:
        record["title"], record["text"] = article.title, article.text
    if article.url is not None:
        record["url"] = article.url
    if article.meta is not None:
        record["meta"] = article.meta
    if duplicate_of is not None:
        record["duplicate_of"] = duplicate_of
    if first.skipped:
        record["skipped"] = first.skipped
    if article.withdrawn:
        record["withdrawn"] = True
        if article.revision.status == "withheld":
            record["withheld"] = True
    if article.warnings:
        record["warnings"] = article.warnings
    if article.kept:
        record["kept"] = article.kept
    return record


def with_marks(
    first: FirstPass,
    decisions: list[Decision],
    nils: list[NilRef | None],
    marks: dict[int, Mark],
    kb: KnowledgeBase,
) -> tuple[FirstPass, list[Decision], list[NilRef | None]]:
    """Links the names whose cluster has become an entity, and drops those of a rejected one."""
    assert first.article is not None
    decisions, nils, kept = list(decisions), list(nils), list(range(len(decisions)))
    for index, mark in marks.items():
        own, group = decisions[index], first.article.groups[index]
        if own.is_given:  # an editor called this mention NIL, so it stays out of that cluster
            own_id = cluster_id(group.key, f"{first.evidence.article}\nnil")
            nils[index] = {"cluster": own_id, "name": group.name}
        elif mark.rejected:
            kept.remove(index)
        elif link := given_decision(own, mark.same_as or "", kb):
            decisions[index], nils[index] = replace(link, confidence=own.confidence), None
    saliences = [first.saliences[index] for index in kept]
    first = replace(first, article=with_groups(first.article, kept), saliences=saliences)
    return first, [decisions[index] for index in kept], [nils[index] for index in kept]


def lone_clusters(evidence: Evidence) -> list[NilRef | None]:
    """The clusters that an article's NIL names would start in an empty memory."""
    return [
        None
        if name.entity
        else {"cluster": lone_cluster_id(name, evidence.article), "name": name.name}
        for name in evidence.names
    ]


def _labelled_cluster(label: str) -> NilRef:
    """Under a ranker that labels NILs itself, all names with one label are one cluster."""
    return {"cluster": cluster_id(name_key(label), ""), "name": label}


def _mentions(
    article: GroupedArticle, decisions: Sequence[Decision], nils: Sequence[NilRef | None]
) -> list[Mention]:
    """A group's mentions differ only in where they stand, so each is a copy of one pattern."""
    patterns: list[Mention] = []
    for decision, nil in zip(decisions, nils, strict=True):
        pattern: Mention = {
            "field": "text",
            "start": 0,
            "end": 0,
            "text": "",
            "type": decision.type,
            "confidence": decision.confidence,
            "entity": decision.entity and decision.entity.copy(),  # callers may change it
            "nil": nil,
        }
        if decision.explanation is not None:
            pattern["explanation"] = decision.explanation
        patterns.append(pattern)
    mentions = [patterns[group].copy() for group in article.group_of]
    found, text = article.mentions, article.mentions.text
    for mention, start, end in zip(mentions, found.starts, found.ends, strict=True):
        mention["start"], mention["end"], mention["text"] = start, end, text[start:end]
    for mention in mentions[: found.in_title]:
        mention["field"], mention["text"] = "title", found.title[mention["start"] : mention["end"]]
    return mentions


def _entities(
    first: FirstPass, decisions: Sequence[Decision], nils: Sequence[NilRef | None]
) -> list[ArticleEntity]:
    """The distinct entities and NIL clusters, most salient first."""
    entities: dict[str, ArticleEntity] = {}
    groups = first.article.groups if first.article else []
    for group, decision, nil, salience in zip(
        groups, decisions, nils, first.saliences, strict=True
    ):
        if decision.entity is not None:
            identity, label = decision.entity["id"], decision.entity["title"]
        else:
            assert nil is not None
            identity, label = nil["cluster"], nil["name"]
        entity = entities.get(identity)
        if entity is None:
            entities[identity] = {
                "id": identity,
                "name": label,
                "type": decision.type,
                "nil": decision.entity is None,
                "count": group.count,
                "salience": salience,
                "kind": decision.details.kind,
            }
            if decision.details.ids:
                entities[identity]["ids"] = list(decision.details.ids)
            if attributes := decision.details.attributes:
                entities[identity]["attributes"] = _as_json(attributes)
        else:
            entity["count"] += group.count
            entity["salience"] = max(entity["salience"], salience)
    return sorted(entities.values(), key=itemgetter("salience"), reverse=True)


def _as_json(attributes: dict[str, Any]) -> dict[str, Any]:
    """A copy that callers may change, with a list where JSON would give them one."""
    copy = attributes.copy()
    if isinstance(copy.get("coordinates"), tuple):
        copy["coordinates"] = list(copy["coordinates"])
    return copy
