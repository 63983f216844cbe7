"""Explains the default ranker's decisions."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from streamlink.linking.candidates.entity_table import EntityTable
from streamlink.linking.candidates.search import FIRST_CANDIDATE, NIL_ROW, SLOT
from streamlink.linking.coreference.mention_groups import MentionGroup
from streamlink.linking.features.batch_arrays import BatchArrays
from streamlink.linking.features.table import FEATURES, LOCAL_FEATURES, TABLE
from streamlink.linking.ranking.default_weights import DefaultWeights
from streamlink.linking.ranking.network import Network
from streamlink.values.records import CandidateExplanation, Explanation

_SHOWN_FEATURES = 4
_LOCAL_SCORE = FEATURES.index("local_score")
# What all of a group's candidates share, or what only sums up other features, decides nothing.
_HIDDEN = {*TABLE["mention"], "nil", "unfound", "other_names", "local_score", "log_local_score"}
_IS_SHOWN = np.array([feature not in _HIDDEN for feature in FEATURES])


class Explainer:
    """Explains one scored batch, with at most `most` candidates for each group."""

    def __init__(
        self,
        arrays: BatchArrays,
        features: NDArray[np.float32],
        scores: NDArray[np.float32],
        weights: DefaultWeights,
        entities: EntityTable,
        most: int,
    ) -> None:
        self._arrays, self._entities = arrays, entities
        self._scores = scores.astype(float).round(3).tolist()
        # The local score orders the candidates that got no final score.
        order = (-features[:, _LOCAL_SCORE] * 1e-6 - scores).tolist()
        self._shown = [
            sorted(range(first + FIRST_CANDIDATE, last), key=order.__getitem__)[:most]
            for first, last in pairwise(arrays.row_bounds.tolist())
        ]
        rows = [row for of_group in self._shown for row in of_group]
        self._reasons = dict(zip(rows, _deciding_features(weights, features[rows]), strict=True))

    def explain(self, index: int, group: MentionGroup) -> Explanation:
        """`index` is the group's in the batch."""
        return {
            "searched": [group.name, *group.aliases],
            "candidates": list(map(self._candidate, self._shown[index])),
            "nil_score": self._scores[self._arrays.row_bounds[index] + NIL_ROW],
            "earlier_articles": [],
        }

    def _candidate(self, row: int) -> CandidateExplanation:
        ref = self._entities.ref(self._arrays.rows[row, SLOT])
        score, reasons = self._scores[row], self._reasons[row]
        return {"id": ref["id"], "title": ref["title"], "score": score, "features": reasons}


def _deciding_features(
    weights: DefaultWeights, features: NDArray[np.float32]
) -> list[dict[str, float]]:
    """A feature's effect is its distance from its usual value, times both scores' gradients."""
    local = slice(len(LOCAL_FEATURES))
    gradients = _gradients(weights.final, features)
    gradients[:, local] += _gradients(weights.local, features[:, local])
    effects = (gradients * (features - weights.usual) * _IS_SHOWN).round(2)
    strongest = np.argsort(-abs(effects), axis=1, kind="stable")[:, :_SHOWN_FEATURES]
    values = np.take_along_axis(effects, strongest, axis=1)
    return [
        {FEATURES[column]: value for column, value in zip(columns, row, strict=True)}
        for columns, row in zip(strongest.tolist(), values.tolist(), strict=True)
    ]


def _gradients(network: Network, features: NDArray[np.float32]) -> NDArray[np.float64]:
    """(rows, features): the derivatives of each row's logit."""
    first, second = network.first.astype(float), network.second.astype(float)
    hidden = features @ first[:-1] + first[-1]
    top = hidden.clip(0) @ second[:-1] + second[-1]
    return (((top > 0) * network.output) @ second[:-1].T * (hidden > 0)) @ first[:-1].T
