"""Reads the words that adjoin a mention: its grammar, an age, and the words that describe it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.kernel import borrowing_kernel, kernel
from streamlink.linking.features import topics as t
from streamlink.linking.features.topics import Cues, add_topic
from streamlink.text.lexicon import TOPIC_SIZE, Lexicon
from streamlink.text.stems import APOSTROPHE, COMMA, HYPHEN, LINE_BREAK, PUNCTUATION, SPACE

# The columns of `Label.counts`. Most count mentions; AGE is in years, and WORDS counts `words`.
BEFORE_NOUN, AFTER_PREPOSITION, AFTER_ARTICLE, AFTER_NAME, OPENS_LINE, ENDS_PHRASE = range(6)
INTRODUCED, SPEAKS, BESIDE_NUMBER, BESIDE_CONTEST, CALLED_CITY, CALLED_REGION = range(6, 12)
FORMER, AFTER_CAPITAL_ARTICLE, AGE, WORDS = range(12, 16)
_MOST_WORDS = 8
_PHRASE = 6  # the longest description that is read, in words
_CLOSE = 3


class TextArrays(NamedTuple):
    """The arrays of a `TextTerms`."""

    bounds: NDArray[np.int64]
    hashes: NDArray[np.uint32]
    offsets: NDArray[np.int32]
    is_number: NDArray[np.bool_]
    is_capitalised: NDArray[np.bool_]
    joints: NDArray[np.uint8]
    marks: NDArray[np.uint8]
    rows: NDArray[np.int32]
    term_bounds: NDArray[np.int64]
    terms: NDArray[np.uint32]
    weights: NDArray[np.float32]


class Label(NamedTuple):
    """What adjoins one group's mentions. `words` describe it, as "plumber" or "province" do."""

    counts: NDArray[np.int64]
    words: NDArray[np.uint32]  # stem hashes
    topic: NDArray[np.float32]  # of those words


@kernel
def new_label() -> Label:
    words = np.zeros(_MOST_WORDS, np.uint32)
    return Label(np.zeros(WORDS + 1, np.int64), words, np.zeros(TOPIC_SIZE, np.float32))


@borrowing_kernel
def clear(label: Label) -> None:
    label.counts.fill(0)
    label.topic.fill(0)


@borrowing_kernel
def read_neighbours(
    label: Label,
    begin: int,
    first: int,
    after: int,
    end: int,
    words: TextArrays,
    lexicon: Lexicon,
    cues: Cues,
) -> None:
    """Adds to `label` what adjoins words[first:after], in the text words[begin:end]."""
    counts, rows, marks, classes = label.counts, words.rows, words.marks, cues.classes
    if after >= end or words.joints[after] != SPACE:
        counts[ENDS_PHRASE] += 1
    elif not words.is_capitalised[after] and not words.is_number[after]:
        counts[BEFORE_NOUN] += lexicon.idf[rows[after]] > 0
    if first >= end or words.joints[first] == LINE_BREAK:
        counts[OPENS_LINE] += 1
    elif words.joints[first] == SPACE:
        before = first - 1
        counts[AFTER_PREPOSITION] += classes[rows[before]] & t.PLACE_PREPOSITION != 0
        if classes[rows[before]] & t.ARTICLE:
            counts[AFTER_ARTICLE] += 1
            is_inside = words.joints[before] == SPACE or marks[before] == COMMA
            counts[AFTER_CAPITAL_ARTICLE] += is_inside and words.is_capitalised[before]
        if (
            words.joints[before] == PUNCTUATION
            and words.offsets[first] - words.offsets[before] == 2
        ):
            before -= 1  # the s of a possessive
        counts[AFTER_NAME] += words.is_capitalised[before] and lexicon.idf[rows[before]] > 0
    if after > end or first >= after:
        return

    adjoining = close = 0
    if after < end and marks[after] == 0:
        adjoining |= classes[rows[after]]
    if marks[first] == 0:
        skips_of = classes[rows[first - 1]] & t.OF != 0 and marks[first - 1] == 0
        adjoining |= classes[rows[first - 1 - skips_of]]
    for word in range(max(first - _CLOSE, begin), min(after + _CLOSE, end)):
        close |= 0 if first <= word < after else classes[rows[word]]
    counts[SPEAKS] += adjoining & t.SPEECH != 0
    counts[CALLED_CITY] += adjoining & t.CITY_WORD != 0
    counts[CALLED_REGION] += adjoining & t.REGION_WORD != 0
    counts[BESIDE_CONTEST] += close & t.CONTEST != 0
    counts[BESIDE_NUMBER] += (after < end and marks[after] == 0 and words.is_number[after]) or (
        marks[first] == 0 and words.is_number[first - 1]
    )

    is_apposition = marks[first] == COMMA and after < end and marks[after] & COMMA != 0
    if marks[first] == 0 or is_apposition:
        _read_before(label, max(first - _PHRASE, begin), first, words, lexicon, cues)
    word = after + (after + 1 < end and marks[after] == APOSTROPHE)
    if word < end and marks[word] == COMMA:
        _read_apposition(label, word, end, words, lexicon, cues)
    elif word < end and marks[word] == 0 and not words.is_capitalised[word]:
        _describe(label, words.hashes[word], rows[word], lexicon)


@borrowing_kernel
def _read_before(
    label: Label, begin: int, first: int, words: TextArrays, lexicon: Lexicon, cues: Cues
) -> None:
    """Reads back from words[first]: "a 34-year-old plumber, NAME", "the city of NAME"."""
    rows, marks = words.rows, words.marks
    for word in range(first - 1, begin - 1, -1):
        classes = cues.classes[rows[word]]
        if words.is_number[word]:
            if marks[word + 1] == HYPHEN and cues.classes[rows[word + 1]] & t.YEAR:
                label.counts[AGE] = _age(words.hashes[word], cues)
        elif lexicon.idf[rows[word]] == 0 and not (word == first - 1 and classes & t.OF):
            label.counts[INTRODUCED] += marks[first] == COMMA and classes & t.INDEFINITE != 0
            return
        elif word >= first - 2:
            _describe(label, words.hashes[word], rows[word], lexicon)
        if marks[word] & ~(HYPHEN | APOSTROPHE):
            return


@borrowing_kernel
def _read_apposition(
    label: Label, first: int, end: int, words: TextArrays, lexicon: Lexicon, cues: Cues
) -> None:
    """Reads on from words[first], which follows a name and a comma: "34, a plumber from Leeds"."""
    rows, marks, classes = words.rows, words.marks, cues.classes
    age = first + (classes[rows[first]] & t.AGE != 0)
    is_set_off = age + 1 < end and marks[age + 1] == COMMA and not words.is_number[age + 1]
    if is_set_off and words.is_number[age]:
        label.counts[AGE], first = _age(words.hashes[age], cues), age + 1
    if not classes[rows[first]] & t.ARTICLE:
        return
    label.counts[INTRODUCED] += classes[rows[first]] & t.INDEFINITE != 0
    for word in range(first + 1, min(first + 1 + _PHRASE, end)):
        if marks[word] & ~HYPHEN or classes[rows[word]] & t.PLACE_PREPOSITION:
            return
        if words.is_number[word]:
            if word + 1 < end and classes[rows[word + 1]] & t.YEAR:
                label.counts[AGE] = _age(words.hashes[word], cues)
        elif not classes[rows[word]] & t.YEAR:
            label.counts[FORMER] += classes[rows[word]] & t.FORMER != 0
            _describe(label, words.hashes[word], rows[word], lexicon)


@borrowing_kernel
def _describe(label: Label, word: np.uint32, row: int, lexicon: Lexicon) -> None:
    if lexicon.idf[row] > 0 and label.counts[WORDS] < _MOST_WORDS:
        label.words[label.counts[WORDS]] = word
        label.counts[WORDS] += 1
        add_topic(label.topic, lexicon, row, lexicon.idf[row] * (1.1 - lexicon.capitalised[row]))


@borrowing_kernel
def _age(word: np.uint32, cues: Cues) -> int:
    """The number that the word is, or 0 if no one is that old."""
    for age in range(len(cues.ages)):
        if cues.ages[age] == word:
            return age
    return 0
