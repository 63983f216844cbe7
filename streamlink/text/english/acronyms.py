"""Expands acronyms and short names to the longer names of the same article."""

import re
from collections.abc import Iterable

from streamlink.text.name_key import name_key
from streamlink.text.short_cache import cache_if_short
from streamlink.text.short_forms import (
    COMPANY_SUFFIXES,
    CONNECTORS,
    PERSON_SUFFIXES,
    acronyms,
    without_suffixes,
)
from streamlink.values.records import NameType

_REACH = 120
_MOST_WORDS = 24  # a longer name has no short forms, whose total length grows as its square
_WORD = r"[A-Z][\w'’&.-]{0,60}"  # without a limit, a search of one long word is quadratic
_PHRASE = rf"{_WORD}(?:,? (?:(?:{'|'.join(sorted(CONNECTORS))}|'s) ){{0,2}}{_WORD})+"
_PHRASES = re.compile(_PHRASE)
_BRACKETED_PHRASE = re.compile(rf" ?\( ?(?:the )?({_PHRASE}) ?\)")
_OPENING = ("(", "( ", "<")
_PLACE_WORDS = frozenset({"city", "county", "province", "state", "region", "district"})


def is_acronym(name: str) -> bool:
    return 2 <= len(name) <= 8 and name.isupper() and name.replace(".", "").isalpha()


def bracketed_full_form(text: str, start: int, end: int) -> str | None:
    """Expands the acronym text[start:end] by "Full Name (FN)" or "FN (Full Name)"."""
    letters = text[start:end].replace(".", "").lower()
    if text.endswith(_OPENING, 0, start):
        before = text[max(0, start - _REACH) : start].rstrip("(< ")
        phrases = _PHRASES.findall(before)
        if phrases and before.endswith(phrases[-1]):
            words = phrases[-1].split(" ")
            endings = [" ".join(words[i:]) for i in range(len(words) - 1) if words[i][0].isupper()]
            return _best_fit(letters, endings[::-1])
    elif after := _BRACKETED_PHRASE.match(text, end, end + _REACH):
        return _best_fit(letters, [after[1]])
    return None


def spelled_out_forms(text: str) -> dict[str, str]:
    """For an acronym's name key, the first capitalised phrase of `text` that has its initials."""
    phrases = reversed(_PHRASES.findall(text))
    return {letters: phrase for phrase in phrases for letters in acronyms(name_key(phrase))}


def _best_fit(letters: str, phrases: Iterable[str]) -> str | None:
    """Initials may come in another language's order: "Mexican Football Federation (FMF)"."""
    loose = None
    for phrase in phrases:
        key = name_key(phrase)
        initials = acronyms(key) | acronyms(without_suffixes(key, COMPANY_SUFFIXES))
        if any(sorted(letters) == sorted(candidate) for candidate in initials):
            return phrase
        remaining = iter(key)
        if len(letters) > 2 and key[0] == letters[0] and all(c in remaining for c in letters):
            loose = phrase
    return loose


@cache_if_short(1 << 15, longest=32)
def short_forms(key: str, name_type: NameType) -> tuple[str, ...]:
    """The keys by which an article may refer again to a name of several words.

    Acronyms come in capitals, since only a name in capitals may stand for one.
    """
    if key.count(" ") >= _MOST_WORDS:
        return ()
    if name_type == "PER":
        words = without_suffixes(key, PERSON_SUFFIXES).split()
        forms = [" ".join(words[i:]) for i in range(len(words))] + words[:1]
        if len(words) > 2:
            forms += [f"{words[0]} {words[-1]}", words[-2]]
    elif name_type == "LOC":
        forms = [without_suffixes(key, _PLACE_WORDS)] if key.count(" ") > 2 else []
    else:
        bare = without_suffixes(key, COMPANY_SUFFIXES)
        words = bare.split()
        forms = [bare, *sorted(a.upper() for a in acronyms(key) | acronyms(bare))]
        if name_type == "ORG":
            forms += [" ".join(words[:i]) for i in range(1, len(words))]
            forms += [" ".join(words[i:]) for i in range(1, len(words))]
    return tuple(form for form in dict.fromkeys(forms) if form != key and len(form) > 1)
