"""A KB as it would be without some of its links and entities."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Set
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from streamlink.kb.records import CANDIDATE, Entity, NameSource, WikiPassage
from streamlink.kb.store import KnowledgeBase
from streamlink.text.name_key import name_key

_ANCHOR = NameSource.ANCHOR.value


class HeldOutKb:
    """Keeps training links out of the counts and the graph that score them, and hides entities.

    Everything else is passed on to the real KB.
    """

    def __init__(
        self, kb: KnowledgeBase, examples: Iterable[WikiPassage], hidden: Set[int]
    ) -> None:
        self._kb = kb
        self._hidden = hidden
        self._anchors: dict[str, Counter[int]] = defaultdict(Counter)
        self._news_anchors: Counter[tuple[str, int]] = Counter()
        self._in_news: Counter[int] = Counter()
        self._in_links: dict[int, set[int]] = defaultdict(set)
        self._out_links: dict[int, set[int]] = defaultdict(set)
        for example in examples:
            for start, end, number in example.links:
                if number is not None:
                    key = name_key(example.text[start:end])
                    self._anchors[key][number] += 1
                    if example.date:
                        self._news_anchors[key, number] += 1
                        self._in_news[number] += 1
                    self._in_links[number].add(example.source)
                    self._out_links[example.source].add(number)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._kb, name)

    def candidates(self, key: str) -> NDArray[np.void]:
        held, rows = self._anchors.get(key), []
        for number, anchors, in_links, sources, in_news in self._kb.candidates(key).tolist():
            if held and number in held:
                anchors = max(anchors - held[number], 0)
                in_news = max(in_news - self._news_anchors[key, number], 0)
                sources &= -1 if anchors else ~_ANCHOR
            if sources and number not in self._hidden:
                rows.append((number, anchors, in_links, sources, in_news))
        return np.array(rows, CANDIDATE)

    def entity(self, number: int) -> Entity:
        entity = with_fewer_facts(self._kb.entity(number), number)
        if sources := self._in_links.get(number):
            entity = replace(
                entity,
                anchors=max(entity.anchors - len(sources), entity.lowercase_anchors),
                news_anchors=max(entity.news_anchors - self._in_news[number], 0),
                in_link_count=max(entity.in_link_count - len(sources), 0),
                in_links=_without(entity.in_links, sources),
            )
        if targets := self._out_links.get(number):
            entity = replace(entity, out_links=_without(entity.out_links, targets))
        return entity


def with_fewer_facts(entity: Entity, number: int) -> Entity:
    """Hides one year of birth in four, so that the ranker learns to do without."""
    return replace(entity, birth_year=None) if entity.birth_year and number % 4 == 0 else entity


def _without(links: bytes, dropped: set[int]) -> bytes:
    kept = [link for link in np.frombuffer(links, "<u4").tolist() if link not in dropped]
    return np.array(kept, "<u4").tobytes()
