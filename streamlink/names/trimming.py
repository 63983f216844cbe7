"""Turns ranges of tokens into clean spans, the same way for every recogniser."""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.kernel import kernel
from streamlink.names.recogniser import Spans
from streamlink.text.english.word_roles import (
    ABBREVIATION,
    ARTICLE,
    BRAND,
    DOT,
    HYPHEN,
    OPENER,
    POSSESSIVE,
)
from streamlink.text.scanner import (
    ADDRESS,
    CAPITALS,
    LOWER_CASE,
    NUMBER,
    PARAGRAPH,
    PUNCTUATION,
    TITLE_CASE,
    Tokens,
)
from streamlink.text.tokens import TokenBatch
from streamlink.values.records import NAME_TYPES

MAX_NAME_TOKENS = 16
_ORG = NAME_TYPES.index("ORG")
_OPEN, _CLOSE = ord("("), ord(")")


def clean_spans(batch: TokenBatch, ranges: NDArray[np.int64], types: NDArray[np.float32]) -> Spans:
    """`ranges` is (names, 2), in order and apart. Those with no name left in them are dropped."""
    bounds, starts, ends, kept = _trim(batch.tokens, batch.bounds, batch.text_bounds, ranges, types)
    return Spans(bounds, starts, ends, types.take(kept, axis=0))


@kernel
def _trim(
    tokens: Tokens,
    token_bounds: NDArray[np.int64],
    text_bounds: NDArray[np.int64],
    ranges: NDArray[np.int64],
    types: NDArray[np.float32],
) -> tuple[NDArray[np.int64], NDArray[np.int32], NDArray[np.int32], NDArray[np.int32]]:
    bounds = np.zeros(len(token_bounds), np.int64)
    starts = np.empty(len(ranges), np.int32)
    ends = np.empty(len(ranges), np.int32)
    kept = np.empty(len(ranges), np.int32)
    name = count = stop = 0
    for text in range(len(token_bounds) - 1):
        text_stop = token_bounds[text + 1]
        while name < len(ranges) and ranges[name, 0] < text_stop:
            first, stop = _words_of(tokens, max(ranges[name, 0], stop), ranges[name, 1])
            if 0 < stop - first <= MAX_NAME_TOKENS:
                if stop < text_stop and _owns(tokens, stop, text_stop, types[name, _ORG] > 0.5):
                    stop += 1
                starts[count] = tokens[first].start - text_bounds[text]
                ends[count] = tokens[stop - 1].end - text_bounds[text]
                kept[count] = name
                count += 1
            name += 1
        bounds[text + 1] = count
    return bounds, starts[:count], ends[:count], kept[:count]


@kernel
def _words_of(tokens: Tokens, first: int, stop: int) -> tuple[int, int]:
    """The range without "the" or fillers at its edges, cut at a blank line or an address."""
    while first < stop and (_is_filler(tokens, first) or tokens[first].roles & ARTICLE):
        first += 1
    opened = False
    for i in range(first, stop):
        opened |= tokens[i].hash == _OPEN
        if tokens[i].kind == PARAGRAPH or tokens[i].kind == ADDRESS:
            stop = i
            break
    while stop > first and _is_filler(tokens, stop - 1):
        if opened and tokens[stop - 1].hash == _CLOSE:
            break
        stop -= 1
    if stop - first == 1 and tokens[first].roles & ABBREVIATION and tokens[first].kind != CAPITALS:
        return first, first
    return first, stop


@kernel
def _is_filler(tokens: Tokens, i: int) -> bool:
    """A symbol or a word such as "of", unless it has a hyphen before it, as in Moon Jae-in."""
    if tokens[i].kind == LOWER_CASE and tokens[i].roles & OPENER:
        return i == 0 or not tokens[i - 1].roles & HYPHEN
    return tokens[i].kind < NUMBER


@kernel
def _owns(tokens: Tokens, after: int, text_stop: int, is_organisation: bool) -> bool:
    """Whether the token after a name belongs to it, as in McDonald's and "Acme Inc. said"."""
    last, token = tokens[after - 1], tokens[after]
    if token.roles & POSSESSIVE:
        return is_organisation and last.roles & BRAND != 0 and last.kind >= TITLE_CASE
    if token.roles & DOT and last.roles & ABBREVIATION and last.end == token.start:
        return after + 1 < text_stop and PUNCTUATION <= tokens[after + 1].kind <= LOWER_CASE
    return False
