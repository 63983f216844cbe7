"""Finds the full names in the window for which a short name may stand."""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.kernel import borrowing_kernel
from streamlink.text.story_names import FORM_BYTES, form_hash

_NEWEST = 8
_FORMS_PER_ARTICLE = 64  # on average; beyond that, the oldest articles lose theirs early
_MOST_STEPS = 1024
_REMOVED = 2**62
_HASH, _NAME, _BACK = range(3)  # a posting: its form, its slot and name, and its bucket's last one


class ShortFormIndex:
    """A ring of postings, chained by bucket. Positions rise from 1, and so 0 ends a chain."""

    def __init__(self, size: int) -> None:
        self._postings = np.zeros((size * _FORMS_PER_ARTICLE + 1024, 3), np.uint32)
        self._heads = np.zeros(1 << (size * 8).bit_length(), np.int64)
        self._firsts = np.zeros(size, np.int64)  # the first position of each slot's article
        self._found = np.zeros(_NEWEST, np.int64)
        self._next = 1

    def full_names(self, short: str) -> list[tuple[int, int]]:
        """The slot of an article and the index of its name. Only the newest few, oldest first."""
        count = _find(
            self._postings, self._heads, self._firsts, self._found, self._next, form_hash(short)
        )
        return [divmod(each, 256) for each in self._found[-count:].tolist()] if count else []

    def add(self, slot: int, forms: bytes) -> None:
        """Takes the place of the slot's last article. `pack_short_forms` makes `forms`."""
        self._firsts[slot] = self._next
        if forms:
            self._next = _post(self._postings, self._heads, self._next, slot, forms)

    def remove(self, slot: int) -> None:
        self._firsts[slot] = _REMOVED


@borrowing_kernel
def _post(
    postings: NDArray[np.uint32], heads: NDArray[np.int64], position: int, slot: int, forms: bytes
) -> int:
    """Returns the next position."""
    for at in range(0, len(forms) - FORM_BYTES + 1, FORM_BYTES):
        form = forms[at] << 24 | forms[at + 1] << 16 | forms[at + 2] << 8 | forms[at + 3]
        row, bucket = position % len(postings), form & (len(heads) - 1)
        postings[row, _HASH], postings[row, _NAME] = form, slot * 256 + forms[at + 4]
        postings[row, _BACK] = min(position - heads[bucket], len(postings))
        heads[bucket] = position
        position += 1
    return position


@borrowing_kernel
def _find(
    postings: NDArray[np.uint32],
    heads: NDArray[np.int64],
    firsts: NDArray[np.int64],
    found: NDArray[np.int64],
    end: int,
    form: int,
) -> int:
    """Fills `found` from its end with `_NAME` values, and returns how many."""
    position, count = heads[form & (len(heads) - 1)], 0
    for _ in range(_MOST_STEPS):
        if position < max(1, end - len(postings)) or count == len(found):
            break
        row = position % len(postings)
        if postings[row, _HASH] == form and position >= firsts[postings[row, _NAME] // 256]:
            count += 1
            found[len(found) - count] = postings[row, _NAME]
        position -= np.int64(postings[row, _BACK])
    return count
