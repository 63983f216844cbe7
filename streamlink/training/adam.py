"""The Adam optimiser, for the tagger and the ranker."""

import numpy as np
from numpy.typing import NDArray


class Adam:
    """Updates an array in place. Any bias correction is the caller's, as a part of the rate."""

    def __init__(self, array: NDArray) -> None:
        self._array = array
        self._first_moment, self._second_moment = np.zeros_like(array), np.zeros_like(array)

    def descend(self, gradient: NDArray, rate: float, rows: NDArray | slice = slice(None)) -> None:
        """Changes only the given rows."""
        self._first_moment[rows] = mean = 0.9 * self._first_moment[rows] + 0.1 * gradient
        self._second_moment[rows] = square = 0.99 * self._second_moment[rows] + 0.01 * gradient**2
        self._array[rows] -= rate * mean / (np.sqrt(square) + 1e-6)
