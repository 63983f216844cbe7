"""Segments text into the names of a list, for HIT's language model (section 2.2)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.hash_table import slot_of
from streamlink.compiled.kernel import borrowing_kernel, kernel
from streamlink.text.stems import Stems, split_stems
from streamlink.text.tokenizer.tokens import hash_rows

MAX_NAME_WORDS = 6


class FoundNames(NamedTuple):
    """The names found in a batch of texts, in order."""

    slots: NDArray[np.int64]  # each name's slot in the list
    words: NDArray[np.int64]  # its first word, as a row of the batch's `Stems`


class NameList(NamedTuple):
    """Names as 32-bit hashes of their stemmed words, laid out by `hash_table`."""

    table: NDArray[np.uint32]

    @classmethod
    def of(cls, hashes: NDArray[np.uint32]) -> "NameList":
        return cls(hash_rows(hashes, hashes)[0])

    def slots(self, hashes: NDArray[np.uint32]) -> NDArray[np.int64]:
        return _slots(self.table, hashes)

    def segment(self, stems: Stems) -> FoundNames:
        """From left to right, the longest name that starts at each word not yet in a name."""
        return FoundNames(*_segment(self.table, stems.bounds, stems.hashes))


def name_hashes(names: Sequence[str]) -> NDArray[np.uint32]:
    """The hashes of those names that have 1 to MAX_NAME_WORDS words."""
    stems = split_stems(names)
    hashes = _name_hashes(stems.bounds, stems.hashes)
    return hashes[hashes != 0]


@borrowing_kernel
def _extended(name: int, word: np.uint32) -> int:
    """The hash of a name with one more word. 0 is the empty name, and no other."""
    return max(((name ^ (name >> 15)) * 0x2C1B3C6D + int(word)) & 0xFFFFFFFF, 1)


@kernel
def _name_hashes(bounds: NDArray[np.int64], words: NDArray[np.uint32]) -> NDArray[np.uint32]:
    hashes = np.zeros(len(bounds) - 1, np.uint32)
    for name in range(len(hashes)):
        if bounds[name + 1] - bounds[name] <= MAX_NAME_WORDS:
            for word in range(bounds[name], bounds[name + 1]):
                hashes[name] = _extended(int(hashes[name]), words[word])
    return hashes


@kernel
def _slots(table: NDArray[np.uint32], hashes: NDArray[np.uint32]) -> NDArray[np.int64]:
    slots = np.empty(len(hashes), np.int64)
    for name in range(len(hashes)):
        slots[name] = slot_of(table, hashes[name])
    return slots


@kernel
def _segment(
    table: NDArray[np.uint32], bounds: NDArray[np.int64], words: NDArray[np.uint32]
) -> tuple:
    slots, firsts = np.empty(len(words), np.int64), np.empty(len(words), np.int64)
    count = 0
    for text in range(len(bounds) - 1):
        first = bounds[text]
        while first < bounds[text + 1]:
            name = length = 0
            for last in range(first, min(first + MAX_NAME_WORDS, bounds[text + 1])):
                name = _extended(name, words[last])
                slot = slot_of(table, np.uint32(name))
                if table[slot]:
                    slots[count], firsts[count], length = slot, first, last - first + 1
            count += length > 0
            first += max(length, 1)
    return slots[:count], firsts[:count]
