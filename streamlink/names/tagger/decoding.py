"""From the network's scores to names and their types."""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.dense import Floats
from streamlink.compiled.kernel import kernel
from streamlink.names.tagger.features import PREVIOUS, Indices
from streamlink.names.tagger.weights import (
    BEGIN,
    END,
    INSIDE,
    OUTPUTS,
    OUTSIDE,
    SINGLE,
    TAGS,
)
from streamlink.names.trimming import MAX_NAME_TOKENS
from streamlink.text.tokenizer.tokens import FIRST, STOP


@kernel
def best_names(scores: Floats, scored: Indices, neighbours: Indices) -> NDArray[np.int64]:
    """(names, 2) ranges of scored rows: the tagging with the highest sum of scores.

    A name is up to MAX_NAME_TOKENS adjacent tokens. Sums restart at each run of adjacent tokens,
    so that rounding never depends on earlier articles.
    """
    best = np.zeros(len(scored) + 1, np.float64)
    length = np.zeros(len(scored) + 1, np.int64)  # of the name that ends here; 0 for none
    run = 0
    for row in range(len(scored)):
        if neighbours[row, PREVIOUS] == 0 or scored[row - 1] != scored[row] - 1:
            run, best[row] = row, 0.0
        own = scores[row + 1]
        best[row + 1] = best[row] + max(own[OUTSIDE], own[SINGLE])
        length[row + 1] = own[SINGLE] > own[OUTSIDE]
        rest = np.float64(own[END])
        for first in range(row - 1, max(run - 1, row - MAX_NAME_TOKENS), -1):
            total = best[first] + scores[first + 1, BEGIN] + rest
            if total > best[row + 1]:
                best[row + 1], length[row + 1] = total, row + 1 - first
            rest += scores[first + 1, INSIDE]
    names = np.empty((len(scored), 2), np.int64)
    count = stop = len(scored)
    while stop > 0:
        if length[stop] > 0:
            count -= 1
            names[count, FIRST], names[count, STOP] = stop - length[stop], stop
        stop -= max(length[stop], 1)
    return names[count:]


@kernel
def name_types(scores: Floats, names: NDArray[np.int64]) -> Floats:
    """(names, types) softmax of the mean type scores in each range. An empty range is uniform."""
    types = np.zeros((len(names), OUTPUTS - TAGS), np.float32)
    for name in range(len(names)):
        first, stop = names[name, FIRST], names[name, STOP]
        total, highest = 0.0, -np.inf
        for kind in range(OUTPUTS - TAGS):
            for row in range(first, stop):
                types[name, kind] += scores[row + 1, TAGS + kind] / (stop - first)
            highest = max(highest, types[name, kind])
        for kind in range(OUTPUTS - TAGS):
            types[name, kind] = np.exp(types[name, kind] - highest)
            total += types[name, kind]
        for kind in range(OUTPUTS - TAGS):
            types[name, kind] /= total
    return types
