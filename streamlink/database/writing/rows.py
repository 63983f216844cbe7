"""An article's mentions and entities, under their current ids."""

from datetime import datetime
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from streamlink.database.columns import as_key
from streamlink.database.writing.clusters import Clusters
from streamlink.database.writing.decoding import Article, Entity, Link, Nil
from streamlink.values.decisions import NIL_PREFIX


class Named(msgspec.Struct, gc=False):
    """What one article says of one entity."""

    id: str
    entity: Entity
    link: Link | Nil | None
    precedence: int  # the higher, the better it describes the entity
    salience: float
    mentions: int = 0


class ArticleRows(msgspec.Struct, gc=False):
    named: dict[str, Named]
    mentions: list[tuple[Any, ...]]
    old_ids: set[str]  # a change to any of these changes the rows


def linked_ids(article: Article) -> dict[str, Entity]:
    """The entities by the ids that the record has. It may lack the entity of a mention."""
    entities = {entity.id: entity for entity in article.entities}
    for mention in article.mentions:
        if (link := mention.entity or mention.nil) and link.id not in entities:
            entities[link.id] = Entity(link.id, link.title, mention.type, link is mention.nil)
    return entities


def rows_of(article: Article, entities: dict[str, Entity], clusters: Clusters) -> ArticleRows:
    rows = ArticleRows({}, [], set())
    precedence = _precedence(article.kb_generation, article.kb_edits)
    current: dict[str, Named] = {}
    for linked, entity in entities.items():
        named = Named(as_key(linked), entity, None, precedence, entity.salience)
        if outcome := clusters.outcome(named.id):
            rows.old_ids.update(outcome.old_ids)
            if outcome.id is None:
                continue
            named = _renamed(named, outcome.id, outcome.entity)
        current[linked] = first = rows.named.setdefault(named.id, named)
        if first is not named:
            first.salience = max(first.salience, named.salience)
            if named.precedence > first.precedence:
                first.entity, first.link, first.precedence = entity, None, precedence
    for number, each in enumerate(article.mentions):
        if (link := each.entity or each.nil) and (found := current.get(link.id)):
            found.mentions += 1
            if found.link is None and link.id == found.entity.id:
                found.link = link
            place = each.field, each.start, each.end
            rows.mentions.append(
                (article.id, number, found.id, *place, each.text, each.type, each.confidence)
            )
    return rows


def _renamed(named: Named, new_id: str, link: Link | None) -> Named:
    """It describes the entity only until an article is linked to the new id itself."""
    name = (link and link.title) or named.entity.name
    entity = replace(named.entity, id=new_id, name=name, nil=new_id.startswith(NIL_PREFIX))
    return Named(new_id, entity, link, 0, named.salience)


@lru_cache(maxsize=64)
def _precedence(generation: str, edits: int) -> int:
    """When the KB was last built or edited, in microseconds. The starter's build has no date."""
    try:
        built = datetime.strptime(generation[:16], "%Y%m%dT%H%M%S%z").timestamp()
    except ValueError:
        built = 0
    return 1 + max(int(built) * 1_000_000, edits)
