"""The interface of a recogniser, and helpers for building its result."""

from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate, chain
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from streamlink.values.records import NAME_TYPES

TypedSpan = tuple[int, int, int]  # start, end, and the type's index in NAME_TYPES
GivenSpans = Sequence[Sequence[tuple[int, int]]]
# Row i holds the probabilities of a name that is simply said to have type i, which may be wrong.
ASSERTED_TYPES = np.where(np.eye(len(NAME_TYPES)), 0.91, 0.03).astype(np.float32)
# Other schemes' labels for our four types.
_LABELS = {
    "PER": ("PERSON", "PERS"),
    "ORG": ("ORGANIZATION", "ORGANISATION", "COMPANY"),
    "LOC": ("GPE", "FAC", "LOCATION", "PLACE"),
    "MISC": ("NORP", "EVENT", "PRODUCT", "WORK_OF_ART", "LAW", "LANGUAGE"),
}
_TYPE_OF_LABEL = {
    label: number
    for number, name_type in enumerate(NAME_TYPES)
    for label in (name_type, *_LABELS[name_type])
}


class Spans(NamedTuple):
    """The names of a batch of texts, ordered by text and then by position."""

    bounds: NDArray[np.int64]  # (texts + 1,): text i has rows bounds[i] to bounds[i + 1]
    starts: NDArray[np.int32]  # (names,) code points into that text
    ends: NDArray[np.int32]  # (names,)
    types: NDArray[np.float32]  # (names, 4) probabilities, in the order of NAME_TYPES


class Recogniser(Protocol):
    """Finds and types names. An article's result never depends on the rest of the batch."""

    def find(self, titles: Sequence[str], texts: Sequence[str]) -> Spans:
        """Names of each article: 2i in the result is its title, and 2i + 1 is its text."""

    def classify(self, texts: Sequence[str], spans: GivenSpans) -> Spans:
        """Exactly the given spans, in the given order, with their types. They may overlap."""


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


def amended(spans: Spans, dropped: Collection[int], added: Mapping[int, list[TypedSpan]]) -> Spans:
    """Without the `dropped` rows, and with the names that `added` has for some of the texts."""
    new = np.array([(text, *span) for text, own in added.items() for span in own], np.int32)
    if not len(new):
        return spans
    kept = np.delete(np.arange(len(spans.starts)), list(dropped))
    texts = np.concatenate((spans.bounds.searchsorted(kept, "right") - 1, new[:, 0]))
    columns = zip(spans[1:], (new[:, 1], new[:, 2], ASSERTED_TYPES[new[:, 3]]), strict=True)
    starts, ends, types = (np.concatenate((old[kept], more)) for old, more in columns)
    order = np.lexsort((starts, texts))
    bounds = texts[order].searchsorted(np.arange(len(spans.bounds)))
    return Spans(bounds, starts[order], ends[order], types[order])


def type_of_label(label: str, unknown: int) -> int:
    """The index in NAME_TYPES of a label in any case, or else `unknown`."""
    return _TYPE_OF_LABEL.get(label.upper(), unknown)


def article_fields(titles: Sequence[str], texts: Sequence[str]) -> list[str]:
    """Item 2i is the title of article i, and item 2i + 1 is its text."""
    return list(chain.from_iterable(zip(titles, texts, strict=True)))
