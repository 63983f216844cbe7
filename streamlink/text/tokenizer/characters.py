"""Each character's class, and its spelling without case or accent."""

import unicodedata
from functools import cache

import numpy as np
from numpy.typing import NDArray

# Classes from LOWER up make words.
SYMBOL, SPACE, NEWLINE, INVISIBLE, ACCENT, LOWER, UPPER, DIGIT = range(8)
CLASS_BITS = 3
CLASS_MASK = (1 << CLASS_BITS) - 1
DASH = ord("–")

_ALPHABETS_END = 0x2100  # all beyond, ideographs and emoji included, are symbols
_CLASS_OF_CATEGORY = {
    **dict.fromkeys(("Ll", "Lo", "Lm"), LOWER),
    **dict.fromkeys(("Lu", "Lt"), UPPER),
    **dict.fromkeys(("Mn", "Mc"), ACCENT),
    "Nd": DIGIT,
    "Cf": INVISIBLE,
    "Cc": SPACE,
    "Zs": SPACE,
}
_EXCEPTIONS = (
    ("\n\r\v\f\x85\u2028\u2029", NEWLINE, "\n"),
    ("\u3000", SPACE, " "),
    ("\ufeff\ufe0e\ufe0f", INVISIBLE, " "),
    ("‘’ʼ`´", SYMBOL, "'"),
    ("“”„«»", SYMBOL, '"'),
    ("\u2010\u2011", SYMBOL, "-"),
    ("‒—―−", SYMBOL, chr(DASH)),
    ("ﬀﬁﬂﬃﬄ", LOWER, "f"),
)


@cache
def character_table() -> NDArray[np.uint32]:
    """(65536,) for each code point: its plain spelling << CLASS_BITS | its class."""
    table = (np.arange(0x10000) << CLASS_BITS).astype(np.uint32)
    table[:_ALPHABETS_END] = [_entry(chr(code)) for code in range(_ALPHABETS_END)]
    for characters, kind, plain in _EXCEPTIONS:
        table[list(map(ord, characters))] = ord(plain) << CLASS_BITS | kind
    return table


def _entry(character: str) -> int:
    kind = _CLASS_OF_CATEGORY.get(unicodedata.category(character), SYMBOL)
    plain = "0" if kind == DIGIT else unicodedata.normalize("NFD", character.lower())[0]
    return ord(plain) << CLASS_BITS | kind
