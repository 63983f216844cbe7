"""Sets what HIT's paper leaves to experiment: the smoothing, the weights and the threshold."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import OptimizeResult, minimize

from streamlink.linking.papers.hit.scorer import HitScorer
from streamlink.training.papers.labelled_table import LabelledTable

SMOOTHINGS = np.array([1e1, 1e2, 1e3, 1e4, 1e5])


def fit_hit(labelled: LabelledTable) -> HitScorer:
    """The table's columns are popularity, aliases, and a language model for each of SMOOTHINGS."""
    answerable = labelled.where(labelled.answerable)
    fits = [_fit_weights(with_smoothing(answerable, smoothing)) for smoothing in SMOOTHINGS]
    best = int(np.argmin([fit.fun for fit in fits]))
    scorer = HitScorer(fits[best].x, SMOOTHINGS[best : best + 1], threshold=np.array(0.0))
    threshold = _best_threshold(with_smoothing(labelled, SMOOTHINGS[best]), scorer)
    return scorer._replace(threshold=np.array(threshold))


def with_smoothing(labelled: LabelledTable, smoothing: float) -> LabelledTable:
    return labelled.columns([0, 1, 2 + SMOOTHINGS.tolist().index(smoothing)])


def _fit_weights(labelled: LabelledTable) -> OptimizeResult:
    """Maximises the right candidates' likelihood, with the three weights regularised toward 1."""
    table = labelled.table
    features = table.features.astype(float)
    wanted = labelled.right / np.add.reduceat(labelled.right, table.firsts)[table.query_of_row]

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        log_shares = table.log_shares(features @ weights)
        drift = weights - 1
        gradient = (np.exp(log_shares) - wanted) @ features + drift
        return float(drift @ drift / 2 - wanted @ log_shares), gradient

    return minimize(loss, np.ones(3), jac=True, bounds=[(0, None)] * 3)


def _best_threshold(labelled: LabelledTable, scorer: HitScorer) -> float:
    """The cut between two top scores that gives the highest accuracy."""
    verdicts = scorer.judge(labelled.table)
    tops, places = np.unique(verdicts.scores[verdicts.best], return_inverse=True)
    if_linked = labelled.outcomes(verdicts._replace(margins=np.ones(len(places))))
    gains = np.bincount(
        places, ((~labelled.in_kb).astype(int) - if_linked)[labelled.table.sizes > 0]
    )
    cuts = np.concatenate([[tops[0] - 1], (tops[:-1] + tops[1:]) / 2, [tops[-1] + 1]])
    return float(cuts[np.argmax(np.cumsum([0, *gains]))])
