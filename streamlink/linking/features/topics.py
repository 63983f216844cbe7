"""Directions in the lexicon's vector space that tell kinds of news and of entity apart."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.kernel import borrowing_kernel, fastmath_kernel
from streamlink.text.english.cues import PRIVATE_ROLES, PUBLIC_ROLES, SPORTS, THEMES, WORD_CLASSES
from streamlink.text.english.name_words import COMPANY_SUFFIXES, PERSON_SUFFIXES
from streamlink.text.lexicon import TOPIC_SIZE, Lexicon, load_lexicon
from streamlink.text.stems import split_stems
from streamlink.text.terms import TextTerms, direction

THEME_COUNT = len(THEMES)
SPORT, BUSINESS, POLITICS, REGION, CITY, WORKS, CULTURE = range(THEME_COUNT)  # as in THEMES
SPORT_COUNT = len(SPORTS)
INDIVIDUAL = list(SPORTS).index("individual") + 1  # as in `Cues.sports`
# The bits of `Cues.classes`, as in WORD_CLASSES.
_BITS = [1 << bit for bit in range(len(WORD_CLASSES))]
PLACE_PREPOSITION, ARTICLE, INDEFINITE, OF, AGE, YEAR = _BITS[:6]
SPEECH, CONTEST, CITY_WORD, REGION_WORD, FORMER = _BITS[6:]
_OLDEST = 110


class Cues(NamedTuple):
    """The word lists that the features look for, and the themes' directions."""

    themes: NDArray[np.float32]  # (THEME_COUNT, TOPIC_SIZE) unit vectors
    private: NDArray[np.float32]  # (TOPIC_SIZE,) from the words for public roles to private ones
    classes: NDArray[np.uint16]  # (stems,) for each row of the lexicon, the bits of its classes
    sports: NDArray[np.uint8]  # (stems,) 1 + the index of the sport that it tells, or 0
    company_suffixes: NDArray[np.uint32]  # stem hashes, as are the next two
    person_suffixes: NDArray[np.uint32]
    ages: NDArray[np.uint32]  # the numbers from 0 up


@cache
def load_cues() -> Cues:
    terms, vectors = TextTerms(list(THEMES.values())), load_lexicon().vectors
    sums = np.add.reduceat(vectors[terms.word_rows].astype(np.float32), terms.words.bounds[:-1])
    classes, sports = np.zeros(len(vectors), np.uint16), np.zeros(len(vectors), np.uint8)
    for bit, words in enumerate(WORD_CLASSES.values()):
        classes[TextTerms([words]).word_rows] |= 1 << bit
    for number, words in enumerate(SPORTS.values(), 1):
        sports[TextTerms([words]).word_rows] = number
    classes[0] = sports[0] = 0  # the row of every unknown word
    return Cues(
        sums / np.linalg.norm(sums, axis=1, keepdims=True),
        direction(PUBLIC_ROLES, PRIVATE_ROLES),
        classes,
        sports,
        split_stems(sorted(COMPANY_SUFFIXES)).hashes,
        split_stems(sorted(PERSON_SUFFIXES)).hashes,
        split_stems(list(map(str, range(_OLDEST)))).hashes,
    )


@borrowing_kernel
def contains(words: NDArray[np.uint32], word: np.uint32) -> bool:
    for index in range(len(words)):  # noqa: SIM110 (numba has no any())
        if words[index] == word:
            return True
    return False


@borrowing_kernel
def argmax(values: NDArray[np.float32]) -> int:
    """numba's own version would load SciPy's BLAS into every process."""
    best = 0
    for index in range(len(values)):
        if values[index] > values[best]:
            best = index
    return best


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
