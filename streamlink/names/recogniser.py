from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray


class Spans(NamedTuple):
    """The names of a batch of texts, ordered by text and then as they stand in it."""

    bounds: NDArray[np.int64]  # (texts + 1,): text i has rows bounds[i] to bounds[i + 1]
    starts: NDArray[np.int32]  # (names,) code points into that text
    ends: NDArray[np.int32]  # (names,)
    types: NDArray[np.float32]  # (names, 4) probabilities, in the order of NAME_TYPES


class Recogniser(Protocol):
    """Finds and types names. An article's result never depends on the rest of the batch."""

    def find(self, titles: Sequence[str], texts: Sequence[str]) -> Spans:
        """Names of each article: 2i in the result is its title, and 2i + 1 is its text."""
        ...

    def classify(self, texts: Sequence[str], spans: Sequence[Sequence[tuple[int, int]]]) -> Spans:
        """Exactly the given spans, in the given order, with their types. They may overlap."""
        ...
