"""Explains the default ranker's decisions."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from streamlink.linking.candidates.entity_table import EntityTable
from streamlink.linking.candidates.rows import FIRST_CANDIDATE, NIL_ROW, SLOT
from streamlink.linking.coreference.mention_groups import MentionGroup
from streamlink.linking.features.batch_arrays import BatchArrays
from streamlink.linking.features.table import FEATURES, LOCAL_FEATURES, TABLE
from streamlink.linking.ranking.default_weights import DefaultWeights
from streamlink.linking.ranking.network import Network
from streamlink.linking.ranking.reasons import contests
from streamlink.values.records import CandidateExplanation, Contest, EntityRef, Explanation

_SHOWN_FEATURES = 4
_PATH = (1 / 4, 3 / 4)  # the midpoints of two steps from one row to another
_LOCAL_SCORE = FEATURES.index("local_score")
# What all of a group's candidates share, or what only sums up other features, decides nothing.
_HIDDEN = {*TABLE["mention"], "nil", "unfound", "other_names", "local_score", "log_local_score"}
_IS_SHOWN = np.array([feature not in _HIDDEN for feature in FEATURES])


class Explainer:
    """Explains one scored batch, with at most `most` candidates for each group.

    `slots` has each group's chosen entity, or -1 for NIL.
    """

    def __init__(
        self,
        arrays: BatchArrays,
        features: NDArray[np.float32],
        scores: NDArray[np.float32],
        slots: list[int],
        weights: DefaultWeights,
        entities: EntityTable,
        most: int,
    ) -> None:
        self._arrays, self._entities = arrays, entities
        self._scores = scores.astype(float).round(3).tolist()
        # The local score orders the candidates that got no final score.
        order = (-features[:, _LOCAL_SCORE] * 1e-6 - scores).tolist()
        ranked = [
            sorted(range(first + FIRST_CANDIDATE, last), key=order.__getitem__)
            for first, last in pairwise(arrays.row_bounds.tolist())
        ]
        self._shown = [of_group[:most] for of_group in ranked]
        rows = [row for of_group in self._shown for row in of_group]
        self._reasons = dict(zip(rows, _deciding_features(weights, features[rows]), strict=True))
        pairs = {i: self._top_two(i, each, slots[i]) for i, each in enumerate(ranked) if each}
        found = self._contests_of(list(pairs.values()), features, weights)
        self._contests = dict(zip(pairs, found, strict=True))

    def explain(self, index: int, group: MentionGroup) -> Explanation:
        """`index` is the group's in the batch."""
        explanation: Explanation = {
            "searched": [group.name, *group.aliases],
            "candidates": list(map(self._candidate, self._shown[index])),
            "nil_score": self._scores[self._arrays.row_bounds[index] + NIL_ROW],
            "earlier_articles": [],
        }
        if index in self._contests:
            explanation["contest"] = self._contests[index]
        return explanation

    def _top_two(self, index: int, ranked: list[int], slot: int) -> tuple[int, int]:
        """The rows of the chosen answer and of the best other one."""
        nil = self._arrays.row_bounds[index] + NIL_ROW
        winner = next((row for row in ranked if self._arrays.rows[row, SLOT] == slot), nil)
        rivals = [row for row in (*ranked[:2], nil) if row != winner]
        return winner, max(rivals, key=self._scores.__getitem__)

    def _contests_of(
        self, pairs: list[tuple[int, int]], features: NDArray[np.float32], weights: DefaultWeights
    ) -> Iterator[Contest]:
        rows = np.array(pairs, np.int64).reshape(-1, 2)
        firsts, seconds = features[rows[:, 0]], features[rows[:, 1]]
        # NIL has no features to speak for it, so its rival is held against a usual candidate.
        nil_won = self._arrays.rows[rows[:, 0], SLOT] < 0
        firsts[nil_won] = np.where(_IS_SHOWN, weights.usual, seconds[nil_won])
        refs = [(self._ref(winner), self._ref(runner_up)) for winner, runner_up in pairs]
        return contests(refs, _lead(weights, firsts, seconds), firsts, seconds)

    def _ref(self, row: int) -> EntityRef | None:
        slot = self._arrays.rows[row, SLOT]
        return None if slot < 0 else self._entities.ref(slot)

    def _candidate(self, row: int) -> CandidateExplanation:
        ref = self._entities.ref(self._arrays.rows[row, SLOT])
        score, features = self._scores[row], self._reasons[row]
        return {"id": ref["id"], "title": ref["title"], "score": score, "features": features}


def _deciding_features(
    weights: DefaultWeights, features: NDArray[np.float32]
) -> list[dict[str, float]]:
    """A feature's effect is its distance from its usual value, times both scores' gradients."""
    effects = (_both_gradients(weights, features) * (features - weights.usual) * _IS_SHOWN).round(2)
    strongest = np.argsort(-abs(effects), axis=1, kind="stable")[:, :_SHOWN_FEATURES]
    values = np.take_along_axis(effects, strongest, axis=1)
    return [
        {FEATURES[column]: value for column, value in zip(columns, row, strict=True)}
        for columns, row in zip(strongest.tolist(), values.tolist(), strict=True)
    ]


def _lead(weights: DefaultWeights, own: NDArray, other: NDArray) -> NDArray[np.float64]:
    """(rows, features): each one's part in one row's lead over another, by integrated gradients."""
    gradients = [_both_gradients(weights, other + step * (own - other)) for step in _PATH]
    return np.mean(gradients, axis=0) * (own - other)


def _both_gradients(weights: DefaultWeights, features: NDArray) -> NDArray[np.float64]:
    local = slice(len(LOCAL_FEATURES))
    gradients = _gradients(weights.final, features)
    gradients[:, local] += _gradients(weights.local, features[:, local])
    return gradients


def _gradients(network: Network, features: NDArray[np.float32]) -> NDArray[np.float64]:
    """(rows, features): the derivatives of each row's logit."""
    first, second = network.first.astype(float), network.second.astype(float)
    hidden = features @ first[:-1] + first[-1]
    top = hidden.clip(0) @ second[:-1] + second[-1]
    return (((top > 0) * network.output) @ second[:-1].T * (hidden > 0)) @ first[:-1].T
