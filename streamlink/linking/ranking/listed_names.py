"""Scores the mention groups again that have a candidate under a name that the user listed.

A list says that the user's news has these names, which no link count shows. How much that is worth
depends on the name's other meanings and on the context, so a third network weighs it.
"""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.dense import Floats
from streamlink.kb.records import NameSource
from streamlink.linking.candidates.rows import SOURCES
from streamlink.linking.features.batch_arrays import BatchArrays
from streamlink.linking.features.table import FEATURES
from streamlink.linking.ranking.network import Scorer, softmax

OWN_INPUTS = ("final_score", "log_final_score", "listed")
INPUTS = (*FEATURES, *OWN_INPUTS)
_LISTED = NameSource.USER.value


def listed_rows(arrays: BatchArrays) -> NDArray[np.bool_]:
    return arrays.rows[:, SOURCES] & _LISTED != 0


def in_groups_with(marked: NDArray[np.bool_], bounds: NDArray[np.int64]) -> NDArray[np.bool_]:
    """(rows,) marks every row of each group that has a marked one."""
    return np.logical_or.reduceat(marked, bounds[:-1]).repeat(bounds[1:] - bounds[:-1])


def inputs(features: Floats, scores: Floats, listed: NDArray[np.bool_]) -> Floats:
    """(rows, INPUTS)."""
    return np.column_stack((features, scores, np.log(scores + np.float32(1e-5)), listed))


def rescored(
    logits: Floats, features: Floats, live: NDArray[np.bool_], arrays: BatchArrays, scorer: Scorer
) -> Floats:
    """Changes the (rows,) final logits of the groups that have a live listed candidate."""
    listed = listed_rows(arrays) & live
    if listed.any():
        rows = np.flatnonzero(in_groups_with(listed, arrays.row_bounds) & live)
        scores = softmax(logits, arrays.row_bounds)[rows]
        logits[rows] = scorer.logits(inputs(features[rows], scores, listed[rows]), live[rows])
    return logits
