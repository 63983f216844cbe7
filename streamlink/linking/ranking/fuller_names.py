"""Lowers NIL where the best candidate's title is the name in full. Arrays are as in `BatchArrays`.

The network distrusts a title with words that the name lacks. Two kinds of such words are harmless:
the article's own country, as in "Supreme Court of Nepal", and the middle name of a person whose
name is rare.
"""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.dense import Floats
from streamlink.compiled.kernel import borrowing_kernel
from streamlink.linking.candidates.rows import FIRST_CANDIDATE, NIL_ROW, UNFOUND_ROW
from streamlink.linking.features.table import FEATURES

_DOUBT = 1.0  # log-odds
_FEW_NAMESAKES = 3.5  # the rarest word of the name is in about 30 titles
_IN_REGION, _BEFORE_REGION = map(FEATURES.index, ("in_region", "before_region"))
_EXACT, _SHORTENED = map(FEATURES.index, ("exact_name", "is_shortened_title"))
_PERSON, _ONE_WORD, _IN_CREDIT = map(FEATURES.index, ("person", "one_word", "in_credit"))
_NAMESAKES = FEATURES.index("namesakes")


@borrowing_kernel
def doubt_nil(logits: Floats, features: Floats, bounds: NDArray[np.int64]) -> None:
    """Changes the (rows,) logits."""
    for group in range(len(bounds) - 1):
        first, last = bounds[group], bounds[group + 1]
        best = first + FIRST_CANDIDATE
        for row in range(best + 1, last):
            if logits[row] > logits[best]:
                best = row
        if best < last and _is_name_in_full(features[best]):
            logits[first + NIL_ROW] -= _DOUBT
            logits[first + UNFOUND_ROW] -= _DOUBT


@borrowing_kernel
def _is_name_in_full(features: Floats) -> bool:
    if features[_IN_REGION]:
        return not features[_BEFORE_REGION]
    is_full_name = features[_PERSON] > 0.5 and not features[_ONE_WORD]
    is_telling = is_full_name and features[_NAMESAKES] < _FEW_NAMESAKES and not features[_IN_CREDIT]
    return is_telling and features[_EXACT] * features[_SHORTENED] > 0
