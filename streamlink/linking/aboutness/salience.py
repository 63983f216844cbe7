"""The probability that an article is about an entity: a logistic regression.

No feature is a share of the article, so text that is added at its end lowers no salience.
`streamlink.training.salience` fits the weights.
"""

from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import orjson
from numpy.typing import NDArray

from streamlink.compiled.kernel import kernel
from streamlink.linking.aboutness.mention_arrays import MentionArrays
from streamlink.text.lexicon import load_lexicon
from streamlink.text.stems import FULL_STOP, LINE_BREAK
from streamlink.text.terms import TextTerms

WEIGHTS_PATH = Path(__file__).with_name("salience.json")
MODELS = ("without headline", "with headline")
FEATURES = (
    "is named",  # outside the credits
    "words in headline",  # the share of a name's idf that the headline has
    "in first sentence",  # of the body
    "early",  # its first mention, in the headline or the body
    "first",  # 1 / its rank by first mention
    "early mentions",
    "mentions",
    "rarity",  # of its names' rarest word
)
(
    _IS_NAMED,
    _WORDS_IN_HEADLINE,
    _IN_FIRST_SENTENCE,
    _EARLY,
    _FIRST,
    _EARLY_MENTIONS,
    _MENTIONS,
    _RARITY,
) = range(len(FEATURES))
_COLUMNS = len(FEATURES)
_HALF_WAY = 300  # characters after which a mention counts half
_HEADLINE_WORDS = 64
_SHORTEST_SENTENCE = 12  # words; an earlier full stop is taken for an abbreviation or a dateline
_TOP_IDF = 9.0


def saliences(terms: TextTerms, mentions: MentionArrays) -> list[list[float]]:
    """For each article, one for each of its groups."""
    table, models = salience_features(terms, mentions)
    values = probabilities(table, models, _shipped_weights()).round(4).tolist()
    return [values[first:end] for first, end in pairwise(mentions.group_bounds.tolist())]


def salience_features(
    terms: TextTerms, mentions: MentionArrays
) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Returns (groups, FEATURES), and each group's index into MODELS."""
    words = terms.words
    table = _features(
        words.bounds,
        words.hashes,
        words.offsets,
        words.joints,
        words.marks,
        terms.word_rows,
        load_lexicon().idf,
        mentions.bounds,
        mentions.body_starts,
        mentions.starts,
        mentions.ends,
        mentions.referents[mentions.groups],
        mentions.is_credit,
        len(mentions.referents),
    )
    has_headline = (mentions.body_starts > 1).astype(np.int64)
    return table[mentions.referents], has_headline.repeat(np.diff(mentions.group_bounds))


def probabilities(
    table: NDArray[np.float64], models: NDArray[np.int64], weights: NDArray[np.float64]
) -> NDArray[np.float64]:
    """`weights` is (MODELS, FEATURES). A name that stands only in credits gets 0."""
    return np.asarray(table[:, _IS_NAMED] / (1 + np.exp(-(table * weights[models]).sum(axis=1))))


@cache
def _shipped_weights() -> NDArray[np.float64]:
    stored = orjson.loads(WEIGHTS_PATH.read_bytes())
    return np.array([[stored[model][feature] for feature in FEATURES] for model in MODELS])


@kernel
def _features(
    word_bounds: NDArray[np.int64],
    stems: NDArray[np.uint32],
    offsets: NDArray[np.int32],
    joints: NDArray[np.uint8],
    marks: NDArray[np.uint8],
    word_rows: NDArray[np.int32],
    idf: NDArray[np.float32],
    mention_bounds: NDArray[np.int64],
    body_starts: NDArray[np.int64],
    starts: NDArray[np.int64],
    ends: NDArray[np.int64],
    referents: NDArray[np.int64],
    is_credit: NDArray[np.bool_],
    rows: int,
) -> NDArray[np.float64]:
    """Returns (rows, FEATURES), filled for the row that `referents` gives each mention."""
    table = np.zeros((rows, _COLUMNS))
    for article in range(len(body_starts)):
        first, last = word_bounds[article], word_bounds[article + 1]
        body = first
        while body < last and offsets[body] < body_starts[article]:
            body += 1
        second = body + _SHORTEST_SENTENCE
        while second < last and joints[second] != LINE_BREAK and not marks[second] & FULL_STOP:
            second += 1
        word, named = first, 0
        for mention in range(mention_bounds[article], mention_bounds[article + 1]):
            if is_credit[mention]:
                continue
            row, start = referents[mention], starts[mention]
            while word < last and offsets[word] < start:
                word += 1
            total = in_headline = 0.0
            for own in range(word, last):
                if offsets[own] >= ends[mention]:
                    break
                rarity = idf[word_rows[own]] or _TOP_IDF / 2  # "US" is a stop word
                total += rarity
                table[row, _RARITY] = max(table[row, _RARITY], rarity / _TOP_IDF)
                for other in range(first, min(body, first + _HEADLINE_WORDS)):
                    if stems[other] == stems[own]:
                        in_headline += rarity
                        break
            share = in_headline / max(total, 1e-9)
            if start < body_starts[article]:
                share = 1.0
            elif word < second:
                table[row, _IN_FIRST_SENTENCE] = 1
            table[row, _WORDS_IN_HEADLINE] = max(table[row, _WORDS_IN_HEADLINE], share)
            earliness = _HALF_WAY / (_HALF_WAY + max(0, start - body_starts[article]))
            if not table[row, _IS_NAMED]:
                named += 1
                table[row, _IS_NAMED], table[row, _FIRST] = 1, 1 / named
                table[row, _EARLY] = earliness
            table[row, _EARLY_MENTIONS] += earliness
            table[row, _MENTIONS] += 1
    for row in range(rows):
        table[row, _EARLY_MENTIONS] = np.log1p(table[row, _EARLY_MENTIONS])
        table[row, _MENTIONS] = np.log1p(table[row, _MENTIONS])
    return table
