"""Fills the slots of the English templates with names and words of the training text."""

import re
import string
from collections.abc import Callable
from random import Random

from streamlink.text.english.training import tagger_text as english
from streamlink.training.tagger.corpus.documents import LOC, ORG, PER, PLAIN, Segment, Segments
from streamlink.training.tagger.corpus.name_pool import NamePool

_INNER_VOWEL = re.compile(r"\B[aeiou]")
_SLOT = re.compile(r"\{(\w+)\}")


def _team(pool: NamePool, rng: Random) -> Segment:
    return pool.short_name(rng.choice((ORG, LOC)), rng)[0], ORG


def _initial(pool: NamePool, rng: Random) -> Segment:
    return f"{rng.choice(string.ascii_uppercase)}. {_NAMES['surname'](pool, rng)[0]}", PER


_NAMES: dict[str, Callable[[NamePool, Random], Segment]] = {
    "per": lambda pool, rng: pool.short_name(PER, rng),
    "loc": lambda pool, rng: pool.short_name(LOC, rng),
    "org": lambda pool, rng: pool.name(ORG, rng),
    "agency": lambda _, rng: (rng.choice(english.AGENCIES), ORG),
    "surname": lambda pool, rng: (pool.short_name(PER, rng)[0].split()[-1], PER),
    "team": _team,
    "initial": _initial,
}
_FILLERS: dict[str, Callable[[NamePool, Random], str]] = {
    "word": lambda pool, rng: pool.words(1, rng),
    "words": lambda pool, rng: pool.words(rng.randint(1, 3), rng),
    "n": lambda _, rng: str(int(rng.expovariate(0.15))),
    "score": lambda _, rng: str(rng.randint(10, 120)),
    "abbreviation": lambda pool, rng: _INNER_VOWEL.sub("", pool.words(1, rng))[:4],
    "big": lambda _, rng: f"{int(10 ** rng.uniform(2, 7)):,}",
    "decimal": lambda _, rng: f"{10 ** rng.uniform(-1, 3):.{rng.randint(1, 3)}f}",
    "date": lambda _, rng: rng.choice(english.DATES),
    "month": lambda _, rng: rng.choice(english.MONTHS),
    "dash": lambda _, rng: rng.choice(("-", "--", "—")),
    "letter": lambda _, rng: rng.choice(string.ascii_lowercase),
    "capital": lambda _, rng: rng.choice(string.ascii_uppercase),
    "ticker": lambda _, rng: "".join(rng.choices(string.ascii_uppercase, k=rng.randint(1, 4))),
}


def fill(template: str, pool: NamePool, rng: Random) -> Segments:
    parts = _SLOT.split(template)
    return [_slot(part, pool, rng) if i % 2 else (part, PLAIN) for i, part in enumerate(parts)]


def _slot(slot: str, pool: NamePool, rng: Random) -> Segment:
    key = slot.lower()
    text, name_type = _NAMES[key](pool, rng) if key in _NAMES else (_FILLERS[key](pool, rng), PLAIN)
    if slot.isupper():
        return text.upper(), name_type
    return text if slot.islower() else text.capitalize(), name_type
