"""What a ranker returns for each mention group, and what it is told for the second pass."""

from typing import NamedTuple

import msgspec

from streamlink.kb.records import Entity
from streamlink.kb.store import KnowledgeBase
from streamlink.values.evidence import NameEvidence, Story
from streamlink.values.records import EntityRef, Explanation, NameType


class Decision(msgspec.Struct, frozen=True, gc=False):
    entity: EntityRef | None  # None for NIL
    confidence: float
    type: NameType  # the group's, unless the entity or the antecedent has a better one
    settled: bool = False  # the second pass keeps this decision, and uses it as context
    explanation: Explanation | None = None
    nil_label: str | None = None  # set by a ranker that has its own rule for NIL clusters
    antecedent: NameEvidence | None = None  # the earlier article's full name that decided it

    @property
    def entity_id(self) -> str | None:
        return self.entity["id"] if self.entity else None


class StoryContext(NamedTuple):
    decisions: list[Decision]  # so far, one for each of the article's groups
    story: Story


def entity_ref(entity: Entity, kb: KnowledgeBase) -> EntityRef:
    return {"id": entity.id, "qid": entity.qid, "title": entity.title, "url": kb.url(entity)}
