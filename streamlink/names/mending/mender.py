"""Puts a recogniser's names through the rules, and gives the result as arrays again."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.names.known_names import KnownNames
from streamlink.names.mending.matching import mend_names
from streamlink.names.mending.site import Field, Site
from streamlink.names.recogniser import ASSERTED_TYPES, Recogniser, Spans, article_fields
from streamlink.values.records import NAME_TYPES

_TYPE_NAMES = np.array(NAME_TYPES, object)


class _Mended(NamedTuple):
    """A new span. Offsets count from the start of the batch's first field."""

    start: int
    end: int
    row: int  # of the name that it came from
    site: Site


class Mender:
    """A `Recogniser`. Given spans pass through unchanged."""

    def __init__(self, recogniser: Recogniser, known: KnownNames) -> None:
        self._recogniser, self._known = recogniser, known
        self.classify = recogniser.classify

    def find(self, titles: Sequence[str], texts: Sequence[str]) -> Spans:
        spans, fields = self._recogniser.find(titles, texts), article_fields(titles, texts)
        bounds, starts, ends = spans.bounds.tolist(), spans.starts.tolist(), spans.ends.tolist()
        types = _TYPE_NAMES[spans.types.argmax(axis=1)].tolist()
        shifts, replaced, mended = [0], [], []
        for text, first, stop in zip(fields, bounds, bounds[1:], strict=False):
            shift, rows = shifts[-1], slice(first, stop)
            shifts.append(shift + len(text))
            if first == stop:
                continue
            field = Field(text, starts[rows], ends[rows], types[rows], self._known)
            for index, sites in mend_names(field):
                replaced.append(row := first + index)
                mended += [_Mended(shift + new.start, shift + new.end, row, new) for new in sites]
        if not replaced:
            return spans
        mended = _disjoint(mended)
        return _merge(spans, np.array(shifts), replaced, mended, self._types(spans, mended))

    def _types(self, spans: Spans, mended: list[_Mended]) -> NDArray[np.float32]:
        """(mended, types) probabilities."""
        types = spans.types[[new.row for new in mended]]
        types[[new.site.typing == "place" for new in mended]] = ASSERTED_TYPES[
            NAME_TYPES.index("LOC")
        ]
        if names := {
            i: new.site.name for i, new in enumerate(mended) if new.site.typing == "alone"
        }:
            whole = [[(0, len(name))] for name in names.values()]
            types[list(names)] = self.classify(list(names.values()), whole).types
        return types


def _disjoint(mended: list[_Mended]) -> list[_Mended]:
    """In order. Of spans that overlap, keeps the first and longest."""
    kept: list[_Mended] = []
    for new in sorted(mended, key=lambda new: (new.start, -new.end)):
        if not kept or kept[-1].end <= new.start:
            kept.append(new)
    return kept


def _merge(
    spans: Spans,
    shifts: NDArray[np.int64],
    replaced: list[int],
    mended: list[_Mended],
    types: NDArray[np.float32],
) -> Spans:
    """The mended spans, and the others that they do not overlap. Field i starts at `shifts[i]`."""
    shift = shifts[:-1].repeat(np.diff(spans.bounds))
    starts, ends = spans.starts + shift, spans.ends + shift
    new_starts, new_ends, rows = np.array([new[:3] for new in mended], np.int64).reshape(-1, 3).T
    kept = new_ends.searchsorted(starts, side="right") == new_starts.searchsorted(ends)
    kept[replaced] = False
    order = np.concatenate([starts[kept], new_starts]).argsort(kind="stable")

    def merged(old: NDArray, new: NDArray) -> NDArray:
        return np.concatenate([old[kept], new])[order]

    starts, ends = merged(starts, new_starts), merged(ends, new_ends)
    shift, types = merged(shift, shift[rows]), merged(spans.types, types)
    bounds = starts.searchsorted(shifts)
    return Spans(bounds, (starts - shift).astype(np.int32), (ends - shift).astype(np.int32), types)
