"""The plural and the possessive at the end of a name."""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.kernel import borrowing_kernel
from streamlink.text.english.name_words import POSSESSIVES
from streamlink.text.tokenizer.characters import ACCENT, CLASS_BITS, CLASS_MASK

POSSESSIVE_HASH = _S = ord("s")  # of the token "'s"


def singulars(key: str) -> list[str]:
    """The key without its plural ending, if it may have one."""
    return [key[:-1]] if key.endswith("s") and len(key) > 3 else []


def without_possessive(key: str, name: str) -> str:
    """The `key` of `name`, less the "s" that a possessive left in it."""
    is_possessive = key.endswith("s") and name.endswith((*POSSESSIVES, "'S"))
    return key[:-1] or key if is_possessive else key


@borrowing_kernel
def starts_possessive(letters: NDArray[np.uint32], at: int) -> bool:
    """Whether the apostrophe at `at` and the letter after it make a possessive."""
    return letters[at + 1] >> CLASS_BITS == _S and letters[at + 2] & CLASS_MASK < ACCENT
