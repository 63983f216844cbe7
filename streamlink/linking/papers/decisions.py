"""Writes a paper scorer's verdicts on the names that they are about."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from streamlink.kb.store import KnowledgeBase
from streamlink.linking.coreference.mention_groups import Name
from streamlink.linking.papers.candidate_table import (
    Calibration,
    CandidateTable,
    Verdicts,
    logistic,
)
from streamlink.linking.ranking.ranker import entity_ref
from streamlink.values.records import CandidateExplanation, EntityRef, Explanation

CACHE_SIZE = 50_000


class Decider:
    def __init__(
        self, kb: KnowledgeBase, calibration: Calibration, features: Sequence[str]
    ) -> None:
        self._calibration, self._features = calibration, features
        self._ref = lru_cache(CACHE_SIZE)(lambda number: entity_ref(kb.entity(number), kb))

    def decide(
        self, names: Sequence[Name], table: CandidateTable, verdicts: Verdicts, explained: int
    ) -> list[EntityRef | None]:
        """Sets each name's decision, and returns its top candidate, linked or not."""
        confidences = self._calibration.confidences(table, verdicts).round(3).tolist()
        judged = zip(table.entities[verdicts.best].tolist(), verdicts.linked.tolist(), strict=True)
        tops = []
        for name, size, confidence in zip(names, table.sizes.tolist(), confidences, strict=True):
            number, linked = next(judged) if size else (None, False)
            tops.append(self._ref(number) if size else None)
            name.entity, name.confidence = tops[-1] if linked else None, confidence
        if explained:
            explanations = self._explanations(names, table, verdicts, explained)
            for name, explanation in zip(names, explanations, strict=True):
                name.explanation = explanation
        return tops

    def _explanations(
        self, names: Sequence[Name], table: CandidateTable, verdicts: Verdicts, most: int
    ) -> Iterator[Explanation]:
        """Candidates share what the NIL score leaves, and show their features' values."""
        shares, nil_scores = (
            table.shares(verdicts.scores).tolist(),
            iter(logistic(-verdicts.margins)),
        )
        numbers, values = table.entities.tolist(), table.features.astype(float).round(4).tolist()
        for name, first, size in zip(names, table.firsts, table.sizes, strict=True):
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
                "searched": [name.text],
                "candidates": candidates,
                "nil_score": round(nil_score, 3),
                "earlier_articles": [],
            }
