"""Rewrites Wikipedia's links as news would write them.

Editors link a first, full mention, and never a namesake who has no page. News has surnames,
legal names, a town for its team, a capital for its government, datelines and slips.
"""

import math
import random
import re
from collections.abc import Iterator, Set

from streamlink.kb.derived_names import without_qualifier
from streamlink.kb.records import Entity, NameSource, WikiPassage
from streamlink.kb.store import KnowledgeBase
from streamlink.text.english.name_words import COMPANY_SUFFIXES
from streamlink.text.english.respellings import GOVERNMENTS, US_STATES, places_of_demonym
from streamlink.text.lexicon import load_lexicon
from streamlink.text.name_key import name_key
from streamlink.text.short_forms import without_suffixes
from streamlink.text.terms import TextTerms
from streamlink.training.ranker.examples import Lesson
from streamlink.values.records import NameType

_TABLE_WEIGHT, _PROSE_WEIGHT = 0.5, 0.3  # beside a news item
_MANY_BEARERS = 150
_RECENT_NAMES = 30  # which may belong to the same story
_SUFFIXES = (" Corp", " Inc", " Co", " Ltd", " Plc", " Group", " AG", " SA", " Corp.", " Inc.")
_AGENCIES = (" - ", " (Reuters) - ", " (AP) - ", ", March 3 - ", "\n")
_SEATS = {country: seat.title() for seat, country in GOVERNMENTS.items()}
_NATIONAL_TEAM = re.compile(r"(\D+?) (?:men's |women's )?(?:national|cricket|Davis Cup) .*team")
_CLUB_LETTERS = re.compile(
    r"^(?:\d\. )?[A-Z][A-Za-z]?[A-Z]+ | (?:[A-Z]\.?){2,}$| County Cricket Club$"
)
_STATE_ABBREVIATIONS = {
    state: ".".join(short).upper() + "." if " " in state else f"{short.title()}."
    for short, state in US_STATES.items()
}
_HOME_NAME = re.compile(
    r"(?:United States|U\.S\.|US|British|Indian) (.+)|(Ministry|Department) of (\w+)"
)
_CLUB_ENDINGS = (" F.C.", " FC", " Cricket Club")
_TEAM = re.compile(r"(?:ball|soccer|rugby|league|hockey|cricket|sports) (?:club|team|franchise)\b")
_SPORT = re.compile(r"cricket|rugby|baseball|basketball|hockey|soccer|football", re.IGNORECASE)
_HEADINGS = (
    "{} results:\n",
    "{} standings (played, won, lost, points):\n",
    "{} scores on Sunday\n",
)
_VERSUS = (" beat ", " v ", " lost to ", " drew with ", " at ")
_NOUN = re.compile(r" (?!(?:and|or|as|in|of|is|for|with|language)\b)[A-Za-z]")
_COUNTRY = re.compile(r"\b(?:country|state|republic|nation|continent)\b", re.IGNORECASE)
_FIRM = re.compile(r"company|corporation|manufactur|airline|conglomerate|retailer|\bbank\b")
_CITY = re.compile(r"\b(?:city|capital|town)\b")
_SPEAKS = re.compile(r" (?:say|announce|accuse|den|warn|reject|condemn|confirm|impose|agree)")

_Named = tuple[str, int]
_Link = tuple[str, list[int] | None]


class NewsWriter:
    def __init__(
        self, kb: KnowledgeBase, entities: dict[int, Entity], hidden: Set[int], rng: random.Random
    ) -> None:
        self._kb = kb
        self._entities = entities
        self._hidden = hidden
        self._rng = rng
        self._people: list[_Named] = []
        self._cities: list[_Named] = []

    def retell(self, example: WikiPassage, types: Iterator[NameType]) -> Lesson:
        """Takes one of `types` for each link."""
        short_teams = self._rng.random() < 0.6
        pieces: list[_Link] = self._dateline(example)
        read = 0
        for start, end, number in example.links:
            name, name_type = example.text[start:end], next(types)
            pieces.append((example.text[read:start], None))
            read = end
            if number is None:
                pieces.append((name, []))
            elif (
                place := self._place_of(name, name_type, example.text[end : end + 12])
            ) is not None:
                pieces.append((name, [place]))
            elif stranger := self._stranger(name, name_type, number, example.text[end : end + 12]):
                pieces.append(stranger)
            else:
                entity = self._entities[number]
                name = (
                    (short_teams and _is_team(entity) and self._team_name(name, entity))
                    or self._seat(name, example.text[end : end + 12])
                    or self._varied(name, name_type, entity)
                )
                pieces.append((name, self._answer(number)))
        return _assemble([*pieces, (example.text[read:], None)], example.date, _weight(example))

    def _answer(self, number: int) -> list[int]:
        return [] if number in self._hidden else [number]

    def _dateline(self, example: WikiPassage) -> list[_Link]:
        if example.date and self._rng.random() < 0.15:
            for *_, number in example.links:
                if number is not None and _CITY.search(self._entities[number].description[:60]):
                    city = without_qualifier(self._entities[number].title).partition(",")[0]
                    name = city.removesuffix(" City").upper()
                    return [(name, self._answer(number)), (self._rng.choice(_AGENCIES), None)]
        return []

    def _place_of(self, name: str, name_type: NameType, following: str) -> int | None:
        """Editors link "French" in "French troops" to the army or the people; news means France."""
        is_adjective = _NOUN.match(following) and (name[-1] != "s" or name.endswith("ss"))
        if name_type != "MISC" or not is_adjective or self._rng.random() < 0.25:
            return None
        rows = (
            row for key in places_of_demonym(name_key(name)) for row in self._kb.candidates(key)[:1]
        )
        places = (int(row["entity"]) for row in rows if row["sources"] & NameSource.TITLE)
        return next((n for n in places if _COUNTRY.search(self._kb.entity(n).description)), None)

    def scoreboard(self, example: WikiPassage) -> Lesson | None:
        """The teams of a passage, set out as a wire service gives results."""
        numbers = dict.fromkeys(number for *_, number in example.links if number is not None)
        teams = [(n, self._entities[n]) for n in numbers if _is_team(self._entities[n])]
        sport = _SPORT.search(" ".join(f"{team.title} {team.description}" for _, team in teams))
        if len(teams) < 3 or sport is None:
            return None
        rng = self._rng
        pieces: list[_Link] = [(rng.choice(_HEADINGS).format(sport[0].capitalize()), None)]
        is_table, in_capitals = rng.random() < 0.4, rng.random() < 0.2
        for place, (number, team) in enumerate(teams):
            name = self._team_name(without_qualifier(team.title), team) or team.title
            scores = " ".join(str(rng.randrange(12)) for _ in range(5 if is_table else 1))
            pieces.append((name.upper() if in_capitals else name, self._answer(number)))
            if is_table or rng.random() < 0.7:
                pieces.append((f" {scores}" + ("\n" if is_table or place % 2 else " "), None))
            else:
                pieces.append((f" {scores}.\n" if place % 2 else rng.choice(_VERSUS), None))
        return _assemble(pieces, None, _TABLE_WEIGHT)

    def _stranger(
        self, name: str, name_type: NameType, number: int, following: str
    ) -> _Link | None:
        """Now and then, a known name in a passage that has nothing to do with its entity."""
        chance, entity = self._rng.random(), self._entities[number]
        if name_type in ("PER", "LOC") and chance > 0.996:
            return name.rpartition(" ")[2] + self._rng.choice(_SUFFIXES), []
        if name_type == "PER" and name.count(" ") == 1:
            if person := self._earlier(self._people, (name, number), chance < 0.06):
                is_namesake = self._rng.random() < _namesake_rate(person[0])
                return person[0], [] if is_namesake else self._answer(person[1])
        elif name_type == "LOC" and name == entity.title and _CITY.search(entity.description[:60]):
            self._cities.append((name, number))
        elif name_type == "LOC" and ", " in entity.title and following.startswith(", "):
            city = self._earlier(self._cities, None, chance < 0.15)
            return city and (city[0], [])  # a small town that is named after a city
        return None

    def _earlier(self, seen: list[_Named], new: _Named | None, wanted: bool) -> _Named | None:
        if new is not None:
            seen.append(new)
        count = len(seen) - _RECENT_NAMES
        chosen = seen[self._rng.randrange(count)] if wanted and count > 0 else None
        return None if chosen == new else chosen

    def _team_name(self, name: str, entity: Entity) -> str:
        if national := _NATIONAL_TEAM.match(entity.title):
            return national[1]
        words = _CLUB_LETTERS.sub("", name).split()
        if len(words) > 1 and (chance := self._rng.random()) < 0.7:
            words = words[-1:] if chance < 0.1 else words[:-1]
        return " ".join(words)

    def _seat(self, name: str, following: str) -> str | None:
        is_speaker = _SPEAKS.match(following) and self._rng.random() < 0.2
        return _SEATS.get(name_key(name)) if is_speaker else None

    def _varied(self, name: str, name_type: NameType, entity: Entity) -> str:
        words, chance = name.split(), self._rng.random()
        if name_type == "PER" and len(words) > 1 and words[-1].istitle():
            if chance < 0.1:
                return words[-1]
            if chance < 0.13:
                return f"{words[0][0]}. {words[-1]}"
        elif name_type == "LOC" and chance < 0.1 and name.lower() in _STATE_ABBREVIATIONS:
            return _STATE_ABBREVIATIONS[name.lower()]
        elif name_type == "ORG" and chance < 0.4 and (at_home := _HOME_NAME.fullmatch(name)):
            return at_home[1] or f"{at_home[3]} {at_home[2]}"
        elif name_type == "ORG" and chance < _company_rate(entity):
            if words[1:] and name_key(words[-1]) in COMPANY_SUFFIXES:
                words.pop()
            return " ".join(words).rstrip(",") + self._rng.choice(_SUFFIXES)
        if chance > 0.96:
            return name.upper()
        if chance > 0.95 and len(name) > 9:
            slip = self._rng.randrange(2, len(name) - 1)
            return name[:slip] + self._rng.choice(("", *"aeiouy")) + name[slip + 1 :]
        return name


def _namesake_rate(name: str) -> float:
    """How likely a name out of its context is someone else's: "John Miller" is, mostly."""
    bearers = math.expm1(load_lexicon().bearers[TextTerms([name]).word_rows].min(initial=8))
    return bearers**2 / (bearers**2 + _MANY_BEARERS**2)


def _weight(example: WikiPassage) -> float:
    if example.date:
        return 1.0
    return _TABLE_WEIGHT if "\n" in example.text else _PROSE_WEIGHT


def _is_team(entity: Entity) -> bool:
    if entity.title[0].isdigit() or entity.lowercase_anchors > entity.anchors / 4:
        return False
    named_so = _NATIONAL_TEAM.match(entity.title) or entity.title.endswith(_CLUB_ENDINGS)
    return bool(named_so or _TEAM.search(entity.description[:70]))


def _company_rate(entity: Entity) -> float:
    """How often to give an organisation a legal suffix. A short bare title is often a firm's."""
    key = name_key(entity.title)
    if without_suffixes(key, COMPANY_SUFFIXES) != key or _FIRM.search(entity.description + key):
        return 0.6
    return 0.25 if not entity.description and key.count(" ") < 2 and not _is_team(entity) else 0.0


def _assemble(pieces: list[_Link], date: str | None, weight: float) -> Lesson:
    """A piece with an answer is a mention."""
    lesson = Lesson("".join(text for text, _ in pieces), [], [], date, weight)
    start = 0
    for text, answer in pieces:
        if answer is not None:
            lesson.spans.append((start, start + len(text)))
            lesson.answers.append(answer)
        start += len(text)
    return lesson
