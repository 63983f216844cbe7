"""The scorer: a small network, and a softmax over each mention group's rows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.dense import RECTIFIED, Floats, apply, tiled
from streamlink.compiled.kernel import kernel

HIDDEN = 64
SECOND_HIDDEN = 32


class Network(NamedTuple):
    """Two rectified layers and a weighted sum. Each layer's last row is its bias."""

    first: NDArray[np.float32]  # (features + 1, HIDDEN)
    second: NDArray[np.float32]  # (HIDDEN + 1, SECOND_HIDDEN)
    output: NDArray[np.float32]  # (SECOND_HIDDEN,)


class Scorer:
    def __init__(self, network: Network) -> None:
        first, second = (tiled(layer[None, :-1], layer[-1]) for layer in network[:2])
        self._layers = (*first, *second, network.output)

    def logits(self, features: Floats, wanted: NDArray[np.bool_]) -> Floats:
        """Scores the wanted rows of (rows, features); the others get a logit that never wins."""
        return _logits(features, wanted, *self._layers)


@kernel
def _logits(
    features: Floats,
    wanted: NDArray[np.bool_],
    first: Floats,
    first_bias: Floats,
    second: Floats,
    second_bias: Floats,
    output: Floats,
) -> Floats:
    """(rows, features) -> (rows,). `apply` leaves output row 0 empty, so outputs count from 1."""
    scores = np.empty(len(features), np.float32)
    rows, in_order = np.empty((len(features), 1), np.int32), np.empty((len(features), 1), np.int32)
    count = 0
    for row in range(len(features)):
        scores[row] = -1e4
        if wanted[row]:
            rows[count, 0], in_order[count, 0] = row, count + 1
            count += 1
    role = int(np.int64(RECTIFIED))  # not a literal, for which numba would compile `apply` anew
    hidden = apply(features, rows[:count], first, first_bias, count + 1, role)
    top = apply(hidden, in_order[:count], second, second_bias, count + 1, role)
    for index in range(count):
        total = np.float32(0)
        for unit in range(SECOND_HIDDEN):
            total += top[index + 1, unit] * output[unit]
        scores[rows[index, 0]] = total
    return scores


@kernel
def softmax(scores: NDArray[np.float32], bounds: NDArray[np.int64]) -> NDArray[np.float32]:
    """Turns (rows,) logits into probabilities within each rows[bounds[i]:bounds[i + 1]]."""
    shares = np.zeros(len(scores), np.float32)
    for group in range(len(bounds) - 1):
        best, total = scores[bounds[group]], np.float32(0)
        for row in range(bounds[group], bounds[group + 1]):
            best = max(best, scores[row])
        for row in range(bounds[group], bounds[group + 1]):
            if scores[row] > best - 30:
                shares[row] = np.exp(scores[row] - best)
                total += shares[row]
        for row in range(bounds[group], bounds[group + 1]):
            shares[row] /= total
    return shares
