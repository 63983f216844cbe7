"""The lexicon, which is the same for every KB: each common stem's idf and topic vector."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

LEXICON_PATH = Path(__file__).with_name("lexicon.npz")
TOPIC_SIZE = 64
VECTOR_LENGTH = 127
EVERYDAY = 0.6  # a stem that is capitalised less often is an ordinary word


class Lexicon(NamedTuple):
    """Row 0 stands for every unknown stem."""

    table: NDArray[np.uint32]  # (slots,) stem hashes, as `hash_table` lays them out
    rows: NDArray[np.int32]  # (slots,) the row of the stem in each slot
    idf: NDArray[np.float32]  # (stems,) 0 for a stop word
    capitalised: NDArray[np.float32]  # (stems,) the share of uses that have a capital
    bearers: NDArray[np.float32]  # (stems,) log(1 + the two-word Wikipedia titles that have it)
    vectors: NDArray[np.int8]  # (stems, TOPIC_SIZE) of length VECTOR_LENGTH


@cache
def load_lexicon() -> Lexicon:
    with np.load(LEXICON_PATH) as arrays:
        return Lexicon(*(arrays[field] for field in Lexicon._fields))
