"""Ploch (2011), "Exploring Entity Relations for Named Entity Disambiguation", as a ranker."""

from collections.abc import Sequence
from functools import lru_cache, partial

import msgspec
import numpy as np

from streamlink.kb.store import KnowledgeBase
from streamlink.linking.coreference.mention_groups import GroupedArticle
from streamlink.linking.decisions import Decision
from streamlink.linking.papers.candidate_table import Calibration, CandidateTable
from streamlink.linking.papers.paper_ranker import (
    CACHE_SIZE,
    PaperRanker,
    by_article,
    flattened,
    part_of,
)
from streamlink.linking.papers.ploch.features import FEATURES, ArticleCandidates, EntityPage
from streamlink.linking.papers.ploch.rbf_svm import RbfSvm
from streamlink.linking.papers.ploch.scorer import NIL_STATISTICS, PlochScorer
from streamlink.linking.papers.ploch.search import search
from streamlink.linking.ranking.ranker import Model, check_features, checking
from streamlink.text.terms import TextTerms


class PlochFeaturizer:
    """Finds candidates and the chosen features, for ranking and for training alike."""

    def __init__(self, kb: KnowledgeBase, features: Sequence[str]) -> None:
        self._features = features
        self._search = lru_cache(CACHE_SIZE)(partial(search, kb))
        self._page = lru_cache(CACHE_SIZE)(lambda number: EntityPage.of(kb.entity(number)))

    def featurize(self, articles: Sequence[GroupedArticle], terms: TextTerms) -> CandidateTable:
        """One query for each of the articles' groups."""
        tables = []
        for article, first, last in zip(articles, terms.bounds, terms.bounds[1:], strict=False):
            hits = [self._search(group.key) for group in article.groups]
            vector = terms.terms[first:last], terms.weights[first:last]
            found = ArticleCandidates(hits, self._page, *vector)
            sizes = np.array([len(of_group) for of_group in hits], dtype=np.intp)
            tables.append(CandidateTable(sizes, found.entities, found.features(self._features)))
        return CandidateTable.joined(tables)


class _Settings(msgspec.Struct):
    features: list[str]  # only these are computed


class PlochRanker(PaperRanker):
    def __init__(self, model: Model, kb: KnowledgeBase) -> None:
        with checking(model.folder):
            features = msgspec.convert(model.settings, _Settings).features
            check_features(features, FEATURES)
            self._scorer = PlochScorer(
                RbfSvm.of(part_of(model.arrays, "candidate_svm"), len(features)),
                RbfSvm.of(part_of(model.arrays, "nil_svm"), NIL_STATISTICS * len(features)),
            )
        super().__init__(model, kb, features)
        self._featurizer = PlochFeaturizer(kb, features)

    def rank(
        self, articles: Sequence[GroupedArticle], terms: TextTerms, explained: int
    ) -> list[list[Decision]]:
        table = self._featurizer.featurize(articles, terms)
        names = [group.name for article in articles for group in article.groups]
        decisions = self._decisions(articles, names, table, self._scorer.judge(table), explained)
        return by_article(articles, decisions)


def ploch_model(features: Sequence[str], scorer: PlochScorer, calibration: Calibration) -> Model:
    arrays = flattened(**scorer._asdict(), calibration=calibration)
    return Model("ploch", {"features": list(features)}, arrays)


load = PlochRanker
