"""Texts with known answers, and the feature rows that the default ranker learns from."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.articles.parse import to_article
from streamlink.evaluation.gold import GoldDocument
from streamlink.evaluation.gold_entities import gold_numbers
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.batches import batched
from streamlink.linking.candidates.rows import FIRST_CANDIDATE, NIL_ROW, SLOT, UNFOUND_ROW
from streamlink.linking.coreference.grouping import group_by_referent
from streamlink.linking.coreference.mention_groups import GroupedArticle
from streamlink.linking.coreference.mentions import Mentions, find_mentions
from streamlink.linking.ranking.default_ranker import FeaturizedBatch, Featurizer
from streamlink.names.recogniser import Recogniser
from streamlink.text.terms import TextTerms
from streamlink.values.article import Article


class TrainingExample(NamedTuple):
    """For each span, the entity numbers that are right: none for NIL, None if unlabelled."""

    text: str
    spans: list[tuple[int, int]]
    answers: list[list[int] | None]
    date: str | None
    weight: float = 1.0


class LabelledBatch(NamedTuple):
    batch: FeaturizedBatch
    targets: NDArray[np.float32]  # (rows,) a group's rows add up to its weight in the loss


def gold_example(document: GoldDocument, kb: KnowledgeBase, weight: float = 1.0) -> TrainingExample:
    mentions = sorted(document.mentions, key=lambda mention: mention.span)
    return TrainingExample(
        document.text,
        [mention.span for mention in mentions],
        [gold_numbers(mention, kb) if mention.has_answer else None for mention in mentions],
        document.published,
        weight,
    )


def label(
    examples: Sequence[TrainingExample],
    featurizer: Featurizer,
    recogniser: Recogniser,
    group: Callable[[Mentions], GroupedArticle] = group_by_referent,
) -> list[LabelledBatch]:
    """Featurizes the examples by the same steps as the engine takes, and marks the answers."""
    labelled = []
    for pairs in grouped_batches(examples, recogniser, group):
        if pairs:
            grouped = [article for _, article in pairs]
            terms = TextTerms([article.mentions.whole_text for article in grouped])
            featurized = featurizer.featurize(grouped, terms)
            labelled.append(LabelledBatch(featurized, _targets(pairs, featurized)))
    return labelled


def grouped_batches(
    examples: Sequence[TrainingExample],
    recogniser: Recogniser,
    group: Callable[[Mentions], GroupedArticle] = group_by_referent,
) -> Iterator[list[tuple[TrainingExample, GroupedArticle]]]:
    for batch in batched(_article(index, example) for index, example in enumerate(examples)):
        yield [
            (examples[int(article.id)], group(found))
            for article, found in zip(batch, find_mentions(batch, recogniser), strict=True)
            if found is not None and found.starts
        ]


def _article(index: int, example: TrainingExample) -> Article:
    time = to_article({"text": "", "published": example.date}).time
    return Article(id=str(index), text=example.text, spans=example.spans, time=time)


def _targets(
    pairs: list[tuple[TrainingExample, GroupedArticle]], batch: FeaturizedBatch
) -> NDArray[np.float32]:
    """A group of n mentions weighs the square root of n."""
    bounds = batch.arrays.row_bounds.tolist()
    numbers = batch.entities.numbers[batch.arrays.rows[:, SLOT]].tolist()
    targets = np.zeros(len(numbers), np.float32)
    for (example, article), start in zip(pairs, batch.arrays.group_bounds.tolist(), strict=False):
        for group, answer in zip(article.group_of, example.answers, strict=True):
            if answer is not None:
                first, last = bounds[start + group], bounds[start + group + 1]
                right = (r for r in range(first + FIRST_CANDIDATE, last) if numbers[r] in answer)
                row = next(right, first + (UNFOUND_ROW if answer else NIL_ROW))
                targets[row] += example.weight * article.groups[group].count ** -0.5
    return targets
