"""Term weights: stemmed tf-idf without stop words, the same for articles and entities."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.hash_table import slot_of, table_size
from streamlink.compiled.kernel import kernel
from streamlink.text.lexicon import load_lexicon
from streamlink.text.stems import split_stems

TERM = np.dtype([("term", "<u4"), ("weight", "<f4")])
_HASH, _WEIGHT = range(2)  # the fields of TERM, as columns
FINGERPRINT_SIZE = 16


class TextTerms:
    """The words and weighted terms of a batch of texts.

    Text i has the distinct terms `terms[bounds[i]:bounds[i + 1]]`, whose `weights` have length 1.
    `word_rows` parallels `words.hashes` with rows of the lexicon.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        lexicon = load_lexicon()
        self.words = words = split_stems(texts)
        self.word_rows, self.bounds, self.terms, self.weights = _weigh(
            words.bounds, words.hashes, words.is_number, lexicon.table, lexicon.rows, lexicon.idf
        )

    def packed(self, limit: int) -> list[bytes]:
        """Each text's top terms as TERM rows, highest weight first, scaled to length 1."""
        rows, counts = _top_terms(self.bounds, self.terms, self.weights, limit)
        data, step = rows.tobytes(), limit * TERM.itemsize
        return [
            data[i * step : i * step + count * TERM.itemsize]
            for i, count in enumerate(counts.tolist())
        ]

    @property
    def fingerprints(self) -> list[bytes]:
        """Each text's MinHash of three-word shingles: FINGERPRINT_SIZE values of <u4."""
        return [row.tobytes() for row in _min_hashes(self.words.bounds, self.words.hashes)]


@cache
def direction(start: str, end: str) -> NDArray[np.float32]:
    """The unit vector from the mean of some words' topics to that of others."""
    first, second = (load_lexicon().vectors[TextTerms([t]).word_rows].mean(0) for t in (start, end))
    return np.asarray((second - first) / np.linalg.norm(second - first), np.float32)


def pack_many(texts: Sequence[str], limit: int) -> list[bytes]:
    return TextTerms(texts).packed(limit)


def pack_terms(text: str, limit: int) -> bytes:
    return pack_many([text], limit)[0]


def unpack_terms(packed: bytes) -> NDArray[np.void]:
    return np.frombuffer(packed, dtype=TERM)


@kernel
def _weigh(
    word_bounds: NDArray[np.int64],
    hashes: NDArray[np.uint32],
    is_number: NDArray[np.bool_],
    known: NDArray[np.uint32],
    known_rows: NDArray[np.int32],
    idf: NDArray[np.float32],
) -> tuple:
    """Weighs each distinct term by sqrt(tf) * idf.

    Returns (words,) lexicon rows, (texts + 1,) bounds, and (terms,) hashes and weights.
    """
    word_rows = np.empty(len(hashes), np.int32)
    bounds = np.zeros(len(word_bounds), np.int64)
    terms = np.empty(len(hashes), np.uint32)
    weights = np.zeros(len(hashes), np.float32)
    count = 0
    for text in range(len(word_bounds) - 1):
        seen = np.zeros(table_size(word_bounds[text + 1] - word_bounds[text]), np.uint32)
        places = np.empty(len(seen), np.int32)
        total = 0.0
        for word in range(word_bounds[text], word_bounds[text + 1]):
            term = hashes[word]
            row = word_rows[word] = known_rows[slot_of(known, term)]
            if is_number[word] or idf[row] == 0:
                continue
            slot = slot_of(seen, term)
            if seen[slot] == 0:
                seen[slot] = terms[count] = term
                places[slot] = count
                count += 1
            weights[places[slot]] += idf[row] * idf[row]
            total += idf[row] * idf[row]
        for place in range(bounds[text], count):
            weights[place] = np.sqrt(weights[place] / total)
        bounds[text + 1] = count
    return word_rows, bounds, terms[:count], weights[:count]


@kernel
def _top_terms(
    bounds: NDArray[np.int64], terms: NDArray[np.uint32], weights: NDArray[np.float32], limit: int
) -> tuple:
    """Returns (texts, limit, 2) rows of term and weight bits, and how many each text fills."""
    rows = np.zeros((len(bounds) - 1, limit, 2), np.uint32)
    best = rows.view(np.float32)
    counts = np.zeros(len(bounds) - 1, np.int64)
    for text in range(len(bounds) - 1):
        count = 0
        for term in range(bounds[text], bounds[text + 1]):
            if count == limit and weights[term] <= best[text, limit - 1, _WEIGHT]:
                continue
            count = min(count + 1, limit)
            place = count - 1
            while place and best[text, place - 1, _WEIGHT] < weights[term]:
                rows[text, place, _HASH] = rows[text, place - 1, _HASH]
                rows[text, place, _WEIGHT] = rows[text, place - 1, _WEIGHT]
                place -= 1
            rows[text, place, _HASH] = terms[term]
            best[text, place, _WEIGHT] = weights[term]
        total = 0.0
        for place in range(count):
            total += best[text, place, _WEIGHT] ** 2
        for place in range(count):
            best[text, place, _WEIGHT] /= np.sqrt(total)
        counts[text] = count
    return rows, counts


@kernel
def _min_hashes(bounds: NDArray[np.int64], hashes: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Returns (texts, FINGERPRINT_SIZE): the smallest shingle under each hash function."""
    least = np.full((len(bounds) - 1, FINGERPRINT_SIZE), 0xFFFFFFFF, np.uint32)
    for text in range(len(bounds) - 1):
        first = second = np.int64(0)
        for word in range(bounds[text], bounds[text + 1]):
            third = np.int64(hashes[word])
            shingle = np.uint32((first * 0x1E3779B1 + second * 0x05EBCA6B + third) >> 3)
            first, second = second, third
            if word < min(bounds[text] + 2, bounds[text + 1] - 1):
                continue
            for order in range(FINGERPRINT_SIZE):
                value = np.uint32(shingle * np.uint32(0x27D4EB2F + order * 0x165667B2))
                least[text, order] = min(least[text, order], value)
    return least
