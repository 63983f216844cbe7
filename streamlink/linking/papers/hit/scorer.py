"""HIT's relatedness score and its threshold (sections 2.2 and 2.3)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.arrays import Arrays, Damaged, checked
from streamlink.linking.papers.candidate_table import CandidateTable, Verdicts
from streamlink.linking.ranking.ranker import by_feature


class HitScorer(NamedTuple):
    weights: NDArray[np.float64]  # (3,) of the logarithms of the score's three parts
    smoothing: NDArray[np.float64]  # (1,) the Dirichlet prior mu
    threshold: NDArray[np.float64]  # ()

    @classmethod
    def of(cls, arrays: Arrays, features: Sequence[str], columns: Sequence[str]) -> "HitScorer":
        """`features` names the stored weights, and `columns` those of the tables to judge."""
        weights = checked(arrays, "weights", np.float64, len(features))
        smoothing = checked(arrays, "smoothing", np.float64, 1)
        if smoothing[0] <= 0:
            raise Damaged(f"its smoothing is {smoothing[0]}, and must be above zero")
        threshold = checked(arrays, "threshold", np.float64)
        return cls(by_feature(weights, features, columns), smoothing, threshold)

    def judge(self, table: CandidateTable) -> Verdicts:
        scores = np.round((table.features * self.weights).sum(axis=1), 6)
        best = table.best_rows(scores)
        return Verdicts(scores, best, scores[best] - self.threshold, table.shares(scores)[best])
