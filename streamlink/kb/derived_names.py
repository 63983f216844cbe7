"""The shorter names that news uses for a title: "Obama", "BOJ", "Paxar", "Seattle"."""

from collections.abc import Iterator

from streamlink.kb.records import NameSource
from streamlink.text.english.name_words import (
    COMPANY_SUFFIXES,
    CONNECTORS,
    PARTICLES,
    PERSON_SUFFIXES,
)
from streamlink.text.english.wikipedia import TOPIC_STARTS
from streamlink.text.name_key import name_key
from streamlink.text.short_forms import acronyms, surnames, without_middle_names, without_suffixes
from streamlink.values.records import NameType

MAX_KEY_LENGTH = 200
_MAX_WORDS = 8
_LOWERCASE_WORDS = PARTICLES | CONNECTORS | {"&"}
# Plain ints, since combining enum flags would take most of this module's time.
TITLE, REDIRECT = NameSource.TITLE.value, NameSource.REDIRECT.value
_BASE, _ACRONYM = NameSource.BASE_TITLE.value, NameSource.ACRONYM.value
_FIRST, _LAST = NameSource.FIRST_WORDS.value, NameSource.LAST_WORDS.value
_COMPANY, _SHORT = NameSource.BARE_COMPANY.value, NameSource.SHORT_PERSON.value
SPELLED = TITLE | REDIRECT  # the names that fuzzy look-up searches
PART = _FIRST | _LAST | _ACRONYM  # the names that are only a part of the whole one

Derived = Iterator[tuple[str, int]]


def names_of(title: str, source: int, kind: NameType | None = None) -> dict[str, int]:
    """Maps the title's own key to `source`, and each key derived from it to its flags."""
    return _names(title, source, kind, unwanted=0)


def names_of_alias(alias: str, source: int, title: str) -> dict[str, int]:
    """The same for a redirect or alias of `title`.

    Parts of an alias seldom name the entity, so they count only if it shares words with the title.
    """
    unwanted = PART
    words, title_words = alias.split(), without_qualifier(title).split()
    if len(words) > 1 and len(title_words) > 1 and words[-1][0].isupper():
        if words[0] == title_words[0]:
            unwanted &= ~_LAST
        if not set(words).isdisjoint(title_words):
            unwanted &= ~_FIRST
    return _names(alias, source, None, unwanted)


def _names(title: str, source: int, kind: NameType | None, unwanted: int) -> dict[str, int]:
    key = name_key(title)
    names: dict[str, int] = {}
    if " " in title and not title.startswith(TOPIC_STARTS):
        for derived, flag in _derive(title, key, kind):
            if len(derived) > 1 and not flag & unwanted and derived not in CONNECTORS:
                names[derived] = names.get(derived, 0) | flag
    if key:
        names[key] = source
    return names


def without_qualifier(title: str) -> str:
    """Turns "Mercury (planet)" into "Mercury"."""
    return (title.endswith(")") and title.rpartition(" (")[0]) or title


def _derive(title: str, key: str, kind: NameType | None) -> Derived:
    unqualified = without_qualifier(title)
    for base in (unqualified, unqualified.partition(", ")[0]):
        if base != title:
            title, key = base, name_key(base)
            yield key, _BASE
    words = title.removeprefix("The ").split()
    if len(words) > 2 and words[0] == "1.":  # 1. FC Köln
        del words[0]
        key = key.partition(" ")[2]
        yield key, _COMPANY
    if kind == "MISC" or not 2 <= len(words) <= _MAX_WORDS or not words[0][0].isupper():
        return
    word_keys = key.split()
    if len(word_keys) != len(words) or "-" in title:
        word_keys = [name_key(word) for word in words]
    if not all(word_keys):
        return
    bare = key if kind in ("PER", "LOC") else without_suffixes(key, COMPANY_SUFFIXES)
    if bare != key:
        yield bare, _COMPANY
    yield from _first_words(words, word_keys)
    if not all(word in _LOWERCASE_WORDS or not word.islower() for word in words):
        return
    if kind != "PER":
        shortest = 2 if kind else 3  # else each untyped person would get a two-letter acronym
        yield from ((a, _ACRONYM) for a in acronyms(key) if len(a) >= shortest)
    if bare == key:
        yield from _person_forms(word_keys, kind)


def _first_words(words: list[str], word_keys: list[str]) -> Derived:
    """Leading capitalised words, also after an abbreviation such as "FC"."""
    is_abbreviated = len(word_keys[0]) <= 4 and sum(map(str.isupper, words[0])) > 1
    for start in (0, 1) if is_abbreviated else (0,):
        for end in range(start + 1, min(start + 3, len(words)) + 1):
            if not words[end - 1][0].isupper():
                break
            ends_name = end == len(words) or words[end].islower()
            if end - start < len(words) and (end - start < 3 or ends_name):
                yield " ".join(word_keys[start:end]), _FIRST


def _person_forms(word_keys: list[str], kind: NameType | None) -> Derived:
    """Surnames, which also give the short names of teams, and the name without middle names."""
    if word_keys[-1] in PERSON_SUFFIXES:
        word_keys = word_keys[:-1]
        yield " ".join(word_keys), _SHORT
    is_phrase = any(word in CONNECTORS and word not in PARTICLES for word in word_keys)
    if is_phrase or not 2 <= len(word_keys) <= 5 or not word_keys[-1][0].isalpha():
        return
    yield from ((surname, _LAST) for surname in surnames(word_keys))
    particle, _, rest = word_keys[-1].partition(" ")
    if particle in PARTICLES:  # al-Assad
        yield rest, _LAST
    if kind in (None, "PER"):
        yield from ((short, _SHORT) for short in without_middle_names(word_keys))
