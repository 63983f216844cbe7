"""What a ranker returns for each mention group, and what it is told for the second pass."""

from typing import Any, NamedTuple

import msgspec

from streamlink.kb.records import Entity
from streamlink.kb.store import KnowledgeBase
from streamlink.values.evidence import NameEvidence, Story
from streamlink.values.records import EntityRef, Explanation, NameType


class EntityDetails(msgspec.Struct, frozen=True, gc=False):
    """What an article's `entities` say of an entity, and its mentions do not repeat."""

    kind: str | None = None
    attributes: dict[str, Any] | None = None
    ids: tuple[str, ...] = ()  # the user's own


NO_DETAILS = EntityDetails()


class Decision(msgspec.Struct, frozen=True, gc=False):
    entity: EntityRef | None  # None for NIL
    confidence: float
    type: NameType  # the group's, unless the entity or the antecedent has a better one
    settled: bool = False  # the second pass keeps this decision, and uses it as context
    explanation: Explanation | None = None
    nil_label: str | None = None  # set by a ranker that has its own rule for NIL clusters
    antecedent: NameEvidence | None = None  # the earlier article's full name that decided it
    details: EntityDetails = NO_DETAILS
    is_given: bool = False  # by an editor, so nothing overrules it
    is_taught: bool = False  # by a gold document, so an antecedent can only agree with it

    @property
    def entity_id(self) -> str | None:
        return self.entity["id"] if self.entity else None


class StoryContext(NamedTuple):
    decisions: list[Decision]  # so far, one for each of the article's groups
    story: Story


def entity_details(entity: Entity, kb: KnowledgeBase) -> EntityDetails:
    known = {"ticker": entity.ticker, "coordinates": entity.coordinates, "country": entity.country}
    attributes: dict[str, Any] = {name: value for name, value in known.items() if value}
    entries = kb.entries_of(entity)
    for entry in entries:
        attributes |= entry.attributes
    if not (entity.kind or attributes or entries):
        return NO_DETAILS
    return EntityDetails(entity.kind, attributes, tuple(kb.own_ids(entity)) if entries else ())
