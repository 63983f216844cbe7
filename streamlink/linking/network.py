"""The scorer: a small network, and a softmax over each name's rows.

It is compiled, not left to BLAS, whose sums differ with the number of rows in a batch.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

HIDDEN = 64
SECOND_HIDDEN = 32


class Network(NamedTuple):
    """Two rectified layers and a weighted sum. Each layer's last row is its bias."""

    first: NDArray[np.float32]  # (features + 1, HIDDEN)
    second: NDArray[np.float32]  # (HIDDEN + 1, SECOND_HIDDEN)
    output: NDArray[np.float32]  # (SECOND_HIDDEN,)


@njit(cache=True, nogil=True, fastmath=True)
def logits(
    network: Network, features: NDArray[np.float32], wanted: NDArray[np.bool_]
) -> NDArray[np.float32]:
    """Scores the wanted rows of (rows, features); the others get a logit that never wins."""
    scores = np.full(len(features), -1e4, np.float32)
    first, second = network.first, network.second
    hidden, top = np.empty(HIDDEN, np.float32), np.empty(SECOND_HIDDEN, np.float32)
    for row in range(len(features)):
        if not wanted[row]:
            continue
        for unit in range(HIDDEN):
            hidden[unit] = first[-1, unit]
        for column in range(features.shape[1]):
            value = features[row, column]
            for unit in range(HIDDEN):
                hidden[unit] += value * first[column, unit]
        for unit in range(SECOND_HIDDEN):
            top[unit] = second[HIDDEN, unit]
        for column in range(HIDDEN):
            value = max(hidden[column], np.float32(0))
            for unit in range(SECOND_HIDDEN):
                top[unit] += value * second[column, unit]
        total = np.float32(0)
        for unit in range(SECOND_HIDDEN):
            total += max(top[unit], np.float32(0)) * network.output[unit]
        scores[row] = total
    return scores


@njit(cache=True, nogil=True)
def softmax(scores: NDArray[np.float32], bounds: NDArray[np.int64]) -> NDArray[np.float32]:
    """Turns (rows,) logits into probabilities within each rows[bounds[i]:bounds[i + 1]]."""
    shares = np.zeros(len(scores), np.float32)
    for name in range(len(bounds) - 1):
        best, total = scores[bounds[name]], np.float32(0)
        for row in range(bounds[name], bounds[name + 1]):
            best = max(best, scores[row])
        for row in range(bounds[name], bounds[name + 1]):
            if scores[row] > best - 30:
                shares[row] = np.exp(scores[row] - best)
                total += shares[row]
        for row in range(bounds[name], bounds[name + 1]):
            shares[row] /= total
    return shares
