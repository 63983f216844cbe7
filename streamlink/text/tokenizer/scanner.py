"""The compiled scanner that cuts text into words, symbols and line breaks."""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.kernel import borrowing_kernel, kernel
from streamlink.text.english.endings import POSSESSIVE_HASH, starts_possessive
from streamlink.text.tokenizer.characters import (
    ACCENT,
    CLASS_BITS,
    CLASS_MASK,
    DASH,
    DIGIT,
    INVISIBLE,
    LOWER,
    NEWLINE,
    SPACE,
    SYMBOL,
    UPPER,
)

TOKEN = np.dtype(
    [
        ("start", "i4"),  # code points into the batch
        ("end", "i4"),
        ("hash", "u4"),  # of the plain spelling; never 0
        ("kind", "u1"),
        ("roles", "u1"),
    ],
    align=True,
)
# Kinds from NUMBER up are words, and those from TITLE_CASE up hold a capital.
KINDS = 9
PARAGRAPH, LINE, ADDRESS, PUNCTUATION = range(4)
NUMBER, LOWER_CASE, TITLE_CASE, MIXED_CASE, CAPITALS = range(4, KINDS)
PARAGRAPH_HASH = ord("\r")
MAX_WORD = 60  # characters; anything longer is treated as an address

Codes = NDArray[np.uint32]
Tokens = NDArray[np.void]

_DOT, _COMMA, _HYPHEN, _APOSTROPHE, _AMPERSAND, _AT, _COLON, _SLASH = map(ord, ".,-'&@:/")
_W, _TAB, _RETURN, _FEED, _PARAGRAPH_SIGN = map(ord, "w\t\r\n\u2029")
_QUOTE, _OPEN, _CLOSE, _PLUS, _UNDERSCORE, _STAR = map(ord, '"<>+_*')
_COLUMN_GAP = 3  # spaces


@kernel
def scan(
    letters: Codes, codes: Codes, text_bounds: NDArray[np.int64], tokens: Tokens
) -> NDArray[np.int64]:
    """Fills `tokens` and returns (texts + 1,) bounds into it.

    `letters` is `codes` through the character table. Every text ends with two spaces, so that
    looking ahead needs no check.
    """
    bounds = np.zeros(len(text_bounds), np.int64)
    count = 0
    for text in range(len(text_bounds) - 1):
        at, stop = text_bounds[text], text_bounds[text + 1] - 2
        while at < stop:
            start, character = at, letters[at] & CLASS_MASK
            if character >= LOWER:
                at, kind, hashed = _word(letters, at)
                if kind == ADDRESS:
                    at = _address_end(letters, at)
            elif character != SYMBOL:
                at, kind, hashed = _gap(letters, codes, at, stop)
                if hashed == 0 or count == bounds[text] or at == stop:
                    continue
            elif codes[at] == _AT and count > bounds[text] and _is_mailbox(tokens, count - 1, at):
                count = _before_mailbox(letters, tokens, bounds[text], count)
                start = tokens[count].start
                at, kind, hashed = _address_end(letters, at), ADDRESS, _AT
            else:
                at, kind, hashed = _symbol(letters, at)
                if hashed == 0:
                    continue
            token = tokens[count]
            token.start, token.end, token.kind, token.hash = start, at, kind, hashed
            count += 1
        bounds[text + 1] = count
    return bounds


@borrowing_kernel
def hash_step(hashed: int, letter: int) -> int:
    """One step of 32-bit FNV-1a over plain spellings."""
    return ((hashed ^ (letter >> CLASS_BITS)) * 0x01000193) & 0xFFFFFFFF


@borrowing_kernel
def _word(letters: Codes, start: int) -> tuple[int, int, int]:
    """The end, kind and hash of a word such as O'Brien, AT&T, U.S., 1,000.5 or Amazon.com."""
    at = end = run_start = start
    hashed, lowers, uppers = 0x811C9DC5, 0, 0
    while True:
        letter = letters[at]
        character = letter & CLASS_MASK
        if character >= LOWER:
            hashed = hash_step(hashed, letter)
            lowers += character == LOWER
            uppers += character == UPPER
            end = at + 1
        elif character == ACCENT:
            end = at + 1
        elif character == SYMBOL and _joins(letters, run_start, at):
            run_start = at + 1
        elif character != INVISIBLE:
            break
        at += 1
    mark, dotted = letter >> CLASS_BITS, letters[max(start, run_start - 1)] >> CLASS_BITS == _DOT
    if dotted and at - run_start == 1 and mark == _DOT and lowers + uppers > 1:
        end = at + 1  # initials keep their last dot
    if (
        end - start > MAX_WORD
        or (mark == _COLON and letters[at + 1] >> CLASS_BITS == _SLASH)
        or (mark == _SLASH and dotted and lowers > 2)
        or (at - start > 2 and _is_www(letters, start))
    ):
        return end, ADDRESS, _AT
    if uppers == 0:
        kind = LOWER_CASE if letters[start] & CLASS_MASK == LOWER else NUMBER
    elif lowers == 0:
        kind = CAPITALS
    else:
        kind = TITLE_CASE if uppers == 1 and letters[start] & CLASS_MASK == UPPER else MIXED_CASE
    return end, kind, max(hashed, 1)


@borrowing_kernel
def _joins(letters: Codes, run_start: int, at: int) -> bool:
    """Whether the symbol at `at` stands inside a word."""
    mark = letters[at] >> CLASS_BITS
    before, after = letters[at - 1] & CLASS_MASK, letters[at + 1] & CLASS_MASK
    if after < LOWER:
        return False
    if before == DIGIT or after == DIGIT:
        return before == after and (mark == _DOT or mark == _COMMA)  # noqa: SIM109
    if mark == _DOT:
        is_initial = at - run_start <= 2 and letters[at + 2] & CLASS_MASK < LOWER
        return after == LOWER or is_initial
    if mark == _APOSTROPHE:
        return not starts_possessive(letters, at)
    return mark == _AMPERSAND and before == UPPER and after == UPPER


@borrowing_kernel
def _is_www(letters: Codes, at: int) -> bool:
    return (
        letters[at] >> CLASS_BITS == _W
        and letters[at + 1] == letters[at] == letters[at + 2]
        and letters[at + 3] >> CLASS_BITS == _DOT
    )


@borrowing_kernel
def _symbol(letters: Codes, at: int) -> tuple[int, int, int]:
    """The end, kind and hash of a symbol.

    A hyphen that joins nothing is a dash. Marks of emphasis, as in **Berlin**, have the hash 0.
    """
    mark = letters[at] >> CLASS_BITS
    if mark == _APOSTROPHE and starts_possessive(letters, at):
        return at + 2, PUNCTUATION, POSSESSIVE_HASH
    end = at + 1
    if mark in (_HYPHEN, _STAR, _UNDERSCORE):
        while letters[end] == letters[at]:
            end += 1
        before, after = letters[at - 1] & CLASS_MASK, letters[end] & CLASS_MASK
        if mark != _HYPHEN:
            is_bullet = before in (SPACE, NEWLINE) and after in (SPACE, NEWLINE)
            mark = mark if is_bullet or min(before, after) >= ACCENT else 0
        elif end > at + 1 or after == SPACE or before in (SPACE, NEWLINE):
            mark = DASH
    return end, PUNCTUATION, mark


@borrowing_kernel
def _gap(letters: Codes, codes: Codes, start: int, stop: int) -> tuple[int, int, int]:
    """The end, kind and hash of white space. The hash is 0 where it only separates two words."""
    at, lines, spaces = start, 0, 0
    while at < stop and SPACE <= letters[at] & CLASS_MASK <= ACCENT:
        code, character = codes[at], letters[at] & CLASS_MASK
        if character == SPACE:
            spaces += _COLUMN_GAP if code == _TAB else 1
        elif character == NEWLINE and not (code == _RETURN and codes[at + 1] == _FEED):
            lines += 2 if code == _PARAGRAPH_SIGN else 1
        at += 1
    if lines > 1:
        return at, PARAGRAPH, PARAGRAPH_HASH
    if lines == 1:
        return at, LINE, _FEED
    return at, PUNCTUATION, _TAB if spaces >= _COLUMN_GAP else 0


@borrowing_kernel
def _address_end(letters: Codes, at: int) -> int:
    while letters[at] & CLASS_MASK not in (SPACE, NEWLINE):
        if letters[at] >> CLASS_BITS in (_QUOTE, _OPEN, _CLOSE, DASH):
            break
        at += 1
    return at


@borrowing_kernel
def _is_mailbox(tokens: Tokens, last: int, at: int) -> bool:
    return tokens[last].kind >= NUMBER and tokens[last].end == at


@borrowing_kernel
def _before_mailbox(letters: Codes, tokens: Tokens, first: int, count: int) -> int:
    """The token count without those that make the part of an e-mail address before its @."""
    count -= 1
    while count > first and tokens[count - 1].end == tokens[count].start:
        token = tokens[count - 1]
        mark = letters[token.start] >> CLASS_BITS
        if token.kind < NUMBER and mark not in (_DOT, _HYPHEN, _PLUS, _UNDERSCORE):
            break
        count -= 1
    return count
