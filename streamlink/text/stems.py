"""Splits text into stemmed words, each known by a 32-bit hash."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.kernel import borrowing_kernel, kernel
from streamlink.text.english.stemmer import stem_length

_STEM_LETTERS = 8
WORD_LETTERS = 12  # more than the stem and any ending
_SEPARATOR, _IGNORED = 0, 1
# How a word is joined to the one before it.
SPACE, PUNCTUATION, LINE_BREAK = range(3)
# Which marks stand between the two, as bits.
COMMA, HYPHEN, FULL_STOP, APOSTROPHE, OTHER_MARK = 1, 2, 4, 8, 16
_NINE, _BLANK, _NEWLINE, _QUOTE, _CURLY_QUOTE, _COMMA, _HYPHEN, _DOT = map(ord, "9 \n'’,-.")


def _folded(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Cf"):
        return _IGNORED
    return ord(unicodedata.normalize("NFD", char.lower())[0]) if char.isalnum() else _SEPARATOR


# Latin, Greek and Cyrillic. Other scripts give no terms.
_FOLDED = np.array([_folded(chr(code)) for code in range(0x530)], dtype=np.uint16)


class Stems(NamedTuple):
    """The words of a batch of texts. Text i has rows bounds[i] to bounds[i + 1]."""

    bounds: NDArray[np.int64]
    hashes: NDArray[np.uint32]  # never 0
    offsets: NDArray[np.int32]  # where the word starts in its text
    is_number: NDArray[np.bool_]  # starts with a digit, and is not of a year's length
    is_capitalised: NDArray[np.bool_]
    joints: NDArray[np.uint8]
    marks: NDArray[np.uint8]


def split_stems(texts: Sequence[str]) -> Stems:
    codes = np.frombuffer(" ".join([*texts, ""]).encode("utf-32-le", "replace"), dtype=np.uint32)
    lengths = np.array([len(text) + 1 for text in texts], dtype=np.int64)
    return Stems(*_scan(codes, lengths, _FOLDED))


@borrowing_kernel
def stem_hash(word: NDArray[np.uint16], length: int) -> int:
    """Of the first `length` folded letters of `word`. Never 0."""
    is_number = word[0] <= _NINE
    value = np.int64(2166136261)  # FNV-1a
    for i in range(length if is_number else min(stem_length(word, length), _STEM_LETTERS)):
        value = ((value ^ np.int64(word[i])) * 16777619) & 0xFFFFFFFF
    return int(value) if value else 1


@kernel
def _scan(
    codes: NDArray[np.uint32], lengths: NDArray[np.int64], folded: NDArray[np.uint16]
) -> tuple:
    """The fields of `Stems`, from (characters,) code points and the (texts,) lengths of texts."""
    most = len(codes) // 2 + 1
    bounds = np.zeros(len(lengths) + 1, np.int64)
    hashes = np.empty(most, np.uint32)
    offsets = np.empty(most, np.int32)
    is_number = np.empty(most, np.bool_)
    is_capitalised = np.empty(most, np.bool_)
    joints = np.empty(most, np.uint8)
    marks = np.empty(most, np.uint8)
    word = np.empty(WORD_LETTERS, np.uint16)
    count = base = 0
    for text in range(len(lengths)):
        length = start = 0
        joint, mark = LINE_BREAK, OTHER_MARK
        for offset in range(lengths[text]):
            code = codes[base + offset]
            letter = folded[code] if code < len(folded) else _SEPARATOR
            if letter > _IGNORED:
                if length == 0:
                    start = offset
                    is_capitalised[count], joints[count] = letter != code, joint
                    marks[count], joint, mark = mark, SPACE, 0
                if length < WORD_LETTERS:
                    word[length] = letter
                    length += 1
            elif letter == _SEPARATOR and length:
                hashes[count] = stem_hash(word, length)
                offsets[count] = start
                is_number[count] = word[0] <= _NINE and length != 4
                count += 1
                length = 0
            if letter == _SEPARATOR and code != _BLANK:
                joint = max(joint, LINE_BREAK if code == _NEWLINE else PUNCTUATION)
                mark |= _mark_of(code)
        base += lengths[text]
        bounds[text + 1] = count
    return (
        bounds,
        hashes[:count],
        offsets[:count],
        is_number[:count],
        is_capitalised[:count],
        joints[:count],
        marks[:count],
    )


@borrowing_kernel
def _mark_of(code: int) -> int:
    if code in (_QUOTE, _CURLY_QUOTE):
        return APOSTROPHE
    if code == _COMMA:
        return COMMA
    return HYPHEN if code == _HYPHEN else FULL_STOP if code == _DOT else OTHER_MARK
