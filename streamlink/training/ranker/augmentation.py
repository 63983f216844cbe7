"""Rewrites Wikipedia's links as news would write them.

Editors link a first, full mention, and never a namesake who has no page. News has surnames,
legal names, a town for its team, a capital for its government, datelines and typos.
"""

import math
import random
from collections.abc import Iterator, Set

from streamlink.kb.derived_names import without_qualifier
from streamlink.kb.records import Entity, NameSource, WikiPassage
from streamlink.kb.store import KnowledgeBase
from streamlink.text.english import news_style as style
from streamlink.text.english.name_words import COMPANY_SUFFIXES
from streamlink.text.english.respellings import GOVERNMENTS, US_STATES, places_of_demonym
from streamlink.text.lexicon import load_lexicon
from streamlink.text.name_key import name_key
from streamlink.text.short_forms import without_suffixes
from streamlink.text.terms import TextTerms
from streamlink.training.ranker.examples import TrainingExample
from streamlink.values.records import NameType

_TABLE_WEIGHT, _PROSE_WEIGHT = 0.5, 0.3  # in the loss, where a news item weighs 1
_MANY_BEARERS = 150  # a name whose words so many people have is a namesake's half of the time
_RECENT_NAMES = 30  # the last so many are never reused, since they may be of the same story
_SEATS = {country: seat.title() for seat, country in GOVERNMENTS.items()}
_STATE_ABBREVIATIONS = {
    state: ".".join(short).upper() + "." if " " in state else f"{short.title()}."
    for short, state in US_STATES.items()
}

_Named = tuple[str, int]  # a name and its entity's number
_Piece = tuple[str, list[int] | None]  # text, and for a mention its right answers


class NewsAugmenter:
    def __init__(
        self, kb: KnowledgeBase, entities: dict[int, Entity], hidden: Set[int], rng: random.Random
    ) -> None:
        self._kb = kb
        self._entities = entities
        self._hidden = hidden
        self._rng = rng
        self._people: list[_Named] = []
        self._cities: list[_Named] = []

    def augment(self, passage: WikiPassage, types: Iterator[NameType]) -> TrainingExample:
        """Rewrites one passage. Takes the next of `types` for each of its links."""
        short_teams = self._rng.random() < 0.6
        pieces: list[_Piece] = self._dateline(passage)
        read = 0
        for start, end, number in passage.links:
            name, name_type = passage.text[start:end], next(types)
            pieces.append((passage.text[read:start], None))
            read, following = end, passage.text[end : end + 12]
            if number is None:
                pieces.append((name, []))
            elif (place := self._place_of(name, name_type, following)) is not None:
                pieces.append((name, [place]))
            elif swapped := self._out_of_context(name, name_type, number, following):
                pieces.append(swapped)
            else:
                entity = self._entities[number]
                name = (
                    (short_teams and _is_team(entity) and self._team_name(name, entity))
                    or self._seat(name, following)
                    or self._varied(name, name_type, entity)
                )
                pieces.append((name, self._answer(number)))
        return assemble([*pieces, (passage.text[read:], None)], passage.date, _weight(passage))

    def _answer(self, number: int) -> list[int]:
        return [] if number in self._hidden else [number]

    def _dateline(self, passage: WikiPassage) -> list[_Piece]:
        if passage.date and self._rng.random() < 0.15:
            for *_, number in passage.links:
                if number is not None and _is_city(self._entities[number]):
                    city = without_qualifier(self._entities[number].title).partition(",")[0]
                    name = city.removesuffix(style.CITY_SUFFIX).upper()
                    end = self._rng.choice(style.DATELINE_ENDS)
                    return [(name, self._answer(number)), (end, None)]
        return []

    def _place_of(self, name: str, name_type: NameType, following: str) -> int | None:
        """Editors link "French" in "French troops" to the army or the people; news means France."""
        is_adjective = style.is_adjective(name, following)
        if name_type != "MISC" or not is_adjective or self._rng.random() < 0.25:
            return None
        rows = (
            row for key in places_of_demonym(name_key(name)) for row in self._kb.candidates(key)[:1]
        )
        places = (int(row["entity"]) for row in rows if row["sources"] & NameSource.TITLE)
        countries = (n for n in places if style.COUNTRY.search(self._kb.entity(n).description))
        return next(countries, None)

    def scoreboard(self, passage: WikiPassage) -> TrainingExample | None:
        """The teams of a passage, set out as a wire service gives results."""
        numbers = dict.fromkeys(number for *_, number in passage.links if number is not None)
        teams = [(n, self._entities[n]) for n in numbers if _is_team(self._entities[n])]
        sport = style.SPORT.search(
            " ".join(f"{team.title} {team.description}" for _, team in teams)
        )
        if len(teams) < 3 or sport is None:
            return None
        rng = self._rng
        pieces: list[_Piece] = [(rng.choice(style.HEADINGS).format(sport[0].capitalize()), None)]
        is_table, in_capitals = rng.random() < 0.4, rng.random() < 0.2
        for place, (number, team) in enumerate(teams):
            name = self._team_name(without_qualifier(team.title), team) or team.title
            scores = " ".join(str(rng.randrange(12)) for _ in range(5 if is_table else 1))
            pieces.append((name.upper() if in_capitals else name, self._answer(number)))
            if is_table or rng.random() < 0.7:
                pieces.append((f" {scores}" + ("\n" if is_table or place % 2 else " "), None))
            else:
                pieces.append((f" {scores}.\n" if place % 2 else rng.choice(style.VERSUS), None))
        return assemble(pieces, None, _TABLE_WEIGHT)

    def _out_of_context(
        self, name: str, name_type: NameType, number: int, following: str
    ) -> _Piece | None:
        """Now and then, puts a known name in a passage that has nothing to do with its entity."""
        chance, entity = self._rng.random(), self._entities[number]
        if name_type in ("PER", "LOC") and chance > 0.996:
            return name.rpartition(" ")[2] + self._rng.choice(style.LEGAL_SUFFIXES), []
        if name_type == "PER" and name.count(" ") == 1:
            if person := self._draw_earlier(self._people, (name, number), chance < 0.06):
                is_namesake = self._rng.random() < namesake_rate(person[0])
                return person[0], [] if is_namesake else self._answer(person[1])
        elif name_type == "LOC" and name == entity.title and _is_city(entity):
            self._cities.append((name, number))
        elif name_type == "LOC" and ", " in entity.title and following.startswith(", "):
            city = self._draw_earlier(self._cities, None, chance < 0.15)
            return city and (city[0], [])  # a small town that is named after a city
        return None

    def _draw_earlier(self, seen: list[_Named], new: _Named | None, wanted: bool) -> _Named | None:
        if new is not None:
            seen.append(new)
        count = len(seen) - _RECENT_NAMES
        chosen = seen[self._rng.randrange(count)] if wanted and count > 0 else None
        return None if chosen == new else chosen

    def _team_name(self, name: str, entity: Entity) -> str:
        if national := style.NATIONAL_TEAM.match(entity.title):
            return national[1]
        words = style.CLUB_LETTERS.sub("", name).split()
        if len(words) > 1 and (chance := self._rng.random()) < 0.7:
            words = words[-1:] if chance < 0.1 else words[:-1]
        return " ".join(words)

    def _seat(self, name: str, following: str) -> str | None:
        is_speaker = style.SPEECH_VERB.match(following) and self._rng.random() < 0.2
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
        elif name_type == "ORG" and chance < 0.4 and (at_home := style.HOME_NAME.fullmatch(name)):
            return at_home[1] or f"{at_home[3]} {at_home[2]}"
        elif name_type == "ORG" and chance < _company_rate(entity):
            if words[1:] and name_key(words[-1]) in COMPANY_SUFFIXES:
                words.pop()
            return " ".join(words).rstrip(",") + self._rng.choice(style.LEGAL_SUFFIXES)
        if chance > 0.96:
            return name.upper()
        if chance > 0.95 and len(name) > 9:
            typo = self._rng.randrange(2, len(name) - 1)
            return name[:typo] + self._rng.choice(("", *style.VOWELS)) + name[typo + 1 :]
        return name


def namesake_rate(name: str) -> float:
    """The chance that a name out of its context is someone else's: high for "John Miller"."""
    bearers = math.expm1(load_lexicon().bearers[TextTerms([name]).word_rows].min(initial=8))
    return bearers**2 / (bearers**2 + _MANY_BEARERS**2)


def _weight(passage: WikiPassage) -> float:
    if passage.date:
        return 1.0
    return _TABLE_WEIGHT if "\n" in passage.text else _PROSE_WEIGHT


def _is_city(entity: Entity) -> bool:
    return bool(style.CITY.search(entity.description[:60]))


def _is_team(entity: Entity) -> bool:
    if entity.title[0].isdigit() or entity.lowercase_anchors > entity.anchors / 4:
        return False
    named_so = style.NATIONAL_TEAM.match(entity.title) or entity.title.endswith(style.CLUB_ENDINGS)
    return bool(named_so or style.TEAM.search(entity.description[:70]))


def _company_rate(entity: Entity) -> float:
    """How often to give an organisation a legal suffix. A short bare title is often a firm's."""
    key = name_key(entity.title)
    if without_suffixes(key, COMPANY_SUFFIXES) != key or style.FIRM.search(
        entity.description + key
    ):
        return 0.6
    return 0.25 if not entity.description and key.count(" ") < 2 and not _is_team(entity) else 0.0


def assemble(pieces: list[_Piece], date: str | None, weight: float) -> TrainingExample:
    example = TrainingExample("".join(text for text, _ in pieces), [], [], date, weight)
    start = 0
    for text, answer in pieces:
        if answer is not None:
            example.spans.append((start, start + len(text)))
            example.answers.append(answer)
        start += len(text)
    return example
