"""Rewrites Wikipedia's links as news would write them.

Editors link a first, full mention, and never a namesake who has no page. News has surnames,
legal names, a town for its team, a capital for its government, datelines and typos.
"""

import math
import random
import unicodedata
from collections.abc import Iterator, Set

from streamlink.kb.derived_names import SPELLED, without_qualifier
from streamlink.kb.records import Entity, NameSource, WikiPassage
from streamlink.kb.store import KnowledgeBase
from streamlink.text.english.name_words import COMPANY_SUFFIXES
from streamlink.text.english.respellings import GOVERNMENTS, US_STATES, places_of_demonym
from streamlink.text.english.training import news_style as style
from streamlink.text.english.training import news_templates as templates
from streamlink.text.lexicon import load_lexicon
from streamlink.text.name_key import name_key
from streamlink.text.short_forms import without_suffixes
from streamlink.text.terms import TextTerms
from streamlink.training.ranker.examples import TrainingExample
from streamlink.values.kinds import KINDS
from streamlink.values.records import NameType

_TABLE_WEIGHT, _PROSE_WEIGHT = 0.5, 0.3  # in the loss, where a news item weighs 1
_OFTEN_IN_NEWS = 10  # links
_MANY_BEARERS = 150  # with this many bearers, a name means a namesake half of the time
_RECENT_NAMES = 30  # the latest names are never reused, since they may be of the same story
_SEATS = {country: seat.title() for seat, country in GOVERNMENTS.items()}
_STATE_ABBREVIATIONS = {
    state: ".".join(short).upper() + "." if " " in state else f"{short.title()}."
    for short, state in US_STATES.items()
}

_Named = tuple[str, int]  # a name and its entity's number
Piece = tuple[str, list[int] | None]  # text, and for a mention its right answers
UNLABELLED = [-1]  # in place of the answers of a mention that only gives context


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
        self._cities_in_news: list[int] = []

    def augment(self, passage: WikiPassage, types: Iterator[NameType]) -> TrainingExample:
        """Rewrites one passage. Takes the next of `types` for each of its links."""
        short_teams = self._rng.random() < 0.6
        pieces: list[Piece] = self._dateline(passage)
        read = 0
        for start, end, number in passage.links:
            name, name_type = passage.text[start:end], next(types)
            pieces.append((passage.text[read:start], None))
            read, following = end, passage.text[end : end + 12]
            if number is None:
                pieces.append((name, []))
            elif (place := self._place_of(name, name_type, number, following)) is not None:
                pieces.append((name, [place]))
            elif (named := self._entity_named(name, number)) is not None:
                pieces.append((name, [named]))
            elif swapped := self._out_of_context(name, name_type, number, following):
                pieces.append(swapped)
            else:
                entity = self._entities[number]
                name = (
                    (short_teams and is_team(entity) and self.team_name(name, entity))
                    or self._seat(name, entity, passage.text[:start], following)
                    or self._varied(name, name_type, entity)
                )
                if (article := style.ARTICLE.match(name)) and self._rng.random() < 0.8:
                    # The tagger mostly leaves it out of the span.
                    pieces.append((self._rng.choice((article[0], article[0], "the ")), None))
                    name = name[article.end() :]
                pieces += self._described(name, name_type, number, passage.date, following)
        pieces.append((passage.text[read:], None))
        return assemble(self._credited(pieces), passage.date, _weight(passage))

    def answer(self, number: int) -> list[int]:
        return [] if number in self._hidden else [number]

    def _credited(self, pieces: list[Piece]) -> list[Piece]:
        """Now and then adds a credit. A reporter who has a known name is someone else."""
        person = self._draw_earlier(self._people, None, self._rng.random() < 0.02)
        if person is None:
            return pieces
        before, after = self._rng.choice(templates.CREDITS).split("{name}")
        credit: list[Piece] = [(before, None), (person[0], []), (after, None)]
        return pieces + credit if before.startswith("\n") else credit + pieces

    def _dateline(self, passage: WikiPassage) -> list[Piece]:
        """Now and then, a dateline with a city of the story or of an earlier news item."""
        if not passage.date:
            return []
        own = [n for *_, n in passage.links if n is not None and is_city(self._entities[n])]
        self._cities_in_news += own
        cities = own[:1] if self._rng.random() < 0.6 else self._cities_in_news
        return (
            self.dateline(self._rng.choice(cities)) if cities and self._rng.random() < 0.35 else []
        )

    def dateline(self, number: int) -> list[Piece]:
        entity, rng = self._entities[number], self._rng
        city, region = _short_city(entity.title), entity.title.partition(", ")[2]
        pieces: list[Piece] = [(city.upper() if rng.random() < 0.85 else city, self.answer(number))]
        # The best-known cities stand alone.
        if rng.random() < (0.9 if region else 0.5) / (1 + entity.news_anchors / _OFTEN_IN_NEWS):
            pieces += self._region(region or entity.country)
        return [*pieces, (rng.choice(style.DATELINE_ENDS), None)]

    def _region(self, name: str | None) -> list[Piece]:
        if not name:
            return []
        is_short = self._rng.random() < 0.5
        return [
            (", ", None),
            ((is_short and _STATE_ABBREVIATIONS.get(name.lower())) or name, UNLABELLED),
        ]

    def _described(
        self, name: str, name_type: NameType, number: int, date: str | None, following: str
    ) -> list[Piece]:
        """The mention, now and then with what news would set beside it."""
        entity, chance, rng = self._entities[number], self._rng.random(), self._rng
        mention: Piece = (name, self.answer(number))
        if name_type == "LOC" and chance > 0.55 and (parts := style.DIVISION.fullmatch(name)):
            before, after = (
                text.format(parts[2].lower()) for text in rng.choice(style.DIVISION_FORMS)
            )
            return [(before, None), (parts[1], mention[1]), (after, None)]
        if name_type == "ORG" and chance < 0.15 and name.count(" ") > 1:
            initials = "".join(word[0] for word in name.split() if word[0].isupper())
            return [mention, (" (", None), (initials or name, mention[1]), (")", None)]
        if name_type == "LOC" and entity.title.startswith(f"{name}, ") and following[:1] != ",":
            region = self._region(entity.title.removeprefix(f"{name}, ")) if chance < 0.3 else []
            return [mention, *region]
        if name_type != "PER" or not following.startswith(" "):
            return [mention]
        if " " not in name:
            titles = templates.TITLES.get(entity.gender or "male", ())
            return [(rng.choice(titles), None), mention] if chance < 0.2 else [mention]
        relative = name + rng.choice(templates.GENERATIONS)
        if chance < 0.015 and not len(self._kb.candidates(name_key(relative))):
            return [(relative, [])]
        if chance < 0.08 and date and not entity.death_year:
            age = int(date[:4]) - entity.birth_year if entity.birth_year else rng.randint(25, 80)
            return [mention, (f", {age},", None)]
        if chance < 0.16 and date:
            role = rng.choice(templates.PUBLIC_PEOPLE)
            return [mention, (f", {style.indefinite_article(role)} {role},", None)]
        return [mention]

    def _place_of(self, name: str, name_type: NameType, number: int, following: str) -> int | None:
        """Editors link "French" in "French troops" to the army or the people; news means France.

        So a nationality is never NIL, even where the editors' entity is hidden.
        """
        is_adjective = style.is_adjective(name, following) and self._rng.random() > 0.25
        if name_type != "MISC" or not (is_adjective or number in self._hidden):
            return None
        rows = (
            row for key in places_of_demonym(name_key(name)) for row in self._kb.candidates(key)[:1]
        )
        places = (int(row["entity"]) for row in rows if row["sources"] & NameSource.TITLE)
        countries = (n for n in places if style.COUNTRY.search(self._kb.entity(n).description))
        return next(countries, None)

    def _entity_named(self, name: str, number: int) -> int | None:
        """Editors link "Spain" to "Spain at the Olympics"; in news a name means its own entity."""
        entity, key = self._entities[number], name_key(name)
        is_topic = KINDS.get(entity.kind or "concept") == "MISC" and not is_team(entity)
        title = f" {name_key(without_qualifier(entity.title))} "
        if not is_topic or f" {key} " not in title or title.strip() == key:
            return None
        for row in self._kb.candidates(key)[:2]:
            own = self._kb.entity(int(row["entity"]))
            is_likelier = own.in_link_count > entity.in_link_count / 2
            if (
                row["sources"] & SPELLED
                and is_likelier
                and KINDS.get(own.kind or "concept") != "MISC"
            ):
                return int(row["entity"])
        return None

    def scoreboard(self, passage: WikiPassage) -> TrainingExample | None:
        """The teams of a passage, set out as a wire service gives results."""
        numbers = dict.fromkeys(number for *_, number in passage.links if number is not None)
        teams = [(n, self._entities[n]) for n in numbers if is_team(self._entities[n])]
        sport = style.SPORT.search(
            " ".join(f"{team.title} {team.description}" for _, team in teams)
        )
        if len(teams) < 3 or sport is None:
            return None
        rng = self._rng
        pieces: list[Piece] = [(rng.choice(style.HEADINGS).format(sport[0].capitalize()), None)]
        is_table, in_capitals = rng.random() < 0.4, rng.random() < 0.2
        for place, (number, team) in enumerate(teams):
            name = self.team_name(without_qualifier(team.title), team) or team.title
            scores = " ".join(str(rng.randrange(12)) for _ in range(5 if is_table else 1))
            pieces.append((name.upper() if in_capitals else name, self.answer(number)))
            if is_table or rng.random() < 0.7:
                pieces.append((f" {scores}" + ("\n" if is_table or place % 2 else " "), None))
            else:
                pieces.append((f" {scores}.\n" if place % 2 else rng.choice(style.VERSUS), None))
        return assemble(pieces, None, _TABLE_WEIGHT)

    def _out_of_context(
        self, name: str, name_type: NameType, number: int, following: str
    ) -> Piece | None:
        """Now and then, puts a known name in a passage that has nothing to do with its entity."""
        chance, entity = self._rng.random(), self._entities[number]
        # A bare title may as well be a firm's, so nothing could be learned from it.
        if name_type in ("PER", "LOC") and chance > 0.995 and entity.description:
            return name.rpartition(" ")[2] + self._rng.choice(style.LEGAL_SUFFIXES), []
        if name_type == "PER" and name.count(" ") == 1:
            if person := self._draw_earlier(self._people, (name, number), chance < 0.06):
                is_namesake = self._rng.random() < namesake_rate(person[0])
                return person[0], [] if is_namesake else self.answer(person[1])
        elif name_type == "LOC" and name == entity.title and is_city(entity):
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

    def team_name(self, name: str, entity: Entity) -> str:
        if national := style.NATIONAL_TEAM.match(entity.title):
            return national[1]
        words = style.CLUB_LETTERS.sub("", name).split()
        if len(words) > 1 and (chance := self._rng.random()) < 0.7:
            words = words[-1:] if chance < 0.1 else words[:-1]
        return " ".join(words)

    def _seat(self, name: str, entity: Entity, before: str, following: str) -> str | None:
        """Now and then, a capital in place of its country, as in "Moscow said"."""
        if (
            entity.kind != "country"
            or before.endswith(style.LOCATES)
            or not style.ACTS.match(following)
        ):
            return None
        rate = 0.3 if style.SPEECH_VERB.match(following) else 0.1
        is_plain = name_key(name) == name_key(entity.title) or name.isupper()
        return (
            _SEATS.get(name_key(entity.title)) if is_plain and self._rng.random() < rate else None
        )

    def respelled(self, name: str) -> str:
        """The name as news might spell it, such as without accents. Editors copy the title."""
        pattern, replacement = self._rng.choice(style.RESPELLINGS)
        if not name.isascii() and self._rng.random() < 0.4:
            spelled_out = name.translate(style.UMLAUTS) if self._rng.random() < 0.5 else name
            return style.ACCENT.sub("", unicodedata.normalize("NFD", spelled_out))
        return pattern.sub(replacement, name)

    def bare_firm(self, name: str) -> str:
        words = name.split()
        if words[1:] and name_key(words[-1]) in COMPANY_SUFFIXES:
            words.pop()
        return self.respelled(" ".join(words).rstrip(","))

    def _varied(self, name: str, name_type: NameType, entity: Entity) -> str:
        if (plain := self.respelled(name)) != name:
            return plain
        words, chance = name.split(), self._rng.random()
        if name_type == "PER" and len(words) > 1 and words[-1].istitle():
            if chance < 0.1 + 0.3 * entity.news_anchors / (entity.news_anchors + _OFTEN_IN_NEWS):
                return words[-1]
            if chance > 0.97:
                return f"{words[0][0]}. {words[-1]}"
        elif is_city(entity) and chance < 0.5 and entity.news_anchors > _OFTEN_IN_NEWS:
            return _short_city(name)
        elif name_type == "LOC" and chance < 0.1 and name.lower() in _STATE_ABBREVIATIONS:
            return _STATE_ABBREVIATIONS[name.lower()]
        elif name_type == "ORG" and chance < 0.4 and (at_home := style.HOME_NAME.fullmatch(name)):
            return at_home[1] or f"{at_home[3]} {at_home[2]}"
        elif name_type == "ORG" and chance < _company_rate(entity):
            return self.bare_firm(name) + self._rng.choice(style.LEGAL_SUFFIXES)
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


def _short_city(name: str) -> str:
    """As news writes it: "Washington", "New York", but "Mexico City"."""
    city = name.partition(" (")[0].partition(", ")[0]
    return city.removesuffix(style.CITY_SUFFIX) if city.count(" ") > 1 else city


def _weight(passage: WikiPassage) -> float:
    if passage.date:
        return 1.0
    return _TABLE_WEIGHT if "\n" in passage.text else _PROSE_WEIGHT


def is_city(entity: Entity) -> bool:
    return (
        entity.kind == "city" if entity.kind else bool(style.CITY.search(entity.description[:60]))
    )


def is_team(entity: Entity) -> bool:
    if entity.title[0].isdigit() or entity.lowercase_anchors > entity.anchors / 4:
        return False
    named_so = style.NATIONAL_TEAM.match(entity.title) or entity.title.endswith(style.CLUB_ENDINGS)
    return bool(
        named_so or entity.kind == "sports team" or style.TEAM.search(entity.description[:70])
    )


def _company_rate(entity: Entity) -> float:
    """How often to give an organisation a legal suffix. A short bare title is often a firm's."""
    key = name_key(entity.title)
    is_firm = entity.kind == "company" or style.FIRM.search(entity.description + key)
    if is_firm or without_suffixes(key, COMPANY_SUFFIXES) != key:
        return 0.6
    return 0.25 if not entity.description and key.count(" ") < 2 and not is_team(entity) else 0.0


def assemble(pieces: list[Piece], date: str | None, weight: float) -> TrainingExample:
    example = TrainingExample("".join(text for text, _ in pieces), [], [], date, weight)
    start = 0
    for text, answer in pieces:
        if answer is not None:
            example.spans.append((start, start + len(text)))
            example.answers.append(None if answer is UNLABELLED else answer)
        start += len(text)
    return example
