"""Makes lessons that read like news from the links that Wikipedia's editors made."""

import random
from collections.abc import Iterator, Sequence
from typing import cast

from streamlink.kb.records import Entity, Example
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.default_ranker import Describer
from streamlink.names.recogniser import Recogniser
from streamlink.text.name_forms import COMPANY_SUFFIXES, without_suffixes
from streamlink.text.name_key import name_key
from streamlink.training.held_out import HeldOutKb
from streamlink.training.lessons import Labelled, Lesson, label
from streamlink.values.records import NAME_TYPES, NameType

_FOLDS = 6
_LONGEST_NAME = 7  # words
_SUFFIXES = (" Corp", " Inc", " Co", " Ltd", " Plc", " Group", " AG", " SA", " Corp.", " Inc.")


def label_examples(
    kb: KnowledgeBase, examples: Sequence[Example], tagger: Recogniser, seed: int = 0
) -> Iterator[Labelled]:
    """Scores each fold by a KB without its links. News is cut into folds by date, since
    tomorrow's news gets no help from the same week's."""
    rng = random.Random(seed)
    news = sorted((e for e in examples if e.date), key=lambda example: example.date or "")
    prose = [example for example in examples if not example.date]
    for fold in range(_FOLDS):
        held = news[fold * len(news) // _FOLDS : (fold + 1) * len(news) // _FOLDS]
        held += [example for example in prose if example.source % _FOLDS == fold]
        held = [Example(e.source, e.date, e.text, name_links(e)) for e in held]
        linked = sorted({number for e in held for *_, number in e.links if number is not None})
        entities = {number: kb.entity(number) for number in linked}
        usual = kb.info.links / max(kb.info.entities, 1)
        hidden = {n for n, entity in entities.items() if rng.random() < _hiding_rate(entity, usual)}
        types = tagger.classify([e.text for e in held], [[k[:2] for k in e.links] for e in held])
        likeliest = (NAME_TYPES[column] for column in types.types.argmax(axis=1).tolist())
        lessons = [_lesson(example, entities, hidden, likeliest, rng) for example in held]
        view = cast(KnowledgeBase, HeldOutKb(kb, held, hidden))
        yield from label(lessons, Describer(view, {}), tagger)


def name_links(example: Example) -> list[tuple[int, int, int | None]]:
    """Leaves out common nouns, dates and whole clauses."""
    return [
        (start, end, number)
        for start, end, number in example.links
        if (words := example.text[start:end].split())
        and len(words) <= _LONGEST_NAME
        and any(letter.isupper() for letter in words[0] + words[-1])
    ]


def _hiding_rate(entity: Entity, usual_links: float) -> float:
    """What a KB lacks is mostly obscure, so obscure entities are hidden most often."""
    return 0.3 / (1 + entity.in_link_count / (8 * usual_links))


def _lesson(
    example: Example,
    entities: dict[int, Entity],
    hidden: set[int],
    types: Iterator[NameType],
    rng: random.Random,
) -> Lesson:
    text, spans, read = "", [], 0
    for start, end, number in example.links:
        name, name_type = example.text[start:end], next(types)
        if number is not None:
            name = _as_news_writes(name, name_type, entities[number], rng)
        text += example.text[read:start]
        spans.append((len(text), len(text) + len(name)))
        text, read = text + name, end
    answers: list[list[int] | None] = [
        [] if number is None or number in hidden else [number] for *_, number in example.links
    ]
    return Lesson(text + example.text[read:], spans, answers)


def _as_news_writes(name: str, name_type: NameType, entity: Entity, rng: random.Random) -> str:
    """Editors link a first, full mention. News also has surnames, legal names and slips."""
    words, chance = name.split(), rng.random()
    if name_type == "PER" and len(words) > 1 and words[-1].istitle():
        if chance < 0.12:
            return words[-1]
        if chance < 0.14:
            return f"{words[0][0]}. {words[-1]}"
    elif name_type == "ORG" and chance < 0.4 and _is_company(entity):
        if words[1:] and name_key(words[-1]) in COMPANY_SUFFIXES:
            words.pop()
        return " ".join(words).rstrip(",") + rng.choice(_SUFFIXES)
    if chance > 0.96:
        return name.upper()
    if chance > 0.95 and len(name) > 9:
        slip = rng.randrange(2, len(name) - 1)
        return name[:slip] + rng.choice(("", *"aeiouy")) + name[slip + 1 :]
    return name


def _is_company(entity: Entity) -> bool:
    key = name_key(entity.title)
    return without_suffixes(key, COMPANY_SUFFIXES) != key or "company" in entity.description
