"""How alike two contexts are, leaving out the name in question."""

from functools import lru_cache

import numpy as np
from numba import njit

from streamlink.text.stems import split_stems


def likeness(terms: bytes, others: bytes, name: str) -> float:
    """The cosine of packed terms. `others` may join several texts: a term counts at its best.

    The name's own terms are left out, since namesakes share them too.
    """
    return _shared_weight(terms, others, _terms_of(name))


@lru_cache(maxsize=4096)
def _terms_of(name: str) -> bytes:
    return split_stems([name]).hashes.tobytes()


@njit(cache=True, nogil=True)
def _shared_weight(terms: bytes, others: bytes, left_out: bytes) -> float:
    ours, our_weights = np.frombuffer(terms, np.uint32), np.frombuffer(terms, np.float32)
    theirs, their_weights = np.frombuffer(others, np.uint32), np.frombuffer(others, np.float32)
    unwanted = np.frombuffer(left_out, np.uint32)
    total = 0.0
    for i in range(0, len(ours), 2):
        best = np.float32(0)
        for j in range(0, len(theirs), 2):
            if theirs[j] == ours[i]:
                best = max(best, their_weights[j + 1])
        for term in unwanted:
            if term == ours[i]:
                best = np.float32(0)
        total += best * our_weights[i + 1]
    return total
