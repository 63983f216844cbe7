"""Name matching: which names may stand for the same entity.

Names are compared by their core, which is the name key without honorific or company suffix.
"""

import re
from enum import Enum
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from streamlink.text.english.endings import singulars, without_possessive
from streamlink.text.english.name_words import (
    COMPANY_SUFFIXES,
    CONNECTORS,
    HONORIFICS,
    PERSON_SUFFIXES,
)
from streamlink.text.english.nicknames import NICKNAMES
from streamlink.text.short_forms import is_short_for, without_suffixes
from streamlink.values.evidence import NameEvidence
from streamlink.values.records import NameType

LONGEST_NAME = 200
_VOWELS_AND_REPEATS = re.compile(r"(?<=.)[aeiouyhw]|(.)(?=\1)")


class NameMatch(Enum):
    """How two cores match."""

    SAME = "same"
    VARIANT = "variant"  # another spelling, or a middle name more or less
    SHORT = "short"  # a surname, an acronym, or the first or last words


def core_of(name: NameEvidence) -> str:
    """The name's key without possessive, honorific or company suffix."""
    key = name.key[:LONGEST_NAME] or name.name[:LONGEST_NAME]
    key = " ".join(key.split()) or "?"  # a given span may hold nothing but spaces
    key = without_possessive(key, name.name)
    if len(key) > 2 and not key[1::2].strip():  # initials, as in "H-P"
        key = key[::2]
    if " " not in key:
        return key
    first, _, rest = key.partition(" ")
    if name.type == "PER" and first in HONORIFICS:
        return rest
    return without_suffixes(key, COMPANY_SUFFIXES)


def has_company_suffix(name: str) -> bool:
    """For a name in lower case."""
    first_words, _, last = name.rstrip(".").rpartition(" ")
    return bool(first_words) and last in COMPANY_SUFFIXES


def loose_keys(core: str, kind: NameType) -> tuple[str, ...]:
    """Blocking keys, which a core shares with most of its variants and short forms."""
    if " " not in core:
        return (_phonetic_key(core),)
    if kind == "PER":
        return (_phonetic_key(without_suffixes(core, PERSON_SUFFIXES).rpartition(" ")[2]),)
    words = core.split()
    if len(words) < 3 or kind != "ORG":
        return (_phonetic_key(words[0]),)
    initials = "".join([word[0] for word in words if word not in CONNECTORS]) or words[0]
    return _phonetic_key(words[0]), _phonetic_key(initials)


def variants_among(core: str, is_person: bool, others: dict[str, str]) -> dict[str, str]:
    """The items of `others` whose value matches the core as a variant or as a short form."""
    spaces, length, first = core.count(" "), len(core), core.partition(" ")[0]
    variants = {}
    for key, other in others.items():
        # Most names under one loose key fail these quick tests.
        if core in other or other in core:
            is_near = other != core
        elif is_person:
            other_first = other.partition(" ")[0]
            is_near = (
                other[0] == core[0]
                or (first, other_first) in NICKNAMES
                or ((first in other or other_first in core) and other.count(" ") != spaces)
            )
        elif (other_spaces := other.count(" ")) == spaces:
            is_near = not spaces or abs(len(other) - length) < 2
        else:  # only an acronym is no part of its name
            is_near = (
                len(other) <= spaces + 1
                if not other_spaces
                else not spaces and length <= other_spaces + 1
            )
        if is_near and name_match(core, other, is_person) is not None:
            variants[key] = other
    return variants


def name_match(core: str, other: str, is_person: bool) -> NameMatch | None:
    if core == other:
        return NameMatch.SAME
    short, long = core.split(), other.split()
    if len(short) > len(long):
        short, long = long, short
    if not short:
        return None
    if is_person:
        return _person_match(short, long)
    if len(short) == len(long):
        same_word = _similar_spelling if len(long) < 3 else _similar_in_long_name
        return NameMatch.VARIANT if all(map(same_word, short, long)) else None
    return NameMatch.SHORT if is_short_for(short, long) else None


def _person_match(short: list[str], long: list[str]) -> NameMatch | None:
    if short[-1] in PERSON_SUFFIXES and long[-1] in PERSON_SUFFIXES and short[-1] != long[-1]:
        return None
    short, long = (
        words[:-1] if len(words) > 1 and words[-1] in PERSON_SUFFIXES else words
        for words in (short, long)
    )
    if len(short) < len(long) and short == long[-len(short) :]:
        return NameMatch.SHORT if len(short) == 1 else NameMatch.VARIANT
    if len(short) == 1 and len(long) > 1:
        return None
    if not _similar_spelling(short[-1], long[-1]):
        return None
    if all(map(_same_given_name, short[:-1], long[:-1])) or set(short[:-1]) < set(long[:-1]):
        return NameMatch.VARIANT
    return None


def _same_given_name(one: str, other: str) -> bool:
    """Allows an initial, a nickname, or a clipped form, as in "Fred" for "Frederick"."""
    if (one, other) in NICKNAMES:
        return True
    if len(one) > len(other):
        one, other = other, one
    if other.startswith(one):
        return len(other) - len(one) != 1  # but Daniel is not Daniela
    return one[-1] == other[-1] and _similar_spelling(one, other)  # nor Mario, Maria


def _similar_spelling(one: str, other: str) -> bool:
    if one == other:
        return True
    length = max(len(one), len(other))
    if length < 4 or _phonetic_key(one) != _phonetic_key(other):
        return False
    return Levenshtein.distance(one, other) <= (1 if length < 8 else 2)


def _similar_in_long_name(one: str, other: str) -> bool:
    """The other words vouch for it, so a plural or "Organisation" for "Organization" may pass."""
    if one in singulars(other) or other in singulars(one):
        return True
    return _similar_spelling(one.replace("z", "s"), other.replace("z", "s"))


@lru_cache(maxsize=8192)
def _phonetic_key(word: str) -> str:
    """The first letter and the consonants, which transliterations mostly agree on."""
    return _VOWELS_AND_REPEATS.sub("", word) or word[:1]
