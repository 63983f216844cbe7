"""Turns ranges of tokens into clean spans, the same way for every recogniser."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.kernel import borrowing_kernel, kernel
from streamlink.names.recogniser import ASSERTED_TYPES, Spans, TypedSpan, span_arrays
from streamlink.text.english import word_roles as role
from streamlink.text.tokenizer.scanner import (
    ADDRESS,
    CAPITALS,
    LOWER_CASE,
    NUMBER,
    PARAGRAPH,
    PUNCTUATION,
    TITLE_CASE,
    Tokens,
)
from streamlink.text.tokenizer.tokens import FIRST, STOP, TokenBatch
from streamlink.values.records import NAME_TYPES

MAX_NAME_TOKENS = 16
_ORG = NAME_TYPES.index("ORG")
_OPEN, _CLOSE = ord("("), ord(")")


def spans_from_offsets(texts: Sequence[str], found: Sequence[Sequence[TypedSpan]]) -> Spans:
    """Trims the names `found` in each text, which must be in order and must not overlap."""
    _, text_of, offsets = span_arrays([[name[:2] for name in names] for names in found])
    types = ASSERTED_TYPES[[name[2] for names in found for name in names]]
    batch = TokenBatch(texts)
    return clean_spans(batch, batch.covering(text_of, offsets), types)


def clean_spans(batch: TokenBatch, ranges: NDArray[np.int64], types: NDArray[np.float32]) -> Spans:
    """Trims (names, 2) ordered, disjoint token ranges, and drops those left without a name."""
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
    """The (texts + 1,) bounds of `Spans`, and each kept name's start, end and row in `ranges`."""
    bounds = np.zeros(len(token_bounds), np.int64)
    starts = np.empty(len(ranges), np.int32)
    ends = np.empty(len(ranges), np.int32)
    kept = np.empty(len(ranges), np.int32)
    name = count = stop = 0
    for text in range(len(token_bounds) - 1):
        text_stop = token_bounds[text + 1]
        while name < len(ranges) and ranges[name, FIRST] < text_stop:
            first, stop = _words_of(tokens, max(ranges[name, FIRST], stop), ranges[name, STOP])
            if 0 < stop - first <= MAX_NAME_TOKENS:
                is_organisation = types[name, _ORG] > 0.5
                if stop < text_stop and _takes_next_token(tokens, stop, text_stop, is_organisation):
                    stop += 1
                starts[count] = tokens[first].start - text_bounds[text]
                ends[count] = tokens[stop - 1].end - text_bounds[text]
                kept[count] = name
                count += 1
            name += 1
        bounds[text + 1] = count
    return bounds, starts[:count], ends[:count], kept[:count]


@borrowing_kernel
def _words_of(tokens: Tokens, first: int, stop: int) -> tuple[int, int]:
    """The range without "the" or fillers at its edges, cut at a blank line or an address."""
    while first < stop and (_is_filler(tokens, first) or tokens[first].roles & role.ARTICLE):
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
    if (
        stop - first == 1
        and tokens[first].roles & role.ABBREVIATION
        and tokens[first].kind != CAPITALS
    ):
        return first, first
    return first, stop


@borrowing_kernel
def _is_filler(tokens: Tokens, i: int) -> bool:
    """A symbol or a word such as "of", unless it has a hyphen before it, as in Moon Jae-in."""
    if tokens[i].kind == LOWER_CASE and tokens[i].roles & role.OPENER:
        return i == 0 or not tokens[i - 1].roles & role.HYPHEN
    return tokens[i].kind < NUMBER


@borrowing_kernel
def _takes_next_token(tokens: Tokens, after: int, text_stop: int, is_organisation: bool) -> bool:
    """Whether the token after a name belongs to it, as in McDonald's and "Acme Inc. said"."""
    last, token = tokens[after - 1], tokens[after]
    if token.roles & role.POSSESSIVE:
        return is_organisation and last.roles & role.BRAND != 0 and last.kind >= TITLE_CASE
    if token.roles & role.DOT and last.roles & role.ABBREVIATION and last.end == token.start:
        return after + 1 < text_stop and PUNCTUATION <= tokens[after + 1].kind <= LOWER_CASE
    return False
