"""Finds the recent articles most like a new one, with bounded work for each."""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.kernel import kernel
from streamlink.compiled.prefetch import prefetch
from streamlink.text.terms import FINGERPRINT_SIZE

TERMS = 32  # an article is indexed under this many of its weightiest terms
_POSTINGS = 16  # a bucket keeps its newest postings
_FOUND = 8
_EMPTY = -1
_TERM, _NUMBER, _WEIGHT = range(3)  # the rows of a bucket
_SLOT, _COSINE, _SHINGLES = range(3)  # the columns of a search's result


class TermIndex:
    """A ring of `size` articles. Article number n has slot n % size, until n + size takes it."""

    def __init__(self, size: int, window: float) -> None:
        buckets = 1 << max(8, (size * TERMS * 3 // _POSTINGS).bit_length())
        self._postings = np.zeros((buckets, 3, _POSTINGS), np.uint32)
        self._numbers = np.full(size, _EMPTY, np.int64)
        self._times = np.zeros(size)
        self._fingerprints = np.zeros((size, FINGERPRINT_SIZE), np.uint32)
        self._scores = np.zeros(size)
        self._found = np.zeros((_FOUND, 3))
        self._window = float(window)

    def add(self, number: int, time: float, terms: bytes, fingerprint: bytes) -> None:
        """Numbers must rise. A time of NaN is within the window of every other."""
        slot = number % len(self._numbers)
        number %= 2**32 - 2**32 % len(self._numbers)  # so that it fits 32 bits, in the same slot
        self._numbers[slot] = number
        self._times[slot] = time
        _post(self._postings, self._fingerprints, number, terms, fingerprint)

    def remove(self, number: int) -> None:
        self._numbers[number % len(self._numbers)] = _EMPTY

    def search(self, time: float, terms: bytes, fingerprint: bytes, least: float) -> list:
        """Returns [slot, cosine, share of equal fingerprint values], best first."""
        count = _search(
            self._postings,
            self._numbers,
            self._times,
            self._fingerprints,
            self._scores,
            self._found,
            time,
            self._window,
            terms,
            fingerprint,
            least,
        )
        return self._found[:count].tolist() if count else []


@kernel
def _bucket_of(term: int, buckets: int) -> np.int64:
    return (np.int64(term) * 0x1E3779B1 >> 20) & (buckets - 1)


@kernel
def _post(
    postings: NDArray[np.uint32],
    fingerprints: NDArray[np.uint32],
    number: int,
    terms: bytes,
    fingerprint: bytes,
) -> None:
    """Puts the article first in each term's bucket of `postings` (buckets, 3, _POSTINGS)."""
    pairs = np.frombuffer(terms, np.uint32)
    for i in range(min(len(pairs) // 2, TERMS)):
        bucket = postings[_bucket_of(pairs[2 * i], len(postings))]
        for field in range(3):
            for place in range(_POSTINGS - 1, 0, -1):
                bucket[field, place] = bucket[field, place - 1]
        bucket[_TERM, 0], bucket[_WEIGHT, 0] = pairs[2 * i], pairs[2 * i + 1]
        bucket[_NUMBER, 0] = number
    values = np.frombuffer(fingerprint, np.uint32)
    for i in range(min(len(values), FINGERPRINT_SIZE)):
        fingerprints[number % len(fingerprints), i] = values[i]


@kernel
def _search(
    postings: NDArray[np.uint32],
    numbers: NDArray[np.int64],
    times: NDArray[np.float64],
    fingerprints: NDArray[np.uint32],
    scores: NDArray[np.float64],
    found: NDArray[np.float64],
    time: float,
    window: float,
    terms: bytes,
    fingerprint: bytes,
    least: float,
) -> int:
    """Fills `found` (_FOUND, 3), and returns the number of its rows that are in use.

    `scores` (size,) is working space. It is all zeros before and after the call.
    """
    pairs, weights = np.frombuffer(terms, np.uint32), np.frombuffer(terms, np.float32)
    posted_weights = postings.view(np.float32)
    slots = np.empty(TERMS * _POSTINGS, np.int64)
    reached = 0
    for i in range(min(len(pairs) // 2, TERMS)):
        for field in range(3):
            prefetch(postings[_bucket_of(pairs[2 * i], len(postings))], field)
    for i in range(min(len(pairs) // 2, TERMS)):
        bucket = _bucket_of(pairs[2 * i], len(postings))
        for place in range(_POSTINGS):
            if postings[bucket, _TERM, place] != pairs[2 * i]:
                continue
            number = postings[bucket, _NUMBER, place]
            slot = number % np.uint32(len(numbers))
            if numbers[slot] != number or abs(times[slot] - time) > window:
                continue
            if scores[slot] == 0:
                slots[reached] = slot
                reached += 1
            scores[slot] += weights[2 * i + 1] * posted_weights[bucket, _WEIGHT, place]
    count = _take_best(slots[:reached], scores, least, found)
    values = np.frombuffer(fingerprint, np.uint32)
    for row in range(count):
        equal = 0
        for i in range(min(len(values), FINGERPRINT_SIZE)):
            equal += values[i] == fingerprints[int(found[row, _SLOT]), i]
        found[row, _SHINGLES] = equal / FINGERPRINT_SIZE
    return count


@kernel
def _take_best(
    slots: NDArray[np.int64], scores: NDArray[np.float64], least: float, found: NDArray[np.float64]
) -> int:
    """Sorts the best of `slots` into `found`, and sets their scores back to zero."""
    count = 0
    for slot in slots:
        score, scores[slot] = scores[slot], 0.0
        if score < least or (count == _FOUND and score <= found[-1, _COSINE]):
            continue
        count = min(count + 1, _FOUND)
        place = count - 1
        while place and found[place - 1, _COSINE] < score:
            found[place, _SLOT] = found[place - 1, _SLOT]
            found[place, _COSINE] = found[place - 1, _COSINE]
            place -= 1
        found[place, _SLOT], found[place, _COSINE] = slot, score
    return count
