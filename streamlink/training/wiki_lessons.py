"""Makes lessons from the links that Wikipedia's editors made."""

import random
from collections.abc import Iterator, Sequence
from typing import cast

from streamlink.kb.records import Entity, Example
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.default_ranker import Describer
from streamlink.names.recogniser import Recogniser
from streamlink.training.held_out import HeldOutKb
from streamlink.training.lessons import Labelled, label
from streamlink.training.news_style import NewsWriter
from streamlink.values.records import NAME_TYPES

_FOLDS = 6
_LONGEST_NAME = 7  # words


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
        writer = NewsWriter(kb, entities, hidden, rng)
        lessons = [writer.retell(example, likeliest) for example in held]
        lessons += filter(None, map(writer.scoreboard, held))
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
