"""Candidates with their gold answers, as both papers' systems are fitted on them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from streamlink.linking.papers.candidate_table import Calibration, CandidateTable, Verdicts


class LabelledTable(NamedTuple):
    table: CandidateTable
    right: NDArray[np.bool_]  # (rows,) the candidate is the gold entity
    in_kb: NDArray[np.bool_]  # (queries,) False where NIL is right
    documents: NDArray[np.intp]  # (queries,)
    mentions: NDArray[np.intp]  # (queries,) how many gold mentions each stands for
    target: NDArray[np.uint32] | None = None  # the only entities that count as in the KB

    def take(self, queries: NDArray[np.intp]) -> "LabelledTable":
        right = self.right[self.table.rows_of(queries)]
        of_queries = self.in_kb[queries], self.documents[queries], self.mentions[queries]
        return LabelledTable(self.table.take(queries), right, *of_queries, self.target)

    def where(self, chosen: NDArray[np.bool_]) -> "LabelledTable":
        return self.take(np.flatnonzero(chosen))

    def columns(self, features: list[int]) -> "LabelledTable":
        return self._replace(table=self.table._replace(features=self.table.features[:, features]))

    @property
    def answerable(self) -> NDArray[np.bool_]:
        """(queries,) a candidate is right."""
        return np.bincount(self.table.query_of_row, self.right, len(self.in_kb)) > 0

    def outcomes(self, verdicts: Verdicts) -> NDArray[np.bool_]:
        """(queries,) the decision is right."""
        outcomes, judged = ~self.in_kb, self.table.sizes > 0
        linked = verdicts.linked
        if self.target is not None:
            linked = linked & np.isin(self.table.entities[verdicts.best], self.target)
        outcomes[judged] = np.where(linked, self.right[verdicts.best], outcomes[judged])
        return outcomes


def fit_calibration(labelled: LabelledTable, verdicts: Verdicts) -> Calibration:
    outcomes, judged = labelled.outcomes(verdicts), labelled.table.sizes > 0
    link, nil = (
        _logistic_curve(verdicts.signals[chosen], outcomes[judged][chosen])
        for chosen in (verdicts.linked, ~verdicts.linked)
    )
    return Calibration(link, nil, np.array((outcomes[~judged].sum() + 1) / ((~judged).sum() + 2)))


def _logistic_curve(signals: NDArray[np.float64], right: NDArray[np.bool_]) -> NDArray[np.float64]:
    """One right and one wrong decision are added, so that no curve is ever certain."""
    curve = LogisticRegression().fit(np.vstack([signals, np.zeros((2, 2))]), [*right, True, False])
    return np.append(curve.coef_[0], curve.intercept_)
