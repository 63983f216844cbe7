"""Makes lessons from the links that Wikipedia's editors made."""

import random
from collections.abc import Iterator, Sequence
from typing import cast

from streamlink.kb.records import WikiPassage
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.ranking.default_ranker import Describer
from streamlink.names.recogniser import Recogniser
from streamlink.training.ranker.augmentation import NewsWriter
from streamlink.training.ranker.examples import Labelled, Lesson, label
from streamlink.training.ranker.held_out import HeldOutKb
from streamlink.values.records import NAME_TYPES

# News is harder than these lessons, so a ranker fitted to them is too sure. Set on aida-a.
TEMPERATURE = 1.15
_FOLDS = 6
_LONGEST_NAME = 7  # words


def label_examples(
    kb: KnowledgeBase, examples: Sequence[WikiPassage], tagger: Recogniser, seed: int = 0
) -> Iterator[Labelled]:
    """Scores each fold by a KB without its links. News is cut into folds by date, since
    tomorrow's news gets no help from the same week's."""
    rng = random.Random(seed)
    news = sorted((e for e in examples if e.date), key=lambda example: example.date or "")
    prose = [example for example in examples if not example.date]
    for fold in range(_FOLDS):
        held = news[fold * len(news) // _FOLDS : (fold + 1) * len(news) // _FOLDS]
        held += [example for example in prose if example.source % _FOLDS == fold]
        held = [WikiPassage(e.source, e.date, e.text, _name_links(e)) for e in held]
        lessons, hidden = retell(kb, held, tagger, rng)
        view = cast(KnowledgeBase, HeldOutKb(kb, held, hidden))
        yield from label(lessons, Describer(view, {}), tagger)


def label_for_other_kb(
    kb: KnowledgeBase, examples: Sequence[WikiPassage], other: KnowledgeBase, tagger: Recogniser
) -> list[Labelled]:
    """Scores one KB's examples by another KB, which may lack most of their answers."""

    def in_other(answer: list[int] | None) -> list[int] | None:
        numbers = (other.number_of_title(kb.entity(number).title) for number in answer or ())
        return [number for number in numbers if number is not None]

    named = [WikiPassage(e.source, e.date, e.text, _name_links(e)) for e in examples]
    lessons, _ = retell(kb, named, tagger, random.Random(0), hiding=0.0)
    moved = [lesson._replace(answers=list(map(in_other, lesson.answers))) for lesson in lessons]
    return label(moved, Describer(other, {}), tagger)


def retell(
    kb: KnowledgeBase,
    examples: Sequence[WikiPassage],
    tagger: Recogniser,
    rng: random.Random,
    hiding: float = 0.3,
) -> tuple[list[Lesson], set[int]]:
    """Also returns the entities to hide: mostly obscure ones, as those are what a KB lacks."""
    linked = sorted({number for e in examples for *_, number in e.links if number is not None})
    entities = {number: kb.entity(number) for number in linked}
    well_known = 8 * max(kb.info.links, 1) / max(kb.info.entities, 1)
    hidden = {
        number
        for number, entity in entities.items()
        if rng.random() < hiding / (1 + entity.in_link_count / well_known)
    }
    types = tagger.classify(
        [e.text for e in examples], [[k[:2] for k in e.links] for e in examples]
    )
    likeliest = (NAME_TYPES[column] for column in types.types.argmax(axis=1).tolist())
    writer = NewsWriter(kb, entities, hidden, rng)
    lessons = [writer.retell(example, likeliest) for example in examples]
    return [*lessons, *filter(None, map(writer.scoreboard, examples))], hidden


def _name_links(example: WikiPassage) -> list[tuple[int, int, int | None]]:
    """Leaves out common nouns, dates and whole clauses."""
    return [
        (start, end, number)
        for start, end, number in example.links
        if (words := example.text[start:end].split())
        and len(words) <= _LONGEST_NAME
        and any(letter.isupper() for letter in words[0] + words[-1])
    ]
