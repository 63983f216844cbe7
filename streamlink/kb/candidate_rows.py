"""Which candidates a name keeps, and in what order."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from streamlink.kb.derived_names import PART
from streamlink.kb.records import CANDIDATE, MAX_CANDIDATES, NameSource

_OWN = int(NameSource.TITLE | NameSource.REDIRECT | NameSource.USER)
_ANCHOR_WEIGHT = 8  # one anchor scores as much as this many in-links
_WHOLE_NAME_BONUS = 6
_IN_LINK_CAP = 60  # so that popularity cannot outweigh a name that editors often link


def pack_candidates(names: NDArray[np.integer], rows: NDArray[np.void]) -> Iterator[bytes]:
    """Yields the record of each name in turn: titles, redirects and users' names, then by score.

    `rows` (n,) are CANDIDATE rows and `names` (n,) holds the index of each row's name. A name may
    have only one row for an entity.
    """
    is_whole_name = rows["sources"] | PART != PART
    score = (
        _ANCHOR_WEIGHT * (rows["anchors"].astype(np.int64) + rows["news_anchors"])
        + np.minimum(rows["in_links"], _IN_LINK_CAP)
        + _WHOLE_NAME_BONUS * is_whole_name
    )
    order = rows["entity"], ~rows["in_links"], -score, rows["sources"] & _OWN == 0, names
    data, size = rows[np.lexsort(order)].tobytes(), CANDIDATE.itemsize
    counts = np.bincount(names)
    starts = counts.cumsum() - counts
    ends = starts + np.minimum(counts, MAX_CANDIDATES)
    for start, end in zip((starts * size).tolist(), (ends * size).tolist(), strict=True):
        yield data[start:end]
