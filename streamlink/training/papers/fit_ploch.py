"""Fits Ploch's two support vector machines (section 3.4)."""

import numpy as np
from numpy.typing import NDArray
from sklearn.svm import SVC

from streamlink.linking.papers.ploch.rbf_svm import GAMMA, RbfSvm
from streamlink.linking.papers.ploch.scorer import PlochScorer, nil_features
from streamlink.training.papers.labelled_table import LabelledTable

C = 32.0
TOLERANCE = 0.1  # a tighter one takes several times as long, and is no more accurate
MAX_ROWS = 12_000  # an SVM's fitting time grows with the square of its rows


def fit_ploch(labelled: LabelledTable, max_rows: int = MAX_ROWS) -> PlochScorer:
    """Each machine learns from at most `max_rows` rows, drawn with a fixed seed."""
    random = np.random.default_rng(0)
    table, right = labelled.table, _first_right(labelled)
    # Most candidates are wrong: a plain sample would hold too few of the right ones.
    positives = random.permutation(np.flatnonzero(right))[: max_rows // 3]
    negatives = random.permutation(np.flatnonzero(~right))[: max_rows - len(positives)]
    is_nil = ~labelled.answerable[table.sizes > 0]
    return PlochScorer(
        fit_svm(table.features, right, np.concatenate([positives, negatives])),
        fit_svm(nil_features(table), is_nil, random.permutation(len(is_nil))[:max_rows]),
    )


def fit_svm(rows: NDArray[np.float32], labels: NDArray[np.bool_], sample: NDArray) -> RbfSvm:
    """Scales by the range of all rows, and learns from those in `sample`."""
    low, width = rows.min(axis=0).astype(float), np.ptp(rows, axis=0).astype(float)
    constant = RbfSvm(
        low,
        np.where(width > 0, width, 1),
        vectors=np.zeros((0, rows.shape[1])),
        coefficients=np.zeros(0),
        intercept=np.array(1.0 if labels[sample].all() else -1.0),
    )
    if len(np.unique(labels[sample])) == 1:
        return constant
    fitted = SVC(C=C, gamma=GAMMA, tol=TOLERANCE)
    fitted.fit(constant.scaled(rows[sample]), labels[sample])
    return constant._replace(
        vectors=fitted.support_vectors_,
        coefficients=fitted.dual_coef_[0],
        intercept=np.array(fitted.intercept_[0]),
    )


def _first_right(labelled: LabelledTable) -> NDArray[np.bool_]:
    """The paper labels at most one candidate of a query as positive."""
    first = np.zeros_like(labelled.right)
    first[labelled.table.best_rows(labelled.right.astype(float))] = True
    return first & labelled.right
