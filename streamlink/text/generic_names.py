"""Names that many things bear, such as "Committee" or "Finance Ministry"."""

from functools import lru_cache

from streamlink.compiled.hash_table import slot_of
from streamlink.text.english.name_words import (
    COMPASS_POINTS,
    CONNECTORS,
    INSTITUTIONS,
    LEVELS,
    WORLDWIDE,
)
from streamlink.text.lexicon import load_lexicon
from streamlink.text.stems import split_stems

_MOSTLY_SMALL = 0.45  # a word that has a capital less often than this is a common word
_MOST_WORDS = 2  # besides connectors and such as "national"


def is_generic_word(key: str) -> bool:
    """A single common word. A plural is left out, since teams and bands go by one."""
    if " " in key:
        return False
    return (
        key in INSTITUTIONS or key in COMPASS_POINTS or (not key.endswith("s") and is_common(key))
    )


def is_generic_body(key: str) -> bool:
    """A body that every country or town may have, named in common words alone."""
    if key in INSTITUTIONS:
        return True
    words = [word for word in key.split() if word not in CONNECTORS and word not in LEVELS]
    if (
        len(words) > _MOST_WORDS
        or INSTITUTIONS.isdisjoint(words)
        or not WORLDWIDE.isdisjoint(words)
    ):
        return False
    return all(word in INSTITUTIONS or is_common(word) for word in words)


def is_in_common_words(key: str) -> bool:
    return all(
        word in CONNECTORS or word in INSTITUTIONS or is_common(word) for word in key.split()
    )


@lru_cache(maxsize=1 << 14)
def is_common(word: str) -> bool:
    """Whether it is mostly written without a capital."""
    row = _row_of(word)
    return row is not None and bool(load_lexicon().capitalised[row] < _MOSTLY_SMALL)


def is_unknown(word: str) -> bool:
    """Whether the lexicon lacks it, as it does most coined names."""
    return _row_of(word) == 0


def _row_of(word: str) -> int | None:
    """Its row in the lexicon, or None if it is not one stem."""
    lexicon, hashes = load_lexicon(), split_stems([word]).hashes
    return int(lexicon.rows[slot_of(lexicon.table, hashes[0])]) if len(hashes) == 1 else None
