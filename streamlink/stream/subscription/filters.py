"""Chooses articles by the mentions in them."""

from dataclasses import dataclass

import msgspec
from msgspec.structs import astuple

from streamlink.stream.subscription.decoding import OutputRecord
from streamlink.stream.subscription.merges import Merges
from streamlink.values.recent import Recent

_REMEMBERED = 100_000


@dataclass(frozen=True, kw_only=True)
class MentionFilter:
    """One mention must meet every condition that is set."""

    entities: tuple[str, ...] = ()  # any id or name of an entity or a NIL cluster, in any case
    types: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    min_confidence: float = 0.0
    nil: bool = False


class _Referent(msgspec.Struct, gc=False):
    """Every name of an entity or of a NIL cluster."""

    id: str = ""
    qid: str | None = None
    title: str = ""
    cluster: str = ""
    name: str = ""


class _Mention(msgspec.Struct, gc=False):
    type: str
    confidence: float
    entity: _Referent | None
    nil: _Referent | None


class _Entity(msgspec.Struct, gc=False):
    """What an article says of an entity once, and not at each mention."""

    id: str
    kind: str | None = None
    ids: tuple[str, ...] = ()


class _Article(msgspec.Struct):
    mentions: list[_Mention] = []
    entities: list[_Entity] = []


_decode_article = msgspec.json.Decoder(_Article).decode
_NO_ENTITY = _Entity("")


class Selection:
    """The articles that pass a filter, and whatever corrects or withdraws one of them."""

    def __init__(self, conditions: MentionFilter, merges: Merges) -> None:
        self._conditions, self._merges = conditions, merges
        self._passed = Recent[None](_REMEMBERED)
        self._seen: set[str] = set()  # of the wanted names

    def unseen(self) -> list[str]:
        """The filter's entities that no article has named so far."""
        return [name for name in self._conditions.entities if self._wanted(name) not in self._seen]

    def _wanted(self, name: str) -> str:
        return self._merges.survivor(name).casefold()

    def of(self, outputs: list[OutputRecord]) -> list[OutputRecord]:
        if self._conditions == MentionFilter():
            return outputs
        wanted = set(map(self._wanted, self._conditions.entities))
        return [output for output in outputs if self._passes(output, wanted)]

    def _passes(self, output: OutputRecord, wanted: set[str]) -> bool:
        if output.json and self._has_match(_decode_article(output.json), wanted):
            self._passed.put(output.id, None)
        return output.id in self._passed

    def _has_match(self, article: _Article, wanted: set[str]) -> bool:
        entities = {entity.id: entity for entity in article.entities}
        has_match = False
        for mention in article.mentions:
            if not (referent := mention.entity or mention.nil):
                continue
            entity = entities.get(referent.id, _NO_ENTITY)
            names = filter(None, (*astuple(referent), *entity.ids))
            named = wanted.intersection(map(str.casefold, names))
            self._seen |= named
            if named or not wanted:
                has_match = has_match or self._meets_the_rest(mention, entity)
        return has_match

    def _meets_the_rest(self, mention: _Mention, entity: _Entity) -> bool:
        conditions = self._conditions
        return (
            mention.confidence >= conditions.min_confidence
            and (not conditions.types or mention.type in conditions.types)
            and (not conditions.kinds or entity.kind in conditions.kinds)
            and (not conditions.nil or mention.nil is not None)
        )
