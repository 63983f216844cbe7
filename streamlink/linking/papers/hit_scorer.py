"""HIT's relatedness score and its threshold (sections 2.2 and 2.3)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.linking.papers.candidate_table import CandidateTable, Verdicts


class HitScorer(NamedTuple):
    weights: NDArray[np.float64]  # (3,) of the logarithms of the score's three parts
    smoothing: NDArray[np.float64]  # (1,) the Dirichlet prior mu
    threshold: NDArray[np.float64]  # ()

    def judge(self, table: CandidateTable) -> Verdicts:
        scores = np.round((table.features * self.weights).sum(axis=1), 6)
        best = table.best_rows(scores)
        return Verdicts(scores, best, scores[best] - self.threshold, table.shares(scores)[best])
