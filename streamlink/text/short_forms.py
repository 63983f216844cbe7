"""Shorter forms of a name key."""

from streamlink.text.english.name_words import (
    COMPANY_SUFFIXES,
    CONNECTORS,
    PERSON_SUFFIXES,
    PLACE_SUFFIXES,
)
from streamlink.text.short_cache import cache_if_short
from streamlink.values.records import NameType

_MOST_WORDS = 24


def without_suffixes(key: str, suffixes: frozenset[str]) -> str:
    """Drops trailing words such as "corp" or "jr", but never the first word."""
    head, _, last = key.rpartition(" ")
    while head and last in suffixes:
        key = head
        head, _, last = key.rpartition(" ")
    return key


def acronyms(key: str) -> set[str]:
    """The initials of a name of several words, with and without its connectors."""
    words = key.split()
    every = "".join(word[0] for word in words)
    main = "".join(word[0] for word in words if word not in CONNECTORS)
    return {initials for initials in (every, main) if len(initials) > 1}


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
        forms = [without_suffixes(key, PLACE_SUFFIXES)] if key.count(" ") > 2 else []
    else:
        bare = without_suffixes(key, COMPANY_SUFFIXES)
        words = bare.split()
        forms = [bare, *sorted(a.upper() for a in acronyms(key) | acronyms(bare))]
        if name_type == "ORG":
            forms += [" ".join(words[:i]) for i in range(1, len(words))]
            forms += [" ".join(words[i:]) for i in range(1, len(words))]
    return tuple(form for form in dict.fromkeys(forms) if form != key and len(form) > 1)
