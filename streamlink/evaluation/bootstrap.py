"""A measure as counts that add up over documents, and bootstrap intervals on them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.float64]
Formula = Literal["share", "f1", "calibration"]

RESAMPLES = 1000


def _share(totals: Counts) -> Counts:
    """(..., 2) numerator and denominator -> (...,)."""
    return totals[..., 0] / np.where(totals[..., 1] > 0, totals[..., 1], 1)


def _f1(totals: Counts) -> Counts:
    """(..., 4) the counts of precision, then of recall -> (...,)."""
    precision, recall = _share(totals[..., :2]), _share(totals[..., 2:])
    return _share(np.stack([2 * precision * recall, precision + recall], axis=-1))


def _calibration(totals: Counts) -> Counts:
    """(..., bins + 1) each bin's summed confidence minus its right answers, then the count."""
    return _share(np.stack([np.abs(totals[..., :-1]).sum(axis=-1), totals[..., -1]], axis=-1))


_FORMULAS: dict[Formula, Callable[[Counts], Counts]] = {
    "share": _share,
    "f1": _f1,
    "calibration": _calibration,
}


class Estimate(NamedTuple):
    """A value between 0 and 1 (or a difference of two), with its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Measure:
    """One measure. The last column of `counts` is its denominator, such as the mentions."""

    formula: Formula
    counts: Counts  # (documents, columns of the formula)

    @property
    def value(self) -> float:
        return float(_FORMULAS[self.formula](self.counts.sum(axis=0)))

    @property
    def size(self) -> int:
        return int(self.counts[:, -1].sum())

    def estimate(self) -> Estimate:
        """The value, with a percentile bootstrap interval over documents."""
        return _with_interval(self.value, self._resampled())

    def gain_over(self, baseline: "Measure") -> Estimate:
        """The difference from a run on the same documents, both resampled alike."""
        if baseline.counts.shape != self.counts.shape:
            raise ValueError("A paired comparison needs the same measure on the same documents.")
        gains = self._resampled() - baseline._resampled()
        return _with_interval(self.value - baseline.value, gains)

    def _resampled(self) -> Counts:
        totals = [draws @ self.counts for draws in _draws(len(self.counts))]
        return _FORMULAS[self.formula](np.array(totals))


def _draws(documents: int) -> Iterator[NDArray[np.intp]]:
    """How often each document is drawn, for each resample. The fixed seed pairs all runs."""
    random = np.random.default_rng(0)
    for _ in range(RESAMPLES):
        yield np.bincount(random.integers(documents, size=documents), minlength=documents)


def _with_interval(value: float, resampled: Counts) -> Estimate:
    low, high = np.percentile(resampled, [2.5, 97.5])
    return Estimate(value, float(low), float(high))
