"""Which candidates a name keeps, and in what order."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from streamlink.kb.records import CANDIDATE, MAX_CANDIDATES, NameSource

_OWN = int(NameSource.TITLE | NameSource.REDIRECT | NameSource.USER)
_PART_OF_NAME = int(NameSource.FIRST_WORDS | NameSource.LAST_WORDS | NameSource.ACRONYM)
_ANCHOR_WORTH = 8  # in in-links
_WHOLE_NAME_WORTH = 6
_MOST_IN_LINKS = 60  # fame alone never outweighs a name that editors often use


def pack_candidates(names: NDArray[np.integer], rows: NDArray[np.void]) -> Iterator[bytes]:
    """Yields the record of name 0, 1, 2 and so on: its own entities, then the best of the rest.

    `rows` (n,) are CANDIDATE rows and `names` (n,) says whose each is. No pair may repeat.
    """
    is_whole_name = rows["sources"] | _PART_OF_NAME != _PART_OF_NAME
    worth = (
        _ANCHOR_WORTH * rows["anchors"].astype(np.int64)
        + np.minimum(rows["in_links"], _MOST_IN_LINKS)
        + _WHOLE_NAME_WORTH * is_whole_name
    )
    order = rows["entity"], ~rows["in_links"], -worth, rows["sources"] & _OWN == 0, names
    data, size = rows[np.lexsort(order)].tobytes(), CANDIDATE.itemsize
    counts = np.bincount(names)
    starts = counts.cumsum() - counts
    ends = starts + np.minimum(counts, MAX_CANDIDATES)
    for start, end in zip((starts * size).tolist(), (ends * size).tolist(), strict=True):
        yield data[start:end]
