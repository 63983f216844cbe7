"""A batch of texts as tokens."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.hash_table import slot_of, table_size
from streamlink.compiled.kernel import borrowing_kernel, kernel
from streamlink.text.english.word_roles import WORDS_BY_ROLE
from streamlink.text.tokenizer.characters import character_table
from streamlink.text.tokenizer.scanner import (
    LINE,
    LOWER_CASE,
    PARAGRAPH,
    PARAGRAPH_HASH,
    TOKEN,
    Codes,
    Tokens,
    scan,
)

FIRST, STOP = range(2)  # the columns of an array of token ranges

_PADDING = "  "
_DOT = ord(".")
_LIST_ITEM = 5  # tokens at most
_FULL_LINE = 0.9  # of the width at which a text is wrapped


class TokenBatch:
    """Text i is `letters[text_bounds[i]:]` and has `tokens[bounds[i]:bounds[i + 1]]`."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._joined = _join(texts)
        self.text_bounds, self.letters, tokens, self.bounds = _scan_texts(texts, self._joined)
        _separate_list_items(tokens, self.bounds)
        count = _unwrap(tokens, self.bounds)
        self.tokens = tokens[:count]
        _assign_roles(self.tokens, *_role_table())

    def words(self, first: NDArray[np.integer], last: NDArray[np.integer]) -> list[str]:
        """The text from each first token to its last."""
        starts, ends = self.tokens["start"][first].tolist(), self.tokens["end"][last].tolist()
        return [self._joined[start:end] for start, end in zip(starts, ends, strict=True)]

    def covering(self, texts: NDArray[np.int64], spans: NDArray[np.int64]) -> NDArray[np.int64]:
        """(spans, 2) ranges of the tokens that (spans, 2) code point ranges in `texts` touch."""
        spans = spans + self.text_bounds[texts, None]
        first = np.searchsorted(self.tokens["end"], spans[:, 0], side="right")
        return np.stack([first, np.searchsorted(self.tokens["start"], spans[:, 1])], axis=1)


def word_hashes(words: Sequence[str]) -> NDArray[np.uint32]:
    """The hash that each word has as a token, or 0 for one that is not one token."""
    _, _, tokens, bounds = _scan_texts(words, _join(words))
    return np.where(np.diff(bounds) == 1, tokens["hash"][bounds[:-1]], np.uint32(0))


def hash_rows(hashes: NDArray[np.uint32], values: NDArray) -> tuple[NDArray[np.uint32], NDArray]:
    """A hash table of distinct `hashes`, and the value in each slot (0 where it is free)."""
    table = np.zeros(table_size(len(hashes)), np.uint32)
    by_slot = np.zeros(len(table), values.dtype)
    by_slot[_insert(table, hashes)] = values
    return table, by_slot


def _join(texts: Sequence[str]) -> str:
    return _PADDING.join([*texts, ""])


def _scan_texts(
    texts: Sequence[str], joined: str
) -> tuple[NDArray[np.int64], Codes, Tokens, NDArray[np.int64]]:
    codes = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.uint32)
    letters = character_table().take(codes, mode="clip")
    sizes = (len(text) + len(_PADDING) for text in texts)
    text_bounds = np.array([0, *accumulate(sizes)], np.int64)
    tokens = np.empty(len(codes), TOKEN)
    return text_bounds, letters, tokens, scan(letters, codes, text_bounds, tokens)


@cache
def _role_table() -> tuple[NDArray[np.uint32], NDArray[np.uint8]]:
    roles: dict[int, int] = {}
    for role, words in WORDS_BY_ROLE.items():
        # Between two letters a hyphen is no dash.
        hashes = [ord("-") if w == "-" else int(word_hashes([w])[0]) for w in words.split()]
        for hashed in hashes:
            roles[hashed] = roles.get(hashed, 0) | role
    return hash_rows(np.array(list(roles), np.uint32), np.array(list(roles.values()), np.uint8))


@kernel
def _insert(table: NDArray[np.uint32], hashes: NDArray[np.uint32]) -> NDArray[np.int64]:
    slots = np.empty(len(hashes), np.int64)
    for i in range(len(hashes)):
        slots[i] = slot_of(table, hashes[i])
        table[slots[i]] = hashes[i]
    return slots


@borrowing_kernel
def _assign_roles(tokens: Tokens, table: NDArray[np.uint32], roles: NDArray[np.uint8]) -> None:
    for i in range(len(tokens)):
        tokens[i].roles = roles[slot_of(table, tokens[i].hash)]


@borrowing_kernel
def _separate_list_items(tokens: Tokens, bounds: NDArray[np.int64]) -> None:
    """Makes a paragraph break of each line break between two bare names, as in a list."""
    for text in range(len(bounds) - 1):
        first, stop = bounds[text], bounds[text + 1]
        for i in range(first, stop):
            if tokens[i].kind != LINE:
                continue
            if _is_list_item(tokens, i, -1, first - 1) and _is_list_item(tokens, i, 1, stop):
                tokens[i].kind, tokens[i].hash = PARAGRAPH, PARAGRAPH_HASH


@borrowing_kernel
def _is_list_item(tokens: Tokens, line_break: int, step: int, edge: int) -> bool:
    """Whether the line on that side of the break is short, with no lower-case word and no dot."""
    for distance in range(1, _LIST_ITEM + 2):
        i = line_break + step * distance
        if i == edge or tokens[i].kind <= LINE:
            return True
        if tokens[i].kind == LOWER_CASE or tokens[i].hash == _DOT:
            break
    return False


@borrowing_kernel
def _unwrap(tokens: Tokens, bounds: NDArray[np.int64]) -> int:
    """Drops the line breaks that only wrap a paragraph, in place. Returns the tokens left."""
    count = first = 0
    for text in range(len(bounds) - 1):
        stop = bounds[text + 1]
        width = _wrap_width(tokens, first, stop)
        line_start = -1  # unknown on the first line, which may be a headline of any length
        for i in range(first, stop):
            if tokens[i].kind <= LINE:
                is_full = line_start >= 0 and tokens[i + 1].end - line_start > _FULL_LINE * width
                line_start = tokens[i].end
                if tokens[i].kind == LINE and (is_full or tokens[i + 1].kind == LOWER_CASE):
                    continue
            tokens[count] = tokens[i]
            count += 1
        first, bounds[text + 1] = stop, count
    return count


@borrowing_kernel
def _wrap_width(tokens: Tokens, first: int, stop: int) -> float:
    """The mean length of lines that end mid-sentence; infinite unless they are many."""
    lines = wrapped = total = line_start = 0
    for i in range(first, stop):
        if i == first or tokens[i - 1].kind <= LINE:
            line_start = tokens[i].start
        if tokens[i].kind == LINE:
            lines += 1
            if tokens[i + 1].kind == LOWER_CASE:
                wrapped += 1
                total += tokens[i].start - line_start
    return total / wrapped if wrapped > 1 and 3 * wrapped > lines else np.inf
