"""What the network sees: which tokens it scores, and the table rows that describe each token."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.hash_table import slot_of, table_size
from streamlink.compiled.kernel import borrowing_kernel, kernel
from streamlink.text.english.word_roles import ABBREVIATION, CONNECTOR, DOT, HYPHEN, OPENER
from streamlink.text.tokenizer.characters import ACCENT, CLASS_MASK
from streamlink.text.tokenizer.scanner import (
    CAPITALS,
    KINDS,
    LINE,
    LOWER_CASE,
    NUMBER,
    TITLE_CASE,
    Codes,
    Tokens,
    hash_step,
)
from streamlink.text.tokenizer.tokens import FIRST, STOP, TokenBatch

REACH = 3  # tokens seen on each side
WINDOW = 2 * REACH + 1
# Columns of `Features.neighbours`: the scored token before, the token itself, the scored token
# after, and the mean over all uses of its word in the article.
NEIGHBOURS = 4
PREVIOUS, ITSELF, NEXT, WORD_MEAN = range(NEIGHBOURS)

# Rows of the embedding table. Row 0 stands for an unknown word.
_LENGTHS = 6
_PROSE, _TITLE_LINE, _CAPITALS_LINE = range(3)
_SEEN_LOWER, _SEEN_TITLE, _SEEN_CAPITALS = 1, 2, 4
_FIRST_SHAPE = 1
_FIRST_USAGE = _FIRST_SHAPE + KINDS * _LENGTHS
_FIRST_AFFIX = _FIRST_USAGE + 3 * 8
_AFFIXES = 1 << 13
FIRST_WORD = _FIRST_AFFIX + _AFFIXES
# Columns of `Features.rows`. Suffixes of two, three and four letters follow the prefix.
WORD, _SHAPE, _USAGE, _PREFIX = range(4)
ROWS_PER_TOKEN = 7
# Places among the hashes of the first, or the last, one to four letters of a word.
_TWO_LETTERS, _THREE_LETTERS, _AFFIX_SIZES = 1, 2, 4

_COMMA = ord(",")
_MAX_CONNECTORS = 3
_MAX_ABBREVIATION = 4

Indices = NDArray[np.int32]


class Features(NamedTuple):
    """Indices into vectors and states count from 1, as row 0 of each is zeros."""

    scored: Indices  # (scored,) tokens that may be part of a name
    rows: Indices  # (seen, ROWS_PER_TOKEN) table rows of each token within REACH of those
    windows: Indices  # (scored, WINDOW) into the vectors of the seen tokens
    neighbours: (
        Indices  # (scored, NEIGHBOURS) into the states: scored tokens, then their words' means
    )
    words: int  # distinct scored words, counted article by article


def extract_features(
    batch: TokenBatch, table: NDArray[np.uint32], table_rows: Indices, forced: NDArray[np.int64]
) -> Features:
    """Texts 2i and 2i + 1 are one article. The (n, 2) token ranges `forced` are scored too."""
    tokens, bounds = batch.tokens, batch.bounds
    scored = _tokens_to_score(tokens, bounds, forced)
    usage, word_of = _usage(tokens, bounds)
    seen, windows, neighbours, words = _connect(bounds, scored, word_of)
    rows = _table_rows(batch.letters, tokens, seen, usage, table, table_rows)
    return Features(scored, rows, windows, neighbours, words)


def unseen_headline_words(features: Features) -> NDArray[np.int64]:
    """The scored rows in Title Case lines whose words the article's prose lacks."""
    usage = features.rows[features.windows[:, REACH] - 1, _USAGE] - _FIRST_USAGE
    return np.flatnonzero(usage == 8 * _TITLE_LINE)


def assume_lower_case(features: Features, rows: NDArray[np.int64]) -> None:
    """Describes those `unseen_headline_words` as if the article had them in lower case."""
    features.rows[features.windows[rows, REACH] - 1, _USAGE] += _SEEN_LOWER


@kernel
def _tokens_to_score(
    tokens: Tokens, bounds: NDArray[np.int64], forced: NDArray[np.int64]
) -> Indices:
    """(scored,) indices of the tokens that may be part of a name.

    They are capitalised words, the connectors between them, and adjoining numbers or hyphenated
    words. The (n, 2) token ranges `forced` are always included.
    """
    chosen = np.zeros(len(tokens), np.uint8)
    for name in range(len(forced)):
        for i in range(forced[name, FIRST], forced[name, STOP]):
            chosen[i] = 1
            if tokens[i].kind == LOWER_CASE and not tokens[i].roles & CONNECTOR:
                tokens[i].kind = TITLE_CASE  # the network has only met names with capitals
    for text in range(len(bounds) - 1):
        first, stop = bounds[text], bounds[text + 1]
        for i in range(first, stop):
            if tokens[i].kind < TITLE_CASE or _is_sentence_opener(tokens, i, stop):
                continue
            before, after = _reach_back(tokens, i, first), _reach_on(tokens, i, stop)
            for j in range(before, after):
                chosen[j] = 1
    scored, count = np.empty(len(tokens), np.int32), 0
    for i in range(len(tokens)):
        scored[count] = i
        count += chosen[i]
    return scored[:count]


@borrowing_kernel
def _is_sentence_opener(tokens: Tokens, i: int, stop: int) -> bool:
    """Whether token i is a word such as "The" that has a capital only to open a sentence."""
    return (
        tokens[i].roles & OPENER != 0
        and tokens[i].kind == TITLE_CASE
        and i + 1 < stop
        and tokens[i + 1].kind == LOWER_CASE
    )


@borrowing_kernel
def _reach_back(tokens: Tokens, i: int, first: int) -> int:
    """The first token to score with token i, so as to include "al-" or "de" before it."""
    if i - 2 >= first and tokens[i - 1].roles & HYPHEN and tokens[i - 2].kind >= NUMBER:
        return i - 2
    if i > first and tokens[i - 1].kind == LOWER_CASE and tokens[i - 1].roles == CONNECTOR:
        return i - 1
    return i


@borrowing_kernel
def _reach_on(tokens: Tokens, i: int, stop: int) -> int:
    """The end of the tokens to score with token i, as in Bank of the West or Boeing 747."""
    if i + 2 < stop and tokens[i + 1].roles & HYPHEN and tokens[i + 2].kind >= NUMBER:
        return i + 3
    if i + 2 < stop and tokens[i + 1].hash == _COMMA and _ends_company(tokens, i + 2, stop):
        return i + 2
    if i + 1 < stop and tokens[i + 1].kind == NUMBER:
        return i + 2
    for j in range(i + 1, min(stop, i + 2 + _MAX_CONNECTORS)):
        if tokens[j].kind >= TITLE_CASE:
            return i + 1 if _is_sentence_opener(tokens, j, stop) else j
        if tokens[j].roles & DOT and tokens[j].start - tokens[i].start > _MAX_ABBREVIATION:
            break
        if not (tokens[j].roles & CONNECTOR or tokens[j].kind == LINE):
            break
    return i + 1


@borrowing_kernel
def _ends_company(tokens: Tokens, i: int, stop: int) -> bool:
    """Whether "Inc" or "Jones & Co" starts here."""
    if i + 2 < stop and tokens[i].kind >= TITLE_CASE and tokens[i + 1].roles & CONNECTOR:
        i += 2 * (tokens[i].roles & ABBREVIATION == 0)
    return tokens[i].roles & ABBREVIATION != 0


@kernel
def _usage(tokens: Tokens, bounds: NDArray[np.int64]) -> tuple[NDArray[np.uint8], Indices]:
    """Two (tokens,) arrays: each token's usage code, and the first use of its word in the article.

    The code combines the casing of the token's line with the casings that its word has mid-sentence
    in the article. So the body tells which words of an all-capitals headline are names.
    """
    usage = np.zeros(len(tokens), np.uint8)
    casings = np.zeros(len(tokens), np.uint8)
    word_of = np.empty(len(tokens), np.int32)
    for text in range(0, len(bounds) - 1, 2):
        first, stop = bounds[text], bounds[text + 2]
        _mark_lines(tokens, first, bounds[text + 1], usage)
        _mark_lines(tokens, bounds[text + 1], stop, usage)
        table = np.zeros(table_size(stop - first), np.uint32)
        first_use = np.empty(len(table), np.int32)
        for i in range(first, stop):
            slot = slot_of(table, tokens[i].hash)
            if table[slot] == 0:
                table[slot], first_use[slot] = tokens[i].hash, i
            word_of[i] = first_use[slot]
            kind = tokens[i].kind
            if kind == LOWER_CASE:
                casings[first_use[slot]] |= _SEEN_LOWER
            elif kind > LOWER_CASE and usage[i] == _PROSE and i > first:  # noqa: SIM102
                if tokens[i - 1].kind >= LOWER_CASE and i != bounds[text + 1]:
                    casings[first_use[slot]] |= _SEEN_CAPITALS if kind == CAPITALS else _SEEN_TITLE
        for i in range(first, stop):
            usage[i] = 8 * usage[i] + casings[word_of[i]]
    return usage, word_of


@borrowing_kernel
def _mark_lines(tokens: Tokens, first: int, stop: int, styles: NDArray[np.uint8]) -> None:
    """Marks in (tokens,) `styles` the lines that are in title case or in capitals."""
    lower = titled = capitals = 0
    for i in range(first, stop + 1):
        if i < stop and tokens[i].kind > LINE:
            kind = tokens[i].kind
            lower += (kind == LOWER_CASE) & (tokens[i].end - tokens[i].start > 3)
            titled += kind == TITLE_CASE
            capitals += kind == CAPITALS
            continue
        if 6 * lower < titled + capitals:
            for j in range(first, i):
                styles[j] = _CAPITALS_LINE if capitals > titled else _TITLE_LINE
        first, lower, titled, capitals = i + 1, 0, 0, 0


@kernel
def _connect(
    bounds: NDArray[np.int64], scored: Indices, word_of: Indices
) -> tuple[Indices, Indices, Indices, int]:
    """(seen,) tokens within REACH of a scored one, then the last three fields of `Features`."""
    seen = np.empty(len(word_of), np.int32)
    windows = np.empty((len(scored), WINDOW), np.int32)
    neighbours = np.empty((len(scored), NEIGHBOURS), np.int32)
    mean_of = np.zeros(len(word_of), np.int32)
    text = count = unseen = words = 0
    for row in range(len(scored)):
        i = scored[row]
        while bounds[text + 1] <= i:
            text += 1
        first, stop = bounds[text], bounds[text + 1]
        for j in range(max(first, unseen, i - REACH), min(stop, i + REACH + 1)):
            seen[count] = j
            count += 1
            unseen = j + 1
        for j in range(i - REACH, i + REACH + 1):
            windows[row, j - i + REACH] = count + 1 - (unseen - j) if first <= j < stop else 0
        if mean_of[word_of[i]] == 0:
            words += 1
            mean_of[word_of[i]] = len(scored) + words
        neighbours[row, PREVIOUS] = row if row > 0 and scored[row - 1] >= first else 0
        neighbours[row, ITSELF] = row + 1
        neighbours[row, NEXT] = row + 2 if row + 1 < len(scored) and scored[row + 1] < stop else 0
        neighbours[row, WORD_MEAN] = mean_of[word_of[i]]
    return seen[:count], windows, neighbours, words


@kernel
def _table_rows(
    letters: Codes,
    tokens: Tokens,
    seen: Indices,
    usage: NDArray[np.uint8],
    table: NDArray[np.uint32],
    table_rows: Indices,
) -> Indices:
    """(seen, ROWS_PER_TOKEN) rows of the embedding table that describe each seen token."""
    rows = np.empty((len(seen), ROWS_PER_TOKEN), np.int32)
    affix = np.empty(_AFFIX_SIZES, np.int64)
    for i in range(len(seen)):
        token = tokens[seen[i]]
        start, end = token.start, token.end if token.kind >= NUMBER else token.start
        length = _hash_affixes(letters, start, end, 1, affix)
        rows[i, WORD] = table_rows[slot_of(table, token.hash)]
        rows[i, _USAGE] = _FIRST_USAGE + usage[seen[i]]
        rows[i, _SHAPE] = _FIRST_SHAPE + token.kind * _LENGTHS + length
        rows[i, _PREFIX] = _FIRST_AFFIX + (affix[_THREE_LETTERS] >> 4) % _AFFIXES
        _hash_affixes(letters, end - 1, start - 1, -1, affix)
        for size in range(_TWO_LETTERS, _AFFIX_SIZES):
            rows[i, _PREFIX + size] = _FIRST_AFFIX + (affix[size] >> 16) % _AFFIXES
    return rows


@borrowing_kernel
def _hash_affixes(letters: Codes, at: int, stop: int, step: int, hashes: NDArray[np.int64]) -> int:
    """Fills `hashes` for the first 1 to 4 letters. Returns the count of letters, at most 5."""
    hashed, count = 0x811C9DC5, 0
    while at != stop and count < _LENGTHS - 1:
        if letters[at] & CLASS_MASK > ACCENT:
            if count < len(hashes):
                hashes[count] = hashed = hash_step(hashed, letters[at])
            count += 1
        at += step
    for size in range(count, len(hashes)):
        hashes[size] = hashed = hash_step(hashed, 0)
    return count
