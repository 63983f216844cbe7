"""A fitted support vector machine with an RBF kernel, as plain arrays."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.arrays import Arrays, Damaged, checked

GAMMA = 8.0
_ROWS_AT_ONCE = 64  # keeps the kernel matrix in the processor's cache


class RbfSvm(NamedTuple):
    """Features are scaled to [0, 1] by their range in training."""

    low: NDArray[np.float64]  # (features,)
    width: NDArray[np.float64]  # (features,) never 0
    vectors: NDArray[np.float64]  # (support vectors, features) scaled
    coefficients: NDArray[np.float64]  # (support vectors,)
    intercept: NDArray[np.float64]  # ()

    @classmethod
    def of(cls, arrays: Arrays, features: int) -> "RbfSvm":
        low, width = (checked(arrays, name, np.float64, features) for name in ("low", "width"))
        if not width.all():
            raise Damaged("the array width holds a zero")
        vectors = checked(arrays, "vectors", np.float64, None, features)
        coefficients = checked(arrays, "coefficients", np.float64, len(vectors))
        return cls(low, width, vectors, coefficients, checked(arrays, "intercept", np.float64))

    def scaled(self, rows: NDArray[np.float32]) -> NDArray[np.float64]:
        return np.clip((rows - self.low) / self.width, 0, 1)

    def margins(self, rows: NDArray[np.float32]) -> NDArray[np.float64]:
        """(rows, features) -> (rows,): above 0 means the positive class."""
        # -gamma |x - v|^2 as one product of [x, |x|^2, 1] and gamma [2v, -1, -|v|^2].
        points, vectors = self.scaled(rows), self.vectors
        left = np.column_stack([points, (points**2).sum(axis=1), np.ones(len(points))])
        right = GAMMA * np.vstack(
            [2 * vectors.T, -np.ones(len(vectors)), -(vectors**2).sum(axis=1)]
        )
        margins = np.empty(len(rows))
        for first in range(0, len(rows), _ROWS_AT_ONCE):
            kernel = left[first : first + _ROWS_AT_ONCE] @ right
            margins[first : first + _ROWS_AT_ONCE] = np.exp(kernel, out=kernel) @ self.coefficients
        return np.round(margins + self.intercept, 6)
