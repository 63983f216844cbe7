"""The candidates of many queries, and what a scorer makes of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.arrays import Arrays, checked, ranges


class CandidateTable(NamedTuple):
    """Query i has the next `sizes[i]` rows, which may be none."""

    sizes: NDArray[np.intp]  # (queries,)
    entities: NDArray[np.uint32]  # (rows,)
    features: NDArray[np.float32]  # (rows, features)

    @classmethod
    def joined(cls, tables: Sequence["CandidateTable"]) -> "CandidateTable":
        return cls(*(np.concatenate(parts) for parts in zip(*tables, strict=True)))

    @property
    def firsts(self) -> NDArray[np.intp]:
        """(queries,) each query's first row."""
        return np.cumsum(self.sizes) - self.sizes

    @property
    def query_of_row(self) -> NDArray[np.intp]:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    def rows_of(self, queries: NDArray[np.intp]) -> NDArray[np.intp]:
        """The rows of these queries, in their order."""
        return ranges(self.firsts[queries], self.sizes[queries])

    def take(self, queries: NDArray[np.intp]) -> "CandidateTable":
        rows = self.rows_of(queries)
        return CandidateTable(self.sizes[queries], self.entities[rows], self.features[rows])

    def best_rows(self, scores: NDArray[np.float64]) -> NDArray[np.intp]:
        """The top row of each query that has any; among equals, the first."""
        return np.lexsort((-scores, self.query_of_row))[self.firsts[self.sizes > 0]]

    def shares(self, scores: NDArray[np.float64]) -> NDArray[np.float64]:
        """(rows,) the softmax of the scores within each query."""
        return np.exp(self.log_shares(scores))

    def log_shares(self, scores: NDArray[np.float64]) -> NDArray[np.float64]:
        has_rows = self.sizes > 0
        totals = np.logaddexp.reduceat(scores, self.firsts[has_rows])
        return scores - np.repeat(totals, self.sizes[has_rows])


class Verdicts(NamedTuple):
    """A scorer's result. All but `scores` are for the queries that have candidates."""

    scores: NDArray[np.float64]  # (rows,)
    best: NDArray[np.intp]  # the top candidate's row
    margins: NDArray[np.float64]  # above 0 to link, else NIL
    strengths: NDArray[np.float64]  # how well the top candidate stands

    @property
    def linked(self) -> NDArray[np.bool_]:
        return self.margins > 0

    @property
    def signals(self) -> NDArray[np.float64]:
        """(queries, 2) what confidence is estimated from."""
        return np.column_stack([self.margins, self.strengths])


class Calibration(NamedTuple):
    """Neither paper gives a confidence, so a logistic curve over each decision's signals does."""

    link: NDArray[np.float64]  # (3,) the weights of the two signals, then a bias
    nil: NDArray[np.float64]  # (3,)
    no_candidates: NDArray[np.float64]  # () how often NIL is right for a name without any

    @classmethod
    def of(cls, arrays: Arrays) -> "Calibration":
        link, nil = (checked(arrays, name, np.float64, 3) for name in ("link", "nil"))
        return cls(link, nil, checked(arrays, "no_candidates", np.float64))

    def confidences(self, table: CandidateTable, verdicts: Verdicts) -> NDArray[np.float64]:
        """(queries,) the probability that each decision is right."""
        weights = np.where(verdicts.linked[:, None], self.link, self.nil)
        odds = (verdicts.signals * weights[:, :2]).sum(axis=1) + weights[:, 2]
        confidences = np.full(len(table.sizes), self.no_candidates)
        confidences[table.sizes > 0] = logistic(odds)
        return confidences


def logistic(odds: NDArray[np.float64]) -> NDArray[np.float64]:
    return (1 + np.tanh(odds / 2)) / 2
