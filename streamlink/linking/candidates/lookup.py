"""Reads the entities of a name's keys from the KB, and notes how each was found."""

from collections.abc import Iterable

from streamlink.kb.derived_names import PART as PART_OF_TITLE
from streamlink.kb.records import NameSource
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.candidates.rows import (
    ALIAS,
    DEMONYM,
    DIRECT,
    EQUIVALENT,
    EXACT,
    FUZZY,
    IN_REGION,
    PART,
    ROUTE,
    SEAT,
    SOURCES,
    SURNAME,
    WHOLE_NAME_ROUTES,
)

Found = dict[int, tuple[int, ...]]  # entity number -> the columns ROUTE to SIMILARITY
FOUND_SOURCES = SOURCES - ROUTE
OWN_NAME = int(NameSource.TITLE | NameSource.BASE_TITLE)
SPELLED = int(NameSource.TITLE | NameSource.REDIRECT)
_MOST_PER_KEY = {
    EXACT: 36,
    EQUIVALENT: 6,
    DEMONYM: 2,
    SEAT: 1,
    IN_REGION: 2,
    SURNAME: 16,
    ALIAS: 3,
    PART: 2,
    FUZZY: 2,
}
REGION_KINDS = ("region", "country")
_ALWAYS_KEPT, _LEAST_IN_LINKS = 8, 2


class Lookup:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb

    def add(
        self,
        found: Found,
        keys: Iterable[str],
        route: int,
        wanted: int = -1,
        similarity: int = 100,
    ) -> bool:
        """Adds the keys' entities that have a `wanted` source. Returns whether any is DIRECT."""
        seen = 0
        for key in keys:
            if not len(stored := self._kb.candidates(key)):
                continue
            room, rows = _MOST_PER_KEY[route], stored.tolist()
            if route == EXACT and len(rows) > _ALWAYS_KEPT:
                rows = _without_long_shots(rows[:room])
            for number, anchors, _, sources, in_news in rows:
                if sources & wanted:
                    seen |= sources
                    old = found.get(number)
                    # A demonym or a spelled-out form says more than a weak exact match does.
                    if not old or (route in WHOLE_NAME_ROUTES and not old[FOUND_SOURCES] & DIRECT):
                        found[number] = (route, sources, anchors, in_news, similarity)
                    elif route in (DEMONYM, SEAT, IN_REGION):
                        found[number] = (route, *old[1:])
                    room -= 1
                    if not room:
                        break
        return bool(seen & DIRECT)


def _without_long_shots(rows: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """Drops the last of the little-linked entities that only have the name as part of their title.

    They are a third of all the entities that would be read, and hardly one of them ever wins.
    """
    rest = rows[_ALWAYS_KEPT:]
    rows[_ALWAYS_KEPT:] = [
        (number, anchors, in_links, sources, in_news)
        for number, anchors, in_links, sources, in_news in rest
        if in_links >= _LEAST_IN_LINKS or sources & ~PART_OF_TITLE
    ]
    return rows
