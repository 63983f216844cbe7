"""From the default ranker's scores to its choices. Arrays are laid out as in `BatchArrays`."""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.dense import Floats
from streamlink.compiled.kernel import borrowing_kernel, kernel
from streamlink.kb.records import NameSource
from streamlink.linking.candidates.rows import (
    EQUIVALENT,
    FIRST_CANDIDATE,
    NIL_ROW,
    ROUTE,
    SLOT,
    SOURCES,
    UNFOUND_ROW,
)
from streamlink.linking.features.batch_arrays import OPEN
from streamlink.linking.features.table import LOCAL_FEATURES

_LIVE_SCORE = 0.004  # a candidate with a lower local score is not scored again
_PERSON, _NAMESAKES, _ONE_WORD = map(LOCAL_FEATURES.index, ("person", "namesakes", "one_word"))
_MANY_NAMESAKES, _NEEDED_AMONG_NAMESAKES = 5.0, 0.4
_NEEDED_IF_EXPLICIT = 0.25  # even against a likelier NIL
_LISTED, _BEFORE_REGION = NameSource.USER.value, LOCAL_FEATURES.index("before_region")


@borrowing_kernel
def _has_namesakes(features: Floats) -> bool:
    """Whether a row's name is a common first name and surname."""
    is_full_name = features[_PERSON] > 0.5 and not features[_ONE_WORD]
    return is_full_name and features[_NAMESAKES] > _MANY_NAMESAKES


@borrowing_kernel
def _is_explicit(found: NDArray[np.int32], features: Floats) -> bool:
    """Whether a row is a name that the user listed, or the town of "Paris, Texas"."""
    is_town = features[_BEFORE_REGION] > 0 and found[ROUTE] == EQUIVALENT
    return is_town or found[SOURCES] & _LISTED != 0


@kernel
def shortlist(scores: Floats, bounds: NDArray[np.int64], settled: Floats) -> NDArray[np.bool_]:
    """(rows,) marks those worth a final score. Sets a settled group's `scores` to its weight."""
    live = np.zeros(len(scores), np.bool_)
    for group in range(len(settled)):
        for row in range(bounds[group], bounds[group + 1]):
            if settled[group] != OPEN:
                scores[row] = settled[group]
            live[row] = row < bounds[group] + FIRST_CANDIDATE or scores[row] > _LIVE_SCORE
    return live


@kernel
def choose(
    scores: Floats, rows: NDArray[np.int32], bounds: NDArray[np.int64], features: Floats
) -> tuple:
    """Three of (groups,): the chosen slot or -1 for NIL, its probability, and the runner-up's."""
    rivals = np.zeros(len(bounds) - 1, np.float32)
    slots, confidences = np.zeros(len(bounds) - 1, np.int64), np.zeros(len(bounds) - 1)
    for group in range(len(slots)):
        best, unfound = bounds[group] + NIL_ROW, bounds[group] + UNFOUND_ROW
        # Where the entity is most likely one that was not found, NIL beats a wild guess.
        needed = max(scores[best], scores[unfound] / 4)
        if _has_namesakes(features[best]):
            needed = max(needed, _NEEDED_AMONG_NAMESAKES)
        else:
            for row in range(bounds[group] + FIRST_CANDIDATE, bounds[group + 1]):
                if scores[row] > _NEEDED_IF_EXPLICIT and _is_explicit(rows[row], features[row]):
                    needed = _NEEDED_IF_EXPLICIT
        for row in range(bounds[group] + FIRST_CANDIDATE, bounds[group + 1]):
            if scores[row] > needed:
                best, needed = row, scores[row]
        slots[group] = rows[best, SLOT]
        confidences[group] = np.floor(scores[best] * 1e3 + 0.5) / 1e3
        for row in range(bounds[group], bounds[group + 1]):
            if row != best and row != unfound:
                rivals[group] = max(rivals[group], scores[row])
    return slots, confidences, rivals
