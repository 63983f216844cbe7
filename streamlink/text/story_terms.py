"""The terms that tell one event from another. Each is 32 bits: a hash, a facet and a weight."""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.kernel import borrowing_kernel

# Facets. A word that has several in one article takes the last of them.
WORD, NAME, PERSON, YEAR, WEEKDAY, FIGURE = range(6)
FACETS = 8  # as many as their bits can hold
FULL_WEIGHT = 255
_FACET_SHIFT, _HASH_SHIFT = 8, 11


@borrowing_kernel
def short_hash(stem: int) -> int:
    """Of 21 bits, and never 0."""
    return max(1, (stem * 0x1E3779B1 >> 16) & (2 ** (32 - _HASH_SHIFT) - 1))


@borrowing_kernel
def hash_of(term: int) -> np.int64:
    return np.int64(term) >> _HASH_SHIFT


@borrowing_kernel
def facet_of(term: int) -> np.int64:
    return np.int64(term) >> _FACET_SHIFT & 7


@borrowing_kernel
def weight_of(term: int) -> np.float64:
    return (np.int64(term) & FULL_WEIGHT) * (1 / FULL_WEIGHT)


@borrowing_kernel
def pack_heaviest(
    hashes: NDArray[np.uint32],
    facets: NDArray[np.uint8],
    weights: NDArray[np.float32],
    terms: NDArray[np.uint32],
) -> float:
    """Fills `terms` with the heaviest, in order and scaled to length 1, and then with zeros.

    The other arrays are parallel. Returns the length that the chosen weights had.
    """
    count = 0
    for place in range(len(weights)):
        weight = weights[place]
        if weight == 0 or (count == len(terms) and weight <= weights[terms[count - 1]]):
            continue
        count = min(count + 1, len(terms))
        rank = count - 1
        while rank and weights[terms[rank - 1]] < weight:
            terms[rank] = terms[rank - 1]
            rank -= 1
        terms[rank] = place
    total = 0.0
    for rank in range(count):
        total += weights[terms[rank]] ** 2
    length = total**0.5
    for rank in range(len(terms)):
        if rank < count:
            place = terms[rank]
            weight = int(weights[place] / length * FULL_WEIGHT + 0.5)
            terms[rank] = hashes[place] << _HASH_SHIFT | facets[place] << _FACET_SHIFT | weight
        else:
            terms[rank] = 0
    return length
