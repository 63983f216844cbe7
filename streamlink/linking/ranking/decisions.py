"""From the default ranker's scores to its choices."""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.dense import Floats
from streamlink.compiled.kernel import kernel
from streamlink.kb.records import NameSource
from streamlink.linking.candidates.search import EXACT, FIRST_CANDIDATE, ROUTE, SLOT, SOURCES
from streamlink.linking.features.batch_arrays import OPEN
from streamlink.linking.features.candidate import LOCAL_FEATURES

_LIVE_SCORE = 0.004
_USERS_OWN, _USERS_BONUS = NameSource.USER.value, 3.0
_PERSON, _NAMESAKES, _ONE_WORD = map(LOCAL_FEATURES.index, ("person", "namesakes", "one_word"))
_MANY_NAMESAKES, _SURE_AMONG_NAMESAKES = 5.0, 0.4


@kernel
def _has_namesakes(features: Floats) -> bool:
    """Whether a row's name is a common first name and surname."""
    is_full_name = features[_PERSON] > 0.5 and not features[_ONE_WORD]
    return is_full_name and features[_NAMESAKES] > _MANY_NAMESAKES


@kernel
def favour_users_names(logits: Floats, rows: NDArray[np.int32], features: Floats) -> Floats:
    """A user adds a name because their news uses it, which no training data can show."""
    for row in range(len(logits)):
        is_users = rows[row, SOURCES] & _USERS_OWN and rows[row, ROUTE] == EXACT
        if is_users and not _has_namesakes(features[row]):
            logits[row] += _USERS_BONUS
    return logits


@kernel
def shortlist(scores: Floats, bounds: NDArray[np.int64], settled: Floats) -> NDArray[np.bool_]:
    """Marks the rows worth a second score, and gives each settled entity its weight."""
    live = np.zeros(len(scores), np.bool_)
    for name in range(len(settled)):
        for row in range(bounds[name], bounds[name + 1]):
            if settled[name] != OPEN:
                scores[row] = settled[name]
            live[row] = row < bounds[name] + FIRST_CANDIDATE or scores[row] > _LIVE_SCORE
    return live


@kernel
def decide(
    scores: Floats, rows: NDArray[np.int32], bounds: NDArray[np.int64], features: Floats
) -> tuple:
    """Each name's likeliest slot, or -1 for NIL, its probability, and the runner-up's."""
    rivals = np.zeros(len(bounds) - 1, np.float32)
    slots, confidences = np.zeros(len(bounds) - 1, np.int64), np.zeros(len(bounds) - 1)
    for name in range(len(slots)):
        best = bounds[name]
        # Where the entity is most likely one that was not found, NIL beats a wild guess.
        needed = max(scores[best], scores[best + 1] / 4)
        if _has_namesakes(features[best]):
            needed = max(needed, _SURE_AMONG_NAMESAKES)
        for row in range(bounds[name] + FIRST_CANDIDATE, bounds[name + 1]):
            if scores[row] > needed:
                best, needed = row, scores[row]
        slots[name], confidences[name] = rows[best, SLOT], np.floor(scores[best] * 1e3 + 0.5) / 1e3
        for row in range(bounds[name], bounds[name + 1]):
            if row != best and row != bounds[name] + 1:
                rivals[name] = max(rivals[name], scores[row])
    return slots, confidences, rivals
