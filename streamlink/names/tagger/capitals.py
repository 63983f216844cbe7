"""What the lexicon and the KB add to the network's view of a capitalised word."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.dense import Floats
from streamlink.compiled.hash_table import slot_of
from streamlink.compiled.kernel import kernel
from streamlink.names.known_names import KnownNames
from streamlink.names.tagger.features import (
    WORD_MEAN,
    Features,
    Indices,
    assume_lower_case,
    unseen_headline_words,
)
from streamlink.names.tagger.weights import OUTSIDE, SINGLE
from streamlink.text.english.word_roles import HYPHEN
from streamlink.text.lexicon import load_lexicon
from streamlink.text.stems import WORD_LETTERS, stem_hash
from streamlink.text.tokenizer.characters import ACCENT, CLASS_BITS, CLASS_MASK
from streamlink.text.tokenizer.scanner import CAPITALS, NUMBER, TITLE_CASE, Codes, Tokens
from streamlink.text.tokenizer.tokens import FIRST, STOP, TokenBatch

_COMMON, _SURELY_COMMON = 0.55, 0.7  # shares of a word's uses that are in lower case
# A word's lead is its score as a name less its score as none.
_WEAK_LEAD = 4.0  # for a word that is always in lower case
_NEAR_MISS = 9.5  # how far a word may trail
_SHORT_ARTICLE = 80  # tokens


class Capitals:
    """The scored words of a batch. Its methods come in the order in which the tagger calls them."""

    def __init__(self, batch: TokenBatch, features: Features, known: KnownNames | None) -> None:
        self._batch, self._features, self._known = batch, features, known
        lexicon = load_lexicon()
        stems = _stem_rows(
            batch.letters, batch.tokens, features.scored, lexicon.table, lexicon.rows
        )
        self._shares = 1 - lexicon.capitalised[stems]

    def explain_headlines(self) -> None:
        """Tells the network which Title Case words are common, where the prose does not."""
        rows = unseen_headline_words(self._features)
        if len(rows := rows[self._shares[rows] > _COMMON]):
            assume_lower_case(self._features, rows[self._are_common(rows)])

    def second_opinion(self, names: NDArray[np.int64], scores: Floats) -> NDArray[np.int64]:
        """The KB decides close calls: "Facebook ads" has a name, and "Innovation" is none."""
        if self._known is None:
            return names
        tokens, scored = self._batch.tokens, self._features.scored
        leads = scores[1 : len(scored) + 1, SINGLE] - scores[1 : len(scored) + 1, OUTSIDE]
        words = self._features.neighbours[:, WORD_MEAN]
        weak = _weak_names(leads, self._shares, words, names).nonzero()[0]
        missed = _near_misses(leads, self._shares, tokens, scored, names)
        weak = weak[self._ask(self._known.is_common_noun, names[weak])]
        missed = missed[self._ask(self._known.is_proper_noun, missed)]
        if len(weak):
            names = np.delete(names, weak, axis=0)
        if len(missed):
            places = np.searchsorted(names[:, FIRST], missed[:, FIRST])
            names = np.insert(names, places, missed, axis=0)
        return names

    def _ask(self, question: Callable[[str], bool], names: NDArray[np.int64]) -> NDArray[np.bool_]:
        scored = self._features.scored
        words = self._batch.words(scored[names[:, FIRST]], scored[names[:, STOP] - 1])
        return np.fromiter(map(question, words), bool)

    def _are_common(self, rows: NDArray[np.int64]) -> NDArray[np.bool_]:
        """With no body to show that "Trump" and "White House" are names, the KB is asked."""
        bounds, tokens = self._batch.bounds, self._features.scored[rows]
        is_common = self._shares[rows] > _SURELY_COMMON
        texts = bounds.searchsorted(tokens, side="right") - 1
        is_short = np.diff(bounds[::2])[texts // 2] < _SHORT_ARTICLE
        if self._known and is_short.any():
            tokens, texts = tokens[is_short], texts[is_short]
            before = np.maximum(tokens - 1, bounds[texts])
            after = np.minimum(tokens + 1, bounds[texts + 1] - 1)
            ranges = (tokens, tokens), (before, tokens), (tokens, after)
            phrases = zip(*(self._batch.words(first, last) for first, last in ranges), strict=True)
            is_common[is_short] = [not any(map(self._known.is_mostly_name, p)) for p in phrases]
        return is_common


@kernel
def _stem_rows(
    letters: Codes, tokens: Tokens, scored: Indices, table: NDArray[np.uint32], rows: Indices
) -> Indices:
    """(scored,) each capitalised word's row in the lexicon; for other tokens, the unknown row."""
    stems = np.zeros(len(scored), np.int32)
    word = np.empty(WORD_LETTERS, np.uint16)
    for row in range(len(scored)):
        token, length = tokens[scored[row]], 0
        for at in range(token.start, token.end if token.kind >= TITLE_CASE else token.start):
            if letters[at] & CLASS_MASK > ACCENT and length < WORD_LETTERS:
                word[length] = letters[at] >> CLASS_BITS
                length += 1
        if length > 2:  # "US" is not "us"
            stems[row] = rows[slot_of(table, stem_hash(word, length))]
    return stems


@kernel
def _weak_names(
    leads: Floats, shares: Floats, words: Indices, names: NDArray[np.int64]
) -> NDArray[np.bool_]:
    """Which of (names, 2) `names` are one common word with a small lead.

    (scored,) `words` numbers each article's words, so that "King" stays beside "Billie Jean King".
    """
    is_weak = np.zeros(len(names), np.bool_)
    is_edge = np.zeros(2 * len(words) + 1, np.bool_)
    for name in range(len(names)):
        first, last = names[name, FIRST], names[name, STOP] - 1
        if first == last:
            is_weak[name] = leads[first] < _WEAK_LEAD * shares[first]
        else:
            is_edge[words[first]] = is_edge[words[last]] = True
    for name in range(len(names)):
        is_weak[name] &= not is_edge[words[names[name, FIRST]]]
    return is_weak


@kernel
def _near_misses(
    leads: Floats, shares: Floats, tokens: Tokens, scored: Indices, names: NDArray[np.int64]
) -> NDArray[np.int64]:
    """(misses, 2) ranges of scored rows outside `names`: a word, or one such as "COVID-19"."""
    is_free = np.ones(len(scored), np.bool_)
    for name in range(len(names)):
        is_free[names[name, FIRST] : names[name, STOP]] = False
    misses, count = np.empty((len(scored), 2), np.int64), 0
    for row in range(len(scored)):
        i = scored[row]
        if not is_free[row] or leads[row] < -_NEAR_MISS or shares[row] > _SURELY_COMMON:
            continue
        has_number = (
            row + 2 < len(scored)
            and is_free[row + 2]
            and tokens[i].end + 1 == tokens[scored[row + 2]].start
            and tokens[i + 1].roles & HYPHEN != 0
            and tokens[i + 2].kind == NUMBER
        )
        if tokens[i].kind >= TITLE_CASE and (has_number or tokens[i].kind != CAPITALS):
            misses[count, FIRST], misses[count, STOP] = row, row + 1 + 2 * has_number
            count += 1
    return misses[:count]
