"""Chooses articles by the mentions in them."""

from collections import OrderedDict
from dataclasses import dataclass

import msgspec
from msgspec.structs import astuple

from streamlink.stream.subscription.decoding import OutputRecord
from streamlink.stream.subscription.merges import Merges

_REMEMBERED = 100_000


@dataclass(frozen=True, kw_only=True)
class MentionFilter:
    """One mention must meet every condition that is set."""

    entities: tuple[str, ...] = ()  # ids, titles, NIL cluster ids or NIL names, in any case
    types: tuple[str, ...] = ()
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


class _Mentions(msgspec.Struct):
    mentions: list[_Mention] = []


_decode_mentions = msgspec.json.Decoder(_Mentions).decode


class Selection:
    """The articles that pass a filter, and whatever corrects or withdraws one of them."""

    def __init__(self, conditions: MentionFilter, merges: Merges) -> None:
        self._conditions, self._merges = conditions, merges
        self._passed: OrderedDict[str, None] = OrderedDict()

    def of(self, outputs: list[OutputRecord]) -> list[OutputRecord]:
        if self._conditions == MentionFilter():
            return outputs
        wanted = {self._merges.survivor(name).casefold() for name in self._conditions.entities}
        return [output for output in outputs if self._passes(output, wanted)]

    def _passes(self, output: OutputRecord, wanted: set[str]) -> bool:
        if output.json and self._has_match(_decode_mentions(output.json).mentions, wanted):
            self._passed[output.id] = None
            if len(self._passed) > _REMEMBERED:
                self._passed.popitem(last=False)
        return output.id in self._passed

    def _has_match(self, mentions: list[_Mention], wanted: set[str]) -> bool:
        least, types = self._conditions.min_confidence, self._conditions.types
        referents = [
            mention.nil if self._conditions.nil else mention.entity or mention.nil
            for mention in mentions
            if mention.confidence >= least and (not types or mention.type in types)
        ]
        names = {name for each in referents if each for name in astuple(each) if name}
        return not wanted.isdisjoint(map(str.casefold, names)) if wanted else bool(names)
