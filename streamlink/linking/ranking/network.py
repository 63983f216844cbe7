"""The scorer: a small network, and a softmax over each mention group's rows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.dense import RECTIFIED, Floats, apply, tiled
from streamlink.compiled.kernel import kernel

HIDDEN = 64
SECOND_HIDDEN = 32
# The places of one chunk of rows. A chunk of this size keeps its layers in the processor's cache.
_IN_ORDER = np.arange(1, 513, dtype=np.int32).reshape(-1, 1)


class Network(NamedTuple):
    """Two rectified layers and a weighted sum. Each layer's last row is its bias."""

    first: NDArray[np.float32]  # (features + 1, HIDDEN)
    second: NDArray[np.float32]  # (HIDDEN + 1, SECOND_HIDDEN)
    output: NDArray[np.float32]  # (SECOND_HIDDEN,)


class Scorer:
    def __init__(self, network: Network) -> None:
        self._first, self._second = (tiled(layer[None, :-1], layer[-1]) for layer in network[:2])
        self._output = network.output

    def logits(self, features: Floats, wanted: NDArray[np.bool_]) -> Floats:
        """Scores the wanted rows of (rows, features); the others get a logit that never wins."""
        scores = np.full(len(features), -1e4, np.float32)
        all_rows = wanted.nonzero()[0].astype(np.int32)
        for start in range(0, len(all_rows), len(_IN_ORDER)):
            rows = all_rows[start : start + len(_IN_ORDER)]
            size = 1 + len(rows)  # `apply` leaves row 0 of its output empty
            hidden = apply(features, rows.reshape(-1, 1), *self._first, size, RECTIFIED)
            top = apply(hidden, _IN_ORDER[: len(rows)], *self._second, size, RECTIFIED)
            _weigh(top, self._output, rows, scores)
        return scores


@kernel
def _weigh(top: Floats, output: Floats, rows: NDArray[np.int32], scores: Floats) -> None:
    """Sets the rows' scores from their (1 + rows, SECOND_HIDDEN or more) top layer."""
    for index in range(len(rows)):
        total = np.float32(0)
        for unit in range(SECOND_HIDDEN):
            total += top[index + 1, unit] * output[unit]
        scores[rows[index]] = total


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
