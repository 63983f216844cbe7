"""Texts with known answers, and the feature rows that the default ranker learns from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.articles.parse import to_article
from streamlink.evaluation.gold import GoldDocument
from streamlink.evaluation.gold_entities import gold_numbers
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.batches import batched
from streamlink.linking.candidates.search import FIRST_CANDIDATE, SLOT
from streamlink.linking.coreference.find_names import find_names
from streamlink.linking.coreference.mention_groups import ArticleNames
from streamlink.linking.ranking.default_ranker import Described, Describer
from streamlink.names.recogniser import Recogniser
from streamlink.text.terms import TextTerms
from streamlink.values.article import Article

_NIL_ROW, _UNFOUND_ROW = range(FIRST_CANDIDATE)


class Lesson(NamedTuple):
    """For each span, the entity numbers that are right: none for NIL, None if unlabelled."""

    text: str
    spans: list[tuple[int, int]]
    answers: list[list[int] | None]
    date: str | None
    weight: float = 1.0


class Labelled(NamedTuple):
    batch: Described
    targets: NDArray[np.float32]  # (rows,) a name's rows add up to its weight in the loss


def gold_lesson(document: GoldDocument, kb: KnowledgeBase, weight: float = 1.0) -> Lesson:
    mentions = sorted(document.mentions, key=lambda mention: mention.span)
    return Lesson(
        document.text,
        [mention.span for mention in mentions],
        [gold_numbers(mention, kb) if mention.has_answer else None for mention in mentions],
        document.published,
        weight,
    )


def label(
    lessons: Sequence[Lesson], describer: Describer, recogniser: Recogniser
) -> list[Labelled]:
    """Runs the engine's own steps over the lessons."""
    labelled = []
    articles = [_article(index, lesson) for index, lesson in enumerate(lessons)]
    for batch in batched(articles):
        pairs = [
            (lessons[int(article.id)], found)
            for article, found in zip(batch, find_names(batch, recogniser), strict=True)
            if found is not None and found.names
        ]
        if pairs:
            names = [found for _, found in pairs]
            described = describer.describe(names, TextTerms([found.whole_text for found in names]))
            labelled.append(Labelled(described, _targets(pairs, described)))
    return labelled


def _article(index: int, lesson: Lesson) -> Article:
    time = to_article({"text": "", "published": lesson.date}).time
    return Article(id=str(index), text=lesson.text, spans=lesson.spans, time=time)


def _targets(pairs: list[tuple[Lesson, ArticleNames]], batch: Described) -> NDArray[np.float32]:
    """A name that is mentioned n times weighs the square root of n."""
    bounds = batch.queries.row_bounds.tolist()
    numbers = batch.entities.numbers[batch.queries.rows[:, SLOT]].tolist()
    targets = np.zeros(len(numbers), np.float32)
    for (lesson, found), first_name in zip(pairs, batch.queries.name_bounds.tolist(), strict=False):
        for name, answer in zip(found.name_of, lesson.answers, strict=True):
            if answer is not None:
                first, last = bounds[first_name + name], bounds[first_name + name + 1]
                right = (r for r in range(first + FIRST_CANDIDATE, last) if numbers[r] in answer)
                row = next(right, first + (_UNFOUND_ROW if answer else _NIL_ROW))
                targets[row] += lesson.weight * found.names[name].count ** -0.5
    return targets
