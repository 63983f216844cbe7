"""How similar two contexts are, leaving out the name in question."""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.hash_table import slot_of
from streamlink.compiled.kernel import kernel
from streamlink.text.lexicon import load_lexicon
from streamlink.text.short_cache import ShortCache
from streamlink.text.stems import split_stems


def context_similarity(terms: bytes, others: bytes, name: str) -> float:
    """The cosine of packed terms. `others` may join several texts: a term counts at its best.

    The name's own terms are left out, since namesakes share them too. The result is scaled up by
    the weight that was left out, which in a brief can be most of it.
    """
    return _shared_weight(terms, others, _terms_of(name))


def topic_similarity(terms: bytes, others: bytes, name: str) -> float:
    """The cosine of their topic vectors, which texts of one field reach without a shared term.

    It is 1 if either has no topic.
    """
    lexicon, left_out = load_lexicon(), _terms_of(name)
    return _topic_cosine(terms, others, left_out, lexicon.table, lexicon.rows, lexicon.vectors)


def _stem_hashes(word: str) -> bytes:
    return split_stems([word]).hashes.tobytes()


_BY_WORD = ShortCache(_stem_hashes, 1 << 15, longest=32)  # words come again more than names do


def _terms_of(name: str) -> bytes:
    return b"".join(map(_BY_WORD.__getitem__, name.split()))


@kernel
def _shared_weight(terms: bytes, others: bytes, left_out: bytes) -> float:
    """`terms` and `others` are (hash, weight) pairs of four bytes each. `left_out` is hashes."""
    ours, our_weights = np.frombuffer(terms, np.uint32), np.frombuffer(terms, np.float32)
    theirs, their_weights = np.frombuffer(others, np.uint32), np.frombuffer(others, np.float32)
    unwanted = np.frombuffer(left_out, np.uint32)
    total = name_weight = 0.0
    for i in range(0, len(ours), 2):
        best = np.float32(0)
        for j in range(0, len(theirs), 2):
            if theirs[j] == ours[i]:
                best = max(best, their_weights[j + 1])
        for term in unwanted:
            if term == ours[i]:
                best = np.float32(0)
                name_weight += our_weights[i + 1] ** 2
                break
        total += best * our_weights[i + 1]
    return total / max(0.5, 1 - name_weight)


@kernel
def _topic_cosine(
    terms: bytes,
    others: bytes,
    left_out: bytes,
    known: NDArray[np.uint32],
    known_rows: NDArray[np.int32],
    vectors: NDArray[np.int8],
) -> float:
    ours = _topic(terms, left_out, known, known_rows, vectors)
    theirs = _topic(others, left_out, known, known_rows, vectors)
    product = our_square = their_square = 0.0
    for i in range(len(ours)):  # numba's `sum` would import scipy, which is slow to load
        product += ours[i] * theirs[i]
        our_square += ours[i] ** 2
        their_square += theirs[i] ** 2
    lengths = our_square * their_square
    return product / lengths**0.5 if lengths else 1.0


@kernel
def _topic(
    terms: bytes,
    left_out: bytes,
    known: NDArray[np.uint32],
    known_rows: NDArray[np.int32],
    vectors: NDArray[np.int8],
) -> NDArray[np.float64]:
    """Returns (TOPIC_SIZE,): the weighted sum of the vectors of the terms that the lexicon has."""
    hashes, weights = np.frombuffer(terms, np.uint32), np.frombuffer(terms, np.float32)
    unwanted = np.frombuffer(left_out, np.uint32)
    topic = np.zeros(vectors.shape[1])
    for i in range(0, len(hashes), 2):
        row = known_rows[slot_of(known, hashes[i])]
        if row and hashes[i] not in unwanted:
            for column in range(len(topic)):
                topic[column] += weights[i + 1] * vectors[row, column]
    return topic
