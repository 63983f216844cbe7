"""A light stemmer. KBs store its stems, so changing it changes their format."""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.kernel import borrowing_kernel

_D, _E, _G, _I, _N, _S, _U, _Y = map(ord, "deginsuy")


@borrowing_kernel
def stem_length(word: NDArray[np.uint16], length: int) -> int:
    """Strips plural, -ing, -ed and a final e or y: "rally" and "rallies" both give "rall"."""
    if length > 3 and word[length - 1] == _S:
        before = word[length - 2]
        if before != _S and before != _U and before != _I:
            length -= 1
    if length > 5 and word[length - 1] == _G and word[length - 2] == _N and word[length - 3] == _I:
        length -= 3
    elif length > 4 and word[length - 1] == _D and word[length - 2] == _E:
        length -= 2
    if length > 4 and word[length - 1] == _E:
        length -= 1
    if length > 4 and (word[length - 1] == _Y or word[length - 1] == _I):
        length -= 1
    return length
