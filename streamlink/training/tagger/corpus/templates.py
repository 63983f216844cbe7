"""Made-up parts of wire copy that open text lacks: datelines, bylines, tickers and tables.

In a template, {per}, {org} and {loc} are names; {LOC} and the like are in capitals.
"""

import re
import string
from collections.abc import Callable
from random import Random

from streamlink.training.tagger.corpus.documents import LOC, ORG, PER, PLAIN, Passage, Piece
from streamlink.training.tagger.corpus.name_pool import NamePool

DATELINES = (
    "{LOC} ({agency}) {dash} ",
    "{LOC}, {month} {n} ({agency}) {dash} ",
    "{LOC}, {loc} ({agency}) {dash} ",
    "{LOC}, {loc} {dash} ",
    "{LOC} {dash} ",
    "{LOC}: ",
    "{loc} ({agency}) ",
    "{loc}, {month} {n} {dash} ",
    "{LOC} {date}\n",
    "{LOC}, {loc} {date}\n",
    "{per}\n{LOC} {date}\n",
    "By {per}\n\n{LOC} {dash} ",
    "By {per} and {per}\n",
    "By {PER}, {agency}\n",
)
SIGN_OFFS = (
    "(Reporting by {per}; Editing by {per})",
    "Write to {per} at desk@example.com",
    "Photo: {per}/{agency}",
    "Source: {org}",
    "{agency}",
    "{WORD}: {Words}",
    "{Word} {Word} {Word}",
)
TICKERS = (" <{ticker}>", " <{ticker}.{capital}>", " ({ticker}.{capital})", " ({ticker}:{capital})")
TABLE_ROWS = (
    "{team} {n} {team} {n}",
    "{TEAM} {n} {team} {n}",
    "{team} {n} ({per} {n}) {team} {n} ({per} {n}, {per} {n}). {Word} {big}",
    "{team} {n} {n} {n} {n} {n} {n}",
    "{TEAM} {score} {score} {decimal} {n}",
    "{team} {score} {team} {score}",
    "{team} v {team}",
    "{team} beat {team} {n}-{n}",
    "{TEAM} AT {LOC}",
    "{n}. {per} ({loc}) {decimal}",
    "{n}. {per} ({loc}) {team} {n}:{decimal}",
    "{per} ({loc}) beat {n}-{per} ({loc}) {n}-{n} {n}-{n}",
    "{n} {per} {n} {n}, {per} ({loc}) {n} {n}",
    "{loc}: {team} {big} ({initial} {n}, {initial} {n}; {initial} {n}-{n})",
    "{per} {letter} {per} {letter} {per} {n}",
    "{Word}: {n}-{per}, {n}-{per}, {n}-{per} ({per} {n}th)",
    "{Words} {decimal} vs {decimal}",
    "{Abbreviation} {decimal} {word} vs {decimal} {word}",
    "{Abbreviation} {word} {big} vs {big}",
    "{Words} {big} {big}",
    "{WORD} {decimal} {WORD} {decimal}",
    "{Word} {Word} {n} {month} {big}",
    "{org} {decimal} {word} {decimal}",
)
TABLE_HEADS = ("{Words}:", "{WORD} {WORD}", "{Word} {capital}", "{capital} {capital} {WORD}")
RESULTS_HEADLINES = (
    "{org} {n}th {abbreviation} {words}",
    "{org} <{ticker}> {n}th {abbreviation} {word}",
)
KICKERS = ("{WORD} {dash} ", "{WORD}: ", "{WORD} {n}-", "{WORD}-")

_AGENCIES = ("Reuters", "AP", "AFP", "Xinhua", "CNN", "Bloomberg", "UPI", "dpa", "PTI", "Kyodo")
_MONTHS = "Jan Feb March April May June July Aug Sept Oct Nov Dec".split()  # noqa: SIM905
_INNER_VOWEL = re.compile(r"\B[aeiou]")
_SLOT = re.compile(r"\{(\w+)\}")


def _team(pool: NamePool, rng: Random) -> Piece:
    return pool.short_name(rng.choice((ORG, LOC)), rng)[0], ORG


def _initial(pool: NamePool, rng: Random) -> Piece:
    return f"{rng.choice(string.ascii_uppercase)}. {_NAMES['surname'](pool, rng)[0]}", PER


_NAMES: dict[str, Callable[[NamePool, Random], Piece]] = {
    "per": lambda pool, rng: pool.short_name(PER, rng),
    "loc": lambda pool, rng: pool.short_name(LOC, rng),
    "org": lambda pool, rng: pool.name(ORG, rng),
    "agency": lambda _, rng: (rng.choice(_AGENCIES), ORG),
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
    "date": lambda _, rng: rng.choice(("2001-02-03", "3 May 2001", "May 3")),
    "month": lambda _, rng: rng.choice(_MONTHS),
    "dash": lambda _, rng: rng.choice(("-", "--", "—")),
    "letter": lambda _, rng: rng.choice(string.ascii_lowercase),
    "capital": lambda _, rng: rng.choice(string.ascii_uppercase),
    "ticker": lambda _, rng: "".join(rng.choices(string.ascii_uppercase, k=rng.randint(1, 4))),
}


def fill(template: str, pool: NamePool, rng: Random) -> Passage:
    parts = _SLOT.split(template)
    return [_slot(part, pool, rng) if i % 2 else (part, PLAIN) for i, part in enumerate(parts)]


def _slot(slot: str, pool: NamePool, rng: Random) -> Piece:
    key = slot.lower()
    text, name_type = _NAMES[key](pool, rng) if key in _NAMES else (_FILLERS[key](pool, rng), PLAIN)
    if slot.isupper():
        return text.upper(), name_type
    return text if slot.islower() else text.capitalize(), name_type
