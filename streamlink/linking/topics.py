"""Directions in the lexicon's vector space that tell kinds of news and of entity apart."""

from functools import cache

import numpy as np
from numba import njit
from numpy.typing import NDArray

from streamlink.text.lexicon import TOPIC_SIZE, Lexicon, load_lexicon
from streamlink.text.terms import TextTerms

THEMES = {
    "sport": "football cricket rugby league team match coach championship tennis baseball club",
    "business": "company bank shares market investor corporation profit industry firm",
    "politics": "government minister party election parliament president military war",
    "place": "city town river province district village county island region",
    "works": "film album song band novel television series game",
    "culture": "language people ethnic religion culture history",
}
THEME_COUNT = len(THEMES)


@cache
def theme_vectors() -> NDArray[np.float32]:
    """(THEME_COUNT, TOPIC_SIZE) unit vectors."""
    terms, vectors = TextTerms(list(THEMES.values())), load_lexicon().vectors
    sums = np.add.reduceat(vectors[terms.word_rows].astype(np.float32), terms.words.bounds[:-1])
    return sums / np.linalg.norm(sums, axis=1, keepdims=True)


@njit(cache=True, nogil=True, fastmath=True)
def add_topic(topic: NDArray[np.float32], lexicon: Lexicon, row: int, weight: float) -> None:
    scale = np.float32(weight)
    for i in range(TOPIC_SIZE):
        topic[i] += scale * lexicon.vectors[row, i]


@njit(cache=True, nogil=True, fastmath=True)
def dot(first: NDArray, second: NDArray[np.float32]) -> float:
    total = np.float32(0)
    for i in range(TOPIC_SIZE):
        total += first[i] * second[i]
    return total


@njit(cache=True, nogil=True, fastmath=True)
def normalise(topic: NDArray[np.float32]) -> None:
    scale = np.float32(1 / np.sqrt(dot(topic, topic) + 1e-9))
    for i in range(TOPIC_SIZE):
        topic[i] *= scale
