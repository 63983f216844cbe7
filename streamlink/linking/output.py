"""Writes out the linked-article record."""

from collections.abc import Sequence
from operator import itemgetter

from streamlink.kb.store import KnowledgeBase
from streamlink.linking.coreference.mention_groups import ArticleNames
from streamlink.linking.engine import Draft
from streamlink.linking.salience import name_weights
from streamlink.values.article import Article
from streamlink.values.records import SCHEMA, ArticleEntity, LinkedArticle, Mention, NilRef
from streamlink.values.revision import Revision


def linked_article(
    article: Article,
    draft: Draft,
    revision: Revision,
    duplicate_of: str | None,
    nils: Sequence[NilRef | None],
    kb: KnowledgeBase,
    include_text: bool,
) -> LinkedArticle:
    record: LinkedArticle = {
        "schema": SCHEMA,
        "id": article.id,
        "revision": revision.label,
        "published": article.published,
        "kb": kb.info.name,
        "kb_generation": kb.info.generation,
        "kb_edits": kb.edits,
        "mentions": _mentions(draft.found, nils),
        "entities": _entities(draft.found, nils),
    }
    if include_text or article.extracted:
        record["title"], record["text"] = article.title, article.text
    if article.url is not None:
        record["url"] = article.url
    if article.meta is not None:
        record["meta"] = article.meta
    if duplicate_of is not None:
        record["duplicate_of"] = duplicate_of
    if draft.skipped:
        record["skipped"] = draft.skipped
    if article.withdrawn:
        record["withdrawn"] = True
    if article.warnings:
        record["warnings"] = article.warnings
    if article.kept:
        record["kept"] = article.kept
    return record


def _mentions(found: ArticleNames, nils: Sequence[NilRef | None]) -> list[Mention]:
    patterns: list[Mention] = []
    for name, nil in zip(found.names, nils, strict=True):
        pattern: Mention = {
            "field": "text",
            "start": 0,
            "end": 0,
            "text": "",
            "type": name.type,
            "confidence": name.confidence,
            "entity": name.entity and name.entity.copy(),  # callers may change their records
            "nil": nil,
        }
        if name.explanation is not None:
            pattern["explanation"] = name.explanation
        patterns.append(pattern)
    mentions = [patterns[name].copy() for name in found.name_of]
    text = found.text
    for mention, start, end in zip(mentions, found.starts, found.ends, strict=True):
        mention["start"], mention["end"], mention["text"] = start, end, text[start:end]
    for mention in mentions[: found.title_mentions]:
        mention["field"], mention["text"] = "title", found.title[mention["start"] : mention["end"]]
    return mentions


def _entities(found: ArticleNames, nils: Sequence[NilRef | None]) -> list[ArticleEntity]:
    """The distinct entities and NIL clusters, most salient first. Saliences add up to 1."""
    entities: dict[str, ArticleEntity] = {}
    weights = name_weights(found)
    total = sum(weights) or 1.0
    for name, nil, weight in zip(found.names, nils, weights, strict=True):
        if name.entity is not None:
            identity, label = name.entity["id"], name.entity["title"]
        else:
            assert nil is not None
            identity, label = nil["cluster"], nil["name"]
        entity = entities.get(identity)
        if entity is None:
            entities[identity] = {
                "id": identity,
                "name": label,
                "type": name.type,
                "nil": name.entity is None,
                "count": name.count,
                "salience": weight,
            }
        else:
            entity["count"] += name.count
            entity["salience"] += weight
    ranked = sorted(entities.values(), key=itemgetter("salience"), reverse=True)
    for entity in ranked:
        entity["salience"] = int(entity["salience"] / total * 10_000 + 0.5) / 10_000
    return ranked
