"""HIT's entity language model (section 2.2): the names on a page and on the pages that link to it.

Counts are kept by page and summed when asked for, since a page feeds the model of every entity
that it links to. Entities are known by public id, so the data outlives a KB generation.
"""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.arrays import Arrays, Damaged, checked
from streamlink.compiled.kernel import borrowing_kernel, kernel
from streamlink.linking.papers.hit.name_list import NameList
from streamlink.text.stems import split_stems

WINDOW_WORDS = 50


class LanguageModel(NamedTuple):
    """Two sparse tables: for each name its pages, and for each entity its pages."""

    name_table: NDArray[np.uint32]  # (slots,) a NameList
    name_bounds: NDArray[np.int64]  # (slots + 1,) into the next two
    name_pages: NDArray[np.uint32]  # ascending for each name
    name_counts: NDArray[np.uint16]
    background: NDArray[np.float32]  # (slots,) each name's share of all pages' names
    entity_hashes: NDArray[np.uint64]  # (entities,) ascending `id_hash`
    entity_bounds: NDArray[np.int64]  # (entities + 1,) into the next
    entity_pages: NDArray[np.uint32]  # ascending for each entity
    entity_lengths: NDArray[np.int64]  # (entities,) the names on all of its pages

    @classmethod
    def of(cls, arrays: Arrays) -> "LanguageModel":
        table = checked(arrays, "name_table", np.uint32, None)
        if len(table).bit_count() != 1 or table.all():  # a search ends only at a free slot
            raise Damaged("the array name_table is not a hash table")
        name_pages = checked(arrays, "name_pages", np.uint32, None)
        entity_pages = checked(arrays, "entity_pages", np.uint32, None)
        hashes = checked(arrays, "entity_hashes", np.uint64, None)
        return cls(
            table,
            _checked_bounds(arrays, "name_bounds", len(table), len(name_pages)),
            name_pages,
            checked(arrays, "name_counts", np.uint16, len(name_pages)),
            checked(arrays, "background", np.float32, len(table)),
            hashes,
            _checked_bounds(arrays, "entity_bounds", len(hashes), len(entity_pages)),
            entity_pages,
            checked(arrays, "entity_lengths", np.int64, len(hashes)),
        )

    def windows(self, text: str, spans: Sequence[tuple[int, int]]) -> list[NDArray[np.int64]]:
        """For each span, the names that start within half a window of words before or after it."""
        stems = split_stems([text])
        names = NameList(self.name_table).segment(stems)
        inside = np.searchsorted(stems.offsets, np.array(spans).reshape(-1, 2))
        outside = inside + np.array([-WINDOW_WORDS // 2, WINDOW_WORDS // 2])
        cuts = np.searchsorted(names.words, np.hstack([inside, outside])).tolist()
        return [
            np.concatenate([names.slots[first:start], names.slots[end:last]])
            for start, end, first, last in cuts
        ]

    def entity_row(self, public_id: str) -> int:
        """-1 for an entity of which no page speaks."""
        wanted = np.uint64(id_hash(public_id))
        row = int(self.entity_hashes.searchsorted(wanted))
        return row if row < len(self.entity_hashes) and self.entity_hashes[row] == wanted else -1

    def scores(
        self, rows: NDArray[np.int64], window: NDArray[np.int64], smoothings: NDArray[np.float64]
    ) -> NDArray[np.float64]:
        """(entities, smoothings): the window's mean of log(P(name | entity) / P(name)).

        P(name | entity) = (count + mu P(name)) / (length + mu), for each Dirichlet prior mu.
        Dividing by P(name) keeps the order of candidates, and lets one threshold fit all queries.
        """
        scores = np.zeros((len(rows), len(smoothings)))
        if len(window):
            known = rows[rows >= 0]
            tables = self.name_bounds, self.name_pages, self.name_counts
            counts = _counts(known, window, self.entity_bounds, self.entity_pages, *tables)
            lifted = np.log((counts / self.background[window])[:, :, None] + smoothings)
            lengths = self.entity_lengths[known, None]
            scores[rows >= 0] = lifted.mean(axis=1) - np.log(lengths + smoothings)
        return scores


def _checked_bounds(arrays: Arrays, name: str, rows: int, end: int) -> NDArray[np.int64]:
    bounds = checked(arrays, name, np.int64, rows + 1)
    if bounds[0] != 0 or bounds[-1] != end or (bounds[1:] < bounds[:-1]).any():
        raise Damaged(f"the array {name} does not rise from 0 to {end}")
    return bounds


def id_hash(public_id: str) -> int:
    return int.from_bytes(hashlib.blake2b(public_id.encode(), digest_size=8).digest())


@kernel
def _counts(
    rows: NDArray[np.int64],
    window: NDArray[np.int64],
    entity_bounds: NDArray[np.int64],
    entity_pages: NDArray[np.uint32],
    name_bounds: NDArray[np.int64],
    name_pages: NDArray[np.uint32],
    name_counts: NDArray[np.uint16],
) -> NDArray[np.float64]:
    """(entities, window names): how often each name stands on each entity's pages."""
    counts = np.zeros((len(rows), len(window)))
    for column, name in enumerate(window):
        for line, row in enumerate(rows):
            page, last_page = entity_bounds[row], entity_bounds[row + 1]
            use, last_use = name_bounds[name], name_bounds[name + 1]
            while page < last_page and use < last_use:
                if entity_pages[page] == name_pages[use]:
                    counts[line, column] += name_counts[use]
                    page += 1
                elif entity_pages[page] < name_pages[use]:
                    page = _skip_to(entity_pages, page, last_page, name_pages[use])
                else:
                    use = _skip_to(name_pages, use, last_use, entity_pages[page])
    return counts


@borrowing_kernel
def _skip_to(ascending: NDArray[np.uint32], low: int, end: int, wanted: np.uint32) -> int:
    """The first place after `low` that holds `wanted` or more, found in doubling steps."""
    step = 1
    while low + step < end and ascending[low + step] < wanted:
        low += step
        step *= 2
    while step > 1:
        step //= 2
        if low + step < end and ascending[low + step] < wanted:
            low += step
    return low + 1
