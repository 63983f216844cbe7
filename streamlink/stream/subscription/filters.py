"""Chooses articles by the mentions in them."""

from collections import OrderedDict
from dataclasses import dataclass

from streamlink.stream.subscription.events import Event, Linked, Merged, Withdrawn
from streamlink.stream.subscription.merges import Merges
from streamlink.values.records import Mention

_REMEMBERED = 100_000


@dataclass(frozen=True, kw_only=True)
class MentionFilter:
    """One mention must meet every condition that is set."""

    entities: tuple[str, ...] = ()  # ids, titles, NIL cluster ids or NIL names, in any case
    types: tuple[str, ...] = ()
    min_confidence: float = 0.0
    nil: bool = False


class Selection:
    """The articles that pass a filter, and whatever corrects or withdraws one of them."""

    def __init__(self, conditions: MentionFilter, merges: Merges) -> None:
        self._conditions, self._merges = conditions, merges
        self._passed: OrderedDict[str, None] = OrderedDict()

    def of(self, events: list[Event]) -> list[Linked | Withdrawn]:
        articles = [event for event in events if not isinstance(event, Merged)]
        if self._conditions == MentionFilter():
            return articles
        wanted = {self._merges.survivor(name).casefold() for name in self._conditions.entities}
        return [event for event in articles if self._passes(event, wanted)]

    def _passes(self, event: Linked | Withdrawn, wanted: set[str]) -> bool:
        if isinstance(event, Withdrawn):
            return event.id in self._passed
        if any(self._meets(mention, wanted) for mention in event.record["mentions"]):
            self._passed[event.record["id"]] = None
            if len(self._passed) > _REMEMBERED:
                self._passed.popitem(last=False)
        return event.record["id"] in self._passed

    def _meets(self, mention: Mention, wanted: set[str]) -> bool:
        conditions = self._conditions
        return (
            mention["confidence"] >= conditions.min_confidence
            and (not conditions.nil or mention["entity"] is None)
            and (not conditions.types or mention["type"] in conditions.types)
            and (not wanted or not wanted.isdisjoint(map(str.casefold, _names(mention))))
        )


def _names(mention: Mention) -> tuple[str, ...]:
    if entity := mention["entity"]:
        return entity["id"], entity["title"], entity["qid"] or entity["id"]
    return (nil["cluster"], nil["name"]) if (nil := mention["nil"]) else ()
