"""Fuzzy look-up in bounded time: compare a name only with its neighbours in three sort orders.

A typo late in a name leaves it beside the right one in alphabetical order, an early one does so
in reversed order, and most differences of transliteration vanish with the vowels.
"""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence

import rocksdict
from rapidfuzz import fuzz, process

from streamlink.kb.storage import keys
from streamlink.kb.storage.database import Record

RUN = 32
OVERLAP = 8  # a name at the end of a run still has neighbours on both sides
MIN_SIMILARITY = 0.7
VARIANT_LETTERS, NORMAL_LETTERS, DROPPED_LETTERS = "cqzw", "kksv", "aeiouyh "
_CONSONANTS = str.maketrans(VARIANT_LETTERS, NORMAL_LETTERS, DROPPED_LETTERS)


# The sort key of each order. No two names may have the same sort key.
ORDERS: tuple[Callable[[str], str], ...] = (
    lambda key: key,
    lambda key: key[::-1],
    lambda key: f"{key.translate(_CONSONANTS)} {key}",
)


def _run_key(order: int, key: str) -> bytes:
    return keys.text_key(keys.SPELLING + bytes([order]), ORDERS[order](key))


def spelling_records(order: int, names: Sequence[str]) -> Iterator[Record]:
    """Cuts distinct name keys, sorted by `ORDERS[order]`, into runs keyed by their first."""
    for start in range(0, len(names), RUN):
        run = names[max(0, start - OVERLAP) : start + RUN + OVERLAP]
        yield _run_key(order, names[start]), "\n".join(run).encode()


def neighbours(cursor: rocksdict.RdictIter, key: str) -> list[str]:
    found: list[str] = []
    for order in range(len(ORDERS)):
        sort_key = _run_key(order, key)
        cursor.seek_for_prev(sort_key)
        if not (cursor.valid() and cursor.key()[:2] == sort_key[:2]):
            cursor.seek(sort_key)
            if not (cursor.valid() and cursor.key()[:2] == sort_key[:2]):
                continue
        found += cursor.value().decode().split("\n")
    return found


class SortedNames:
    """The same look-up among names held in memory."""

    def __init__(self, names: Sequence[str]) -> None:
        self._orders = [(sort_key, sorted(names, key=sort_key)) for sort_key in ORDERS if names]

    def neighbours(self, key: str) -> list[str]:
        found = []
        for sort_key, names in self._orders:
            middle = bisect(names, sort_key(key), key=sort_key)
            found += names[max(0, middle - 2 * OVERLAP) : middle + 2 * OVERLAP]
        return found


def most_similar(key: str, names: Iterable[str], limit: int) -> list[tuple[str, float]]:
    matches = process.extract(
        key, names, scorer=fuzz.ratio, score_cutoff=100 * MIN_SIMILARITY, limit=None
    )
    scores = {name: score / 100 for name, score, _ in matches if name != key}
    return sorted(scores.items(), key=lambda match: (-match[1], match[0]))[:limit]
