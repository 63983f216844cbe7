"""Ploch's candidate classifier and NIL detector (section 3.4)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.linking.papers.candidate_table import CandidateTable, Verdicts
from streamlink.linking.papers.ploch.rbf_svm import RbfSvm

NIL_STATISTICS = 5  # of each feature, in `nil_features`


class PlochScorer(NamedTuple):
    candidate_svm: RbfSvm  # positive for the right entity
    nil_svm: RbfSvm  # positive where no candidate is right

    def judge(self, table: CandidateTable) -> Verdicts:
        scores = self.candidate_svm.margins(table.features)
        best = table.best_rows(scores)
        return Verdicts(scores, best, -self.nil_svm.margins(nil_features(table)), scores[best])


def nil_features(table: CandidateTable) -> NDArray[np.float32]:
    """(queries with candidates, 5 x features): max, mean, min, max - mean and max - min."""
    firsts, sizes = table.firsts[table.sizes > 0], table.sizes[table.sizes > 0]
    most = np.maximum.reduceat(table.features, firsts)
    least = np.minimum.reduceat(table.features, firsts)
    mean = np.add.reduceat(table.features, firsts) / sizes[:, None].astype(np.float32)
    return np.hstack([most, mean, least, most - mean, most - least])
