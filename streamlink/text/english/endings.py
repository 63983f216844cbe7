"""The endings of a name: the plural, the possessive, and those that derive a word from it."""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.kernel import borrowing_kernel
from streamlink.text.english.name_words import POSSESSIVES
from streamlink.text.tokenizer.characters import ACCENT, CLASS_BITS, CLASS_MASK

POSSESSIVE_HASH = _S = ord("s")  # of the token "'s"
_DERIVING = ("n", "an", "ian", "ean", "er", "ite", "ist", "ism", "esque", "ish")


def singulars(key: str) -> list[str]:
    """The key without its plural ending, if it may have one."""
    return [key[:-1]] if key.endswith("s") and len(key) > 3 else []


def bases(key: str) -> list[str]:
    """The names that a word such as "okafors", "okaforian" or "okaforism" may be derived from."""
    word = key.removesuffix("s")
    stems = [word.removesuffix(ending) for ending in _DERIVING if word.endswith(ending)]
    return [*singulars(key), *(stem + end for stem in stems if len(stem) > 3 for end in ("", "y"))]


def without_possessive(key: str, name: str) -> str:
    """The `key` of `name`, less the "s" that a possessive left in it."""
    is_possessive = key.endswith("s") and name.endswith((*POSSESSIVES, "'S"))
    return key[:-1] or key if is_possessive else key


@borrowing_kernel
def starts_possessive(letters: NDArray[np.uint32], at: int) -> bool:
    """Whether the apostrophe at `at` and the letter after it make a possessive."""
    return letters[at + 1] >> CLASS_BITS == _S and letters[at + 2] & CLASS_MASK < ACCENT
