"""Training examples from `news_templates`, filled with the entities of real passages."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from string import Formatter

from streamlink.kb.derived_names import without_qualifier
from streamlink.kb.records import Entity
from streamlink.text.english.name_words import COMPANY_SUFFIXES
from streamlink.text.english.training import news_style as style
from streamlink.text.english.training import news_templates as templates
from streamlink.text.name_key import name_key
from streamlink.training.ranker.augmentation import (
    UNLABELLED,
    NewsAugmenter,
    Piece,
    assemble,
    is_city,
    is_team,
)
from streamlink.training.ranker.examples import TrainingExample
from streamlink.values.kinds import KINDS

# How many of each to make for one passage.
_MATCHES, _NO_MATCHES, _RESULTS, _PEOPLE, _FIRMS = 0.05, 0.04, 0.008, 0.07, 0.05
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
        self._people = sorted(set(self._pools["person"]))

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

        Only the description tells whether it is that entity's.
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
        elif chance < 0.5 and entity.news_anchors > _HOUSEHOLD_NAME and rng.random() < 0.5:
            name = name.rpartition(" ")[2]
            forms = ("{name}", *(f"{t}{{name}}" for t in templates.TITLES[entity.gender or "male"]))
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

    def _business_item(self) -> TrainingExample:
        """Such an item seldom says what the company does, so its name must be enough."""
        (firm, short), (other, _) = self._firm(), self._firm()
        fixed = {"firm": firm, "short": short, "other": other}
        pieces = self._filled(templates.BUSINESS_LEADS, fixed)
        for _ in range(self._rng.randint(0, 3)):
            pieces += [(" ", None), *self._filled(templates.BUSINESS_FOLLOW_UPS, fixed)]
        return assemble(pieces, None, 1.0)

    def _firm(self) -> tuple[Piece, Piece]:
        """A company's name in full and for short. Some are named after something else."""
        rng = self._rng
        number = rng.choice(self._firms)
        words, answer = (
            without_qualifier(self._entities[number].title).split(),
            self._augmenter.answer(number),
        )
        if words[1:] and name_key(words[-1]) in COMPANY_SUFFIXES:
            words.pop()
        if rng.random() < 0.12:
            namesake = self._entities[rng.choice(self._pools[rng.choice(("city", "company"))])]
            words, answer = (
                [namesake.title.split()[0].rstrip(","), rng.choice(templates.TRADES)],
                [],
            )
        name = " ".join(words).rstrip(",")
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
        pool = {"host": "city", "player": "athlete"}.get(slot, slot)
        number = rng.choice(self._pools[pool])
        title = self._entities[number].title
        name = without_qualifier(title)
        # Nothing in these sentences could tell a namesake from the entity, so it has no answer.
        return name, self._augmenter.answer(
            number
        ) if name == title and slot != "player" else UNLABELLED


def _pool_of(entity: Entity) -> object:
    """For a team, its sport and whether it is a national one."""
    if is_team(entity):
        sport = style.SPORT.search(f"{entity.title} {entity.description}")
        name = sport[0].lower().replace("soccer", "football") if sport else "football"
        is_minor = style.MINOR_TEAM.search(entity.title) or not (
            sport or entity.title.endswith(style.CLUB_ENDINGS)
        )
        return None if is_minor else (name, bool(style.NATIONAL_TEAM.match(entity.title)))
    if (
        entity.kind
        and KINDS.get(entity.kind) == "PER"
        and without_qualifier(entity.title).count(" ") == 1
    ):
        return "athlete" if entity.kind == "athlete" else "person"
    if name_key(entity.title).rpartition(" ")[2] in style.FIRM_ENDINGS:
        return "company"
    return "city" if is_city(entity) else entity.kind
