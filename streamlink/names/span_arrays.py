"""Builds and joins the arrays of `Spans`."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from streamlink.names.recogniser import Spans

GivenSpans = Sequence[Sequence[tuple[int, int]]]


def span_arrays(
    spans: GivenSpans,
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    """(texts + 1,) bounds, (names,) the text of each span, and (names, 2) starts and ends."""
    counts = [len(of_text) for of_text in spans]
    offsets = np.array([span for of_text in spans for span in of_text], np.int64).reshape(-1, 2)
    text_of = np.arange(len(spans)).repeat(counts)
    return np.array([0, *accumulate(counts)], np.int64), text_of, offsets


def join_spans(parts: Sequence[Spans]) -> Spans:
    """The spans of one or more batches as those of one."""
    if len(parts) == 1:
        return parts[0]
    counts = np.concatenate([[0], *(np.diff(part.bounds) for part in parts)])
    _, starts, ends, types = map(np.concatenate, zip(*parts, strict=True))
    return Spans(counts.cumsum(), starts, ends, types)
