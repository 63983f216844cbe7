"""Directions in the lexicon's vector space that tell kinds of news and of entity apart."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.kernel import fastmath_kernel, kernel
from streamlink.text.english.cues import ARTICLES, PLACE_PREPOSITIONS, THEMES
from streamlink.text.english.name_words import COMPANY_SUFFIXES
from streamlink.text.lexicon import TOPIC_SIZE, Lexicon, load_lexicon
from streamlink.text.stems import split_stems
from streamlink.text.terms import TextTerms

THEME_COUNT = len(THEMES)
SPORT, BUSINESS, POLITICS, REGION, CITY, WORKS, CULTURE = range(THEME_COUNT)  # as in THEMES


class Cues(NamedTuple):
    """The word lists that the features look for, as stem hashes, and the themes' directions."""

    themes: NDArray[np.float32]  # (THEME_COUNT, TOPIC_SIZE) unit vectors
    place_prepositions: NDArray[np.uint32]
    articles: NDArray[np.uint32]
    company_suffixes: NDArray[np.uint32]


@cache
def load_cues() -> Cues:
    terms, vectors = TextTerms(list(THEMES.values())), load_lexicon().vectors
    sums = np.add.reduceat(vectors[terms.word_rows].astype(np.float32), terms.words.bounds[:-1])
    return Cues(
        sums / np.linalg.norm(sums, axis=1, keepdims=True),
        split_stems([PLACE_PREPOSITIONS]).hashes,
        split_stems([ARTICLES]).hashes,
        split_stems(sorted(COMPANY_SUFFIXES)).hashes,
    )


@kernel
def contains(words: NDArray[np.uint32], word: np.uint32) -> bool:
    for index in range(len(words)):  # noqa: SIM110 (numba has no any())
        if words[index] == word:
            return True
    return False


@fastmath_kernel
def add_topic(topic: NDArray[np.float32], lexicon: Lexicon, row: int, weight: float) -> None:
    """Adds the vector of a lexicon row to `topic`. Every topic is (TOPIC_SIZE,)."""
    scale = np.float32(weight)
    for i in range(TOPIC_SIZE):
        topic[i] += scale * lexicon.vectors[row, i]


@fastmath_kernel
def dot(first: NDArray, second: NDArray[np.float32]) -> Any:
    total = np.float32(0)
    for i in range(TOPIC_SIZE):
        total += first[i] * second[i]
    return total


@fastmath_kernel
def normalise(topic: NDArray[np.float32]) -> None:
    scale = np.float32(1 / np.sqrt(dot(topic, topic) + 1e-9))
    for i in range(TOPIC_SIZE):
        topic[i] *= scale
