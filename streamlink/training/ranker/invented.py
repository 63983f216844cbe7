"""Training examples from `news_templates`, filled with the entities of real passages."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from string import Formatter

from streamlink.kb.derived_names import without_qualifier
from streamlink.kb.records import Entity
from streamlink.text.english.respellings import INSTITUTION
from streamlink.text.english.training import news_style as style
from streamlink.text.english.training import news_templates as templates
from streamlink.text.generic_names import is_generic_word
from streamlink.text.name_key import name_key
from streamlink.training.ranker.augmentation import (
    UNLABELLED,
    NewsAugmenter,
    Piece,
    assemble,
    is_city,
    is_team,
    namesake_rate,
)
from streamlink.training.ranker.examples import TrainingExample
from streamlink.values.kinds import KINDS

# How many of each to make for one passage.
_MATCHES, _NO_MATCHES, _RESULTS, _PEOPLE, _FIRMS, _BODIES = 0.05, 0.04, 0.008, 0.07, 0.06, 0.02
_HOUSEHOLD_NAME = 15  # links from news
_YEARS = range(1990, 2027)


class Inventor:
    def __init__(
        self,
        linked: Sequence[int],
        entities: dict[int, Entity],
        augmenter: NewsAugmenter,
        rng: random.Random,
    ) -> None:
        """`linked` has an entity's number once for each link, so the famous are drawn most."""
        self._entities, self._augmenter, self._rng = entities, augmenter, rng
        self._pools: dict[object, list[int]] = defaultdict(list)
        pool_of = {number: _pool_of(entity) for number, entity in entities.items()}
        for number in linked:
            self._pools[pool_of[number]].append(number)
        self._firms = sorted(set(self._pools["company"]))
        people = sorted(set(self._pools["person"]))
        self._people = [n for n in people if entities[n].news_anchors <= _HOUSEHOLD_NAME] or people
        countries = {entities[number].title: number for number in self._pools["country"]}
        self._bodies = [
            (match["body"], number, countries[match["home"]])
            for number, entity in entities.items()
            for pattern in style.AT_HOME
            if (match := pattern.fullmatch(entity.title))
            and match["home"] in countries
            and INSTITUTION.fullmatch(name_key(match["body"]))
        ]

    def examples(self, passages: int) -> Iterator[TrainingExample]:
        pools, rng = self._pools, self._rng
        if not all(pools[name] for name in ("city", "country", "athlete", "person")):
            return
        leagues = [key for key in pools if isinstance(key, tuple) and len(set(pools[key])) > 3]
        weights = [len(pools[key]) ** 0.5 for key in leagues]
        for _ in range(round(passages * _MATCHES) if leagues else 0):
            yield self._match_report(rng.choices(leagues, weights)[0])
        for _ in range(round(passages * _NO_MATCHES)):
            yield assemble(self._filled(templates.NO_MATCH_SENTENCES, {}), None, 1.0)
        for _ in range(round(passages * _RESULTS)):
            yield self._individual_results()
        for _ in range(round(passages * _PEOPLE)):
            yield self._everyday_item()
        for _ in range(round(passages * _FIRMS) if self._firms else 0):
            yield self._business_item()
        for _ in range(round(passages * _BODIES) if self._bodies else 0):
            yield self._home_item()

    def _match_report(self, league: tuple[str, bool]) -> TrainingExample:
        rng = self._rng
        sport, contest, event = (
            rng.choice(each.split(", ")) for each in templates.SPORTS[league[0]]
        )
        team, rival = (self._team(rng.choice(self._pools[league])) for _ in range(2))
        fixed: dict[str, Piece] = {"team": team, "rival": rival, "sport": (sport, None)}
        fixed |= {name.upper(): (text.upper(), answer) for name, (text, answer) in fixed.items()}
        fixed |= {"contest": (contest, None), "event": (event, None)}
        pieces: list[Piece] = []
        if rng.random() < 0.6:
            pieces += [*self._filled(templates.MATCH_HEADLINES, fixed), ("\n", None)]
        if rng.random() < 0.6:
            pieces += self._augmenter.dateline(rng.choice(self._pools["city"]))
        for _ in range(rng.randint(1, 4)):
            pieces += [*self._filled(templates.MATCH_SENTENCES, fixed), (" ", None)]
        return assemble(pieces, None, 1.0)

    def _individual_results(self) -> TrainingExample:
        heading, line = map(
            self._rng.choice, (templates.INDIVIDUAL_HEADINGS, templates.INDIVIDUAL_RESULTS)
        )
        pieces: list[Piece] = [(heading, None)]
        for _ in range(self._rng.randint(2, 6)):
            pieces += [("\n", None), *self._filled([line], {})]
        return assemble(pieces, None, 0.5)

    def _everyday_item(self) -> TrainingExample:
        """A known name in a sentence that has nothing to do with its entity.

        Only the role or age beside the name tells whether it means that entity or a namesake.
        """
        rng, year = self._rng, self._rng.choice(_YEARS)
        number = rng.choice(self._pools[rng.choice(("person", "person", "athlete"))])
        entity, chance = self._entities[number], rng.random()
        name, answer = without_qualifier(entity.title), self._augmenter.answer(number)
        own_role = style.OCCUPATION.search(entity.description)
        if entity.birth_year and rng.random() < 0.7:
            year = min(
                max(year, entity.birth_year + 20), entity.death_year or year + 20, _YEARS[-1]
            )
            year = max(year, 1900)
        age = year - entity.birth_year if entity.birth_year else rng.randint(25, 75)
        is_alive = 17 < age < 95 and (entity.death_year or year) >= year
        forms, role = templates.DESCRIBED, rng.choice(templates.PRIVATE_PEOPLE)
        if chance < 0.12:  # a surname that a town or someone obscure has too
            other = self._entities[
                rng.choice(self._pools["city"] if chance < 0.06 else self._people)
            ]
            name, answer = without_qualifier(other.title).rpartition(" ")[2], []
            forms = (rng.choice(rng.choice(list(templates.TITLES.values()))) + "{name}",)
        elif chance < 0.5 and entity.news_anchors > _HOUSEHOLD_NAME and rng.random() < 0.75:
            name = name.rpartition(" ")[2]
            forms = tuple(f"{t}{{name}}" for t in templates.TITLES[entity.gender or "male"] * 2)
            forms += ("{name}",)
        elif chance > 0.8 and entity.news_anchors > _HOUSEHOLD_NAME and rng.random() < 0.3:
            forms = templates.FORMERLY  # the famous had other jobs first
        elif chance < 0.45 and is_alive:
            role = (
                own_role[0] if own_role and chance < 0.35 else rng.choice(templates.PUBLIC_PEOPLE)
            )
        elif chance < 0.55 and is_alive:
            forms = templates.WITH_AGE
        else:
            age, answer = rng.choice([a for a in range(17, 85) if abs(a - age) > 3]), []
            forms = templates.WITH_AGE if chance > 0.88 and entity.birth_year else forms
        a_role = f"{style.indefinite_article(role)} {role}"
        texts = {"age": str(age), "role": role, "a_role": a_role, "A_role": a_role.capitalize()}
        fixed: dict[str, Piece] = {key: (text, None) for key, text in texts.items()}
        before, _, after = rng.choice(templates.EVERYDAY_SENTENCES).partition("{who}")
        sentence = before + rng.choice(forms) + after
        return assemble(
            self._filled([sentence], fixed | {"name": (name, answer)}), f"{year}-06-01", 1.0
        )

    def _home_item(self) -> TrainingExample:
        """Only the country tells whose "Labour Party" it is, however famous another is."""
        body, number, home = self._rng.choice(self._bodies)
        body, country = style.MINISTRY.sub(r"\2 \1", body), self._entities[home].title
        answer = self._augmenter.answer(number)
        fixed: dict[str, Piece] = {"body": (body, answer), "home": (country, UNLABELLED)}
        fixed["national"] = (national := style.adjective_of(country), UNLABELLED)
        owner = self._rng.choice((national, f"{country}'s"))
        fixed["owned"] = (f"{owner} {body}", answer)
        return assemble(self._filled(templates.HOME_SENTENCES, fixed), None, 1.0)

    def _business_item(self) -> TrainingExample:
        """Such an item seldom says what the company does, so its name must be enough."""
        rng = self._rng
        (firm, short), (other, _) = self._firm(), self._firm()
        unit = f"{short[0]} {rng.choice(templates.DIVISIONS + templates.TRADES)}"
        fixed = {"firm": firm, "short": short, "other": other, "unit": (unit, [])}
        leads = templates.UNIT_SENTENCES if rng.random() < 0.06 else templates.BUSINESS_LEADS
        pieces = self._filled(leads, fixed)
        for _ in range(rng.randint(0, 3)):
            pieces += [(" ", None), *self._filled(templates.BUSINESS_FOLLOW_UPS, fixed)]
        return assemble(pieces, None, 1.0)

    def _firm(self) -> tuple[Piece, Piece]:
        """A company's name in full and for short. Some are named after something else."""
        rng, number, chance = self._rng, self._rng.choice(self._firms), self._rng.random()
        title = without_qualifier(self._entities[number].title)
        name, answer = self._augmenter.bare_firm(title), self._augmenter.answer(number)
        if chance < 0.12:
            namesake = self._entities[rng.choice(self._pools[rng.choice(("city", "company"))])]
            word = namesake.title.split()[0].rstrip(",")
            if namesake.kind != "company" or not _is_distinctive(word):
                name, answer = f"{word} {rng.choice(templates.TRADES)}", []
        elif chance < 0.24 and _is_distinctive(name):
            name = f"{name} {rng.choice(templates.DIVISIONS)}"
        elif chance > 0.7:
            return (self._augmenter.respelled(title), answer), (name, answer)
        suffix = rng.choice(style.LEGAL_SUFFIXES) if rng.random() < 0.7 else ""
        return (name + suffix, answer), (name, answer)

    def _team(self, number: int) -> Piece:
        entity = self._entities[number]
        name = self._augmenter.team_name(without_qualifier(entity.title), entity)
        return name or entity.title, self._augmenter.answer(number)

    def _filled(self, choices: Sequence[str], fixed: dict[str, Piece]) -> list[Piece]:
        pieces: list[Piece] = []
        for text, slot, *_ in Formatter().parse(self._rng.choice(choices)):
            pieces.append((text, None))
            if slot:
                pieces.append(fixed.get(slot) or self._drawn(slot))
        return pieces

    def _drawn(self, slot: str) -> Piece:
        rng = self._rng
        if slot == "number":
            return str(rng.randint(1, 20)), None
        if slot == "score":
            return f"{rng.randint(1, 5)}-{rng.randint(0, 3)}", None
        if slot == "national":
            number = rng.choice(self._pools["country"])
            return style.adjective_of(self._entities[number].title), self._augmenter.answer(number)
        pool = {"host": "city", "player": "athlete"}.get(slot, slot)
        number = rng.choice(self._pools[pool])
        title = self._entities[number].title
        name = without_qualifier(title)
        if name != title or slot == "player":  # nothing here could tell it from a namesake
            return name, UNLABELLED
        return name, self._augmenter.answer(number)


def _is_distinctive(name: str) -> bool:
    """Whether an unrelated firm is unlikely to have it in its own name."""
    return namesake_rate(name) < 0.3 and not all(map(is_generic_word, name_key(name).split()))


def _pool_of(entity: Entity) -> object:
    """The pool to draw the entity from: its kind, or for a team its sport and if it is national."""
    if is_team(entity):
        sport = style.SPORT.search(f"{entity.title} {entity.description}")
        name = sport[0].lower().replace("soccer", "football") if sport else "football"
        is_minor = style.MINOR_TEAM.search(entity.title) or not (
            sport or entity.title.endswith(style.CLUB_ENDINGS)
        )
        return None if is_minor else (name, bool(style.NATIONAL_TEAM.match(entity.title)))
    if KINDS.get(entity.kind or "") == "PER" and without_qualifier(entity.title).count(" ") == 1:
        return "athlete" if entity.kind == "athlete" else "person"
    if name_key(entity.title).rpartition(" ")[2] in style.FIRM_ENDINGS:
        return "company"
    return "city" if is_city(entity) else entity.kind
