"""Finds the names that a user listed where the recogniser saw none, or only a part.

Each run of words is looked up in a hash table, so the cost does not grow with the list.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.hash_table import slot_of, table_size
from streamlink.compiled.kernel import borrowing_kernel, kernel
from streamlink.kb.derived_names import without_qualifier
from streamlink.kb.store import KnowledgeBase
from streamlink.names.recogniser import Spans, TypedSpan, amended
from streamlink.text.english.name_edges import NEVER_NAMES
from streamlink.text.english.watch_lists import AFTER_FIRM, LEGAL_FORMS
from streamlink.text.lexicon import EVERYDAY, Lexicon, load_lexicon
from streamlink.text.name_key import name_key
from streamlink.text.stems import LINE_BREAK, split_stems
from streamlink.values.records import NAME_TYPES

_MOST_WORDS = 8
_START, _WHOLE = 1, 2  # what a run of words is of a listed name
_UNKNOWN, _RARE, _COMMON = range(3)  # what the lexicon says of a name's one word
_WORD = re.compile(r"[^\W_]+")
_PUNCTUATED = re.compile(r"\w[.&+]\w|\d|[a-z][A-Z]")  # as no ordinary word is
_ADDRESS_GOES_ON = re.compile(r"[^\W_]+(?:[@_]|\.[a-z])")
_AFTER_WORD = re.compile(r"(?<=[a-z,] )")
_LOWER_CASE_LINKS = 0.05  # the share from which a name is also written so


class ListedNames:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        self._listed: dict[str, tuple[str, int]] = {}  # by its lower case
        for name, number in kb.listed_names():
            for spelling in _spellings(name):
                if spelling.islower() or spelling.lower() not in self._listed:
                    self._listed[spelling.lower()] = spelling, number
        words = split_stems(list(self._listed))
        self._table, self._roles = _index(words.bounds, words.hashes)

    def added_to(self, spans: Spans, fields: Sequence[str]) -> Spans:
        """The first and longest match wins. It replaces the names that lie inside it."""
        words = split_stems(fields)
        runs = _search(
            self._table,
            self._roles,
            (words.bounds, words.hashes, words.offsets, words.is_capitalised, words.joints),
            (spans.bounds, spans.starts, spans.ends),
            load_lexicon(),
        )
        dropped: set[int] = set()
        added: dict[int, list[TypedSpan]] = defaultdict(list)
        for field, start, last_start, row, rarity in runs:
            text, found = fields[field], added[field]
            last_word = _WORD.match(text, last_start)
            if not last_word or (found and start < found[-1][1]):
                continue
            end = last_word.end()
            number = self._entity_at(text, start, end, last_start, rarity)
            if number is None:
                continue
            after = row + int(spans.starts[row : spans.bounds[field + 1]].searchsorted(end))
            if after == row or spans.ends[after - 1] <= end:
                dropped.update(range(row, after))
                found.append((start, end, NAME_TYPES.index(self._kb.entity(number).type or "ORG")))
        return amended(spans, dropped, added)

    def _entity_at(
        self, text: str, start: int, end: int, last_start: int, rarity: int
    ) -> int | None:
        """The listed entity, unless the words may well be ordinary ones here."""
        name = text[start:end]
        spelling, number = self._listed.get(name.lower(), ("", 0))
        if not spelling or not _stands_alone(text, start, last_start):
            return None
        if _PUNCTUATED.search(spelling):
            is_name = not name.isdigit()
        elif last_start > start:
            is_name = name == spelling
        elif rarity == _COMMON:
            is_marked = _AFTER_WORD.match(text, start) or AFTER_FIRM.match(text, end)
            is_name = name == spelling != name.lower() and bool(is_marked)
        else:
            is_new_word = rarity == _UNKNOWN and len(name) > 4
            is_name = name == spelling or is_new_word or self._is_written_small(number)
        if not is_name or len(name) < 2 or name.lower() in NEVER_NAMES:
            return None
        return None if self._kb.is_blocked(name_key(name), number) else number

    def _is_written_small(self, number: int) -> bool:
        entity = self._kb.entity(number)
        return entity.lowercase_anchors > max(2, _LOWER_CASE_LINKS * entity.anchors)


def _stands_alone(text: str, start: int, last_start: int) -> bool:
    """Whether the words are no part of a URL, an e-mail address or a handle."""
    return not (
        text.endswith((".", "/", "@", "#", "_"), 0, start)
        or _ADDRESS_GOES_ON.match(text, last_start)
    )


def _spellings(name: str) -> set[str]:
    """As it is, and without its legal form."""
    name = without_qualifier(name).removeprefix("The ").rstrip(".!")
    words = name.split()
    while len(words) > 1 and words[-1].lower().replace(".", "").rstrip(",") in LEGAL_FORMS:
        words.pop()
    return {name, " ".join(words).rstrip(", &")}


@borrowing_kernel
def _extended(run: np.uint32, word: np.uint32) -> np.uint32:
    """The hash of a run of words with one more. It is never 0."""
    return np.uint32((np.int64(run) * 0x01000193 + np.int64(word)) & 0xFFFFFFFF or 1)


@kernel
def _index(bounds: NDArray[np.int64], hashes: NDArray[np.uint32]) -> tuple:
    """Returns (slots,) the hashes of all names and of their starts, and the role of each."""
    table = np.zeros(table_size(len(hashes)), np.uint32)
    roles = np.zeros(len(table), np.uint8)
    for name in range(len(bounds) - 1):
        run = np.uint32(0)
        for word in range(bounds[name], bounds[name + 1]):
            run = _extended(run, hashes[word])
            slot = slot_of(table, run)
            table[slot] = run
            roles[slot] |= _WHOLE if word == bounds[name + 1] - 1 else _START
    return table, roles


@kernel
def _search(
    table: NDArray[np.uint32],
    roles: NDArray[np.uint8],
    words: tuple,
    spans: tuple,
    lexicon: Lexicon,
) -> list[tuple[int, int, int, int, int]]:
    """The runs of words that hash as a listed name does, and that no span covers or cuts into.

    Each is its field, the offsets of its first and last word, the first row of `spans` that is not
    before it, and its first word's rarity. Of those with one start, the longest comes first.
    """
    bounds, hashes, offsets, is_capitalised, joints = words
    span_bounds, starts, ends = spans
    runs = [(0, 0, 0, 0, 0)][:0]
    for field in range(len(bounds) - 1):
        row = span_bounds[field]
        for first in range(bounds[field], bounds[field + 1]):
            start = offsets[first]
            while row < span_bounds[field + 1] and ends[row] <= start:
                row += 1
            covered_to = -1
            if row < span_bounds[field + 1] and starts[row] <= start:
                covered_to = ends[row]
                if starts[row] < start:
                    continue
            run, place = np.uint32(0), len(runs)
            for last in range(first, min(first + _MOST_WORDS, bounds[field + 1])):
                run = _extended(run, hashes[last])
                role = roles[slot_of(table, run)]
                if not role or (last > first and joints[last] == LINE_BREAK):
                    break
                if role & _WHOLE and offsets[last] >= covered_to:
                    known = lexicon.rows[slot_of(lexicon.table, hashes[first])]
                    is_common = lexicon.capitalised[known] < EVERYDAY
                    rarity = _UNKNOWN if not known else _COMMON if is_common else _RARE
                    if last > first or is_capitalised[first] or rarity != _COMMON:
                        runs.insert(place, (field, int(start), int(offsets[last]), row, rarity))
    return runs
