"""What the two papers' rankers share: all but their candidates, features and scorers."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, repeat
from typing import Any

from numpy.typing import NDArray

from streamlink.compiled.arrays import Arrays
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.coreference.grouping import group_by_spelling
from streamlink.linking.coreference.mention_groups import GroupedArticle
from streamlink.linking.decisions import (
    NO_DETAILS,
    Decision,
    StoryContext,
    entity_details,
)
from streamlink.linking.papers.candidate_table import (
    Calibration,
    CandidateTable,
    Verdicts,
    logistic,
)
from streamlink.linking.ranking.ranker import Model, checking
from streamlink.text.english.wikipedia import LIST_TITLE
from streamlink.values.records import CandidateExplanation, Explanation

CACHE_SIZE = 50_000


class PaperRanker:
    """In the papers' terms, each mention group is a query."""

    group_mentions = staticmethod(group_by_spelling)

    def __init__(self, model: Model, kb: KnowledgeBase, features: Sequence[str]) -> None:
        with checking(model.folder):
            self._calibration = Calibration.of(part_of(model.arrays, "calibration"))
        self._features = features
        self._ref = lru_cache(CACHE_SIZE)(lambda number: kb.ref(kb.entity(number)))
        self._details = lru_cache(CACHE_SIZE)(lambda number: entity_details(kb.entity(number), kb))

    def rerank(
        self, articles: Sequence[GroupedArticle], contexts: Sequence[StoryContext], explained: int
    ) -> list[list[Decision]]:
        """Neither paper has a feature that a story could change."""
        return [context.decisions for context in contexts]

    @staticmethod
    def _tops(table: CandidateTable, verdicts: Verdicts) -> list[tuple[int | None, bool]]:
        """Each query's top candidate, if it has any, and whether that is linked."""
        judged = zip(table.entities[verdicts.best].tolist(), verdicts.linked.tolist(), strict=True)
        return [next(judged) if size else (None, False) for size in table.sizes.tolist()]

    def _decisions(
        self,
        articles: Sequence[GroupedArticle],
        searched: Sequence[str],
        table: CandidateTable,
        verdicts: Verdicts,
        explained: int,
    ) -> Iterator[Decision]:
        """One for each query. `searched` has the name under which each was looked up."""
        groups = (group for article in articles for group in article.groups)
        confidences = self._calibration.confidences(table, verdicts).round(3).tolist()
        explanations = (
            self._explanations(searched, table, verdicts, explained) if explained else repeat(None)
        )
        for group, (top, linked), confidence, explanation in zip(
            groups, self._tops(table, verdicts), confidences, explanations, strict=False
        ):
            entity, details = None, NO_DETAILS
            if linked and not LIST_TITLE.match(self._ref(top)["title"]):
                entity, details = self._ref(top), self._details(top)
            yield Decision(entity, confidence, group.type, explanation=explanation, details=details)

    def _explanations(
        self, searched: Sequence[str], table: CandidateTable, verdicts: Verdicts, most: int
    ) -> Iterator[Explanation]:
        """The candidates divide the probability that NIL leaves, and show their raw features."""
        shares = table.shares(verdicts.scores).tolist()
        nil_scores = iter(logistic(-verdicts.margins))
        numbers, values = table.entities.tolist(), table.features.astype(float).round(4).tolist()
        for name, first, size in zip(searched, table.firsts, table.sizes, strict=True):
            nil_score = float(next(nil_scores)) if size else 1.0
            candidates: list[CandidateExplanation] = [
                {
                    "id": self._ref(numbers[row])["id"],
                    "title": self._ref(numbers[row])["title"],
                    "score": round(shares[row] * (1 - nil_score), 3),
                    "features": dict(zip(self._features, values[row], strict=True)),
                }
                for row in sorted(range(first, first + size), key=lambda row: -shares[row])[:most]
            ]
            yield {
                "searched": [name],
                "candidates": candidates,
                "nil_score": round(nil_score, 3),
                "earlier_articles": [],
            }


def by_article(
    articles: Sequence[GroupedArticle], decisions: Iterator[Decision]
) -> list[list[Decision]]:
    return [list(islice(decisions, len(article.groups))) for article in articles]


def flattened(**parts: Any) -> dict[str, NDArray[Any]]:
    """Named tuples of arrays, as the flat arrays of a model."""
    return {
        f"{name}.{field}": array
        for name, part in parts.items()
        for field, array in part._asdict().items()
    }


def part_of(arrays: Arrays, name: str) -> Arrays:
    """The arrays of one part that was `flattened`, by field."""
    prefix = f"{name}."
    return {key.removeprefix(prefix): arrays[key] for key in arrays if key.startswith(prefix)}
