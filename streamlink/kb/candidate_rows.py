"""Which candidates a name keeps, and in what order."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from streamlink.kb.records import CANDIDATE, MAX_CANDIDATES, Source

DIRECT = int(Source.BASE_TITLE) - 1
EXACT = int(Source.TITLE | Source.REDIRECT | Source.USER)
_WHOLE_NAME = int(Source.BASE_TITLE | Source.BARE_COMPANY)
ROOM_FOR_DERIVED = 16
_ROOM_FOR_WHOLE_NAMES = 12


def pack_candidates(names: NDArray[np.integer], rows: NDArray[np.void]) -> Iterator[bytes]:
    """Yields the record of name 0, 1, 2 and so on.

    `rows` (n,) are CANDIDATE rows and `names` (n,) says whose each is. No pair may repeat.
    """
    derived = rows["sources"] & DIRECT == 0
    partial = rows["sources"] & _WHOLE_NAME == 0
    order = rows["entity"], partial & derived, ~rows["in_links"], ~rows["anchors"], derived, names
    rows = rows[np.lexsort(order)]
    data, size = rows.tobytes(), CANDIDATE.itemsize
    start = 0
    for end in np.bincount(names).cumsum().tolist():
        if end - start <= MAX_CANDIDATES:
            yield data[start * size : end * size]
        else:
            yield _trim(rows[start:end]).tobytes()
        start = end


def _trim(rows: NDArray[np.void]) -> NDArray[np.void]:
    """Keeps the name's own entities and the best-linked derived ones, then the rest in order."""
    is_reserved = np.zeros(len(rows), bool)
    linked_derived = (rows["sources"] & DIRECT == 0) & (rows["in_links"] > 0)
    is_reserved[np.flatnonzero(linked_derived)[:ROOM_FOR_DERIVED]] = True
    is_reserved[np.flatnonzero(rows["sources"] & _WHOLE_NAME)[:_ROOM_FOR_WHOLE_NAMES]] = True
    is_exact = rows["sources"] & EXACT > 0
    is_users = rows["sources"] & int(Source.USER) > 0
    kept = np.lexsort((~is_reserved, ~is_exact, ~is_users))[:MAX_CANDIDATES]
    return rows[np.sort(kept)]
