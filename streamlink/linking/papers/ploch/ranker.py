"""Ploch (2011), "Exploring Entity Relations for Named Entity Disambiguation", as a ranker."""

from collections.abc import Sequence
from functools import lru_cache, partial

import msgspec
import numpy as np

from streamlink.kb.store import KnowledgeBase
from streamlink.linking.coreference.mention_groups import ArticleNames
from streamlink.linking.papers.candidate_table import Calibration, CandidateTable
from streamlink.linking.papers.decisions import CACHE_SIZE, Decider
from streamlink.linking.papers.model_parts import flattened, part_of
from streamlink.linking.papers.ploch.features import FEATURES, ArticleCandidates, Page
from streamlink.linking.papers.ploch.rbf_svm import RbfSvm
from streamlink.linking.papers.ploch.scorer import NIL_STATISTICS, PlochScorer
from streamlink.linking.papers.ploch.search import search
from streamlink.linking.papers.written_names import is_second_pass, keep_written_names
from streamlink.linking.ranking.feature_names import check_features
from streamlink.linking.ranking.ranker import Model, checking
from streamlink.text.terms import TextTerms


class PlochDescriber:
    """Finds candidates and the chosen features, for ranking and for training alike."""

    def __init__(self, kb: KnowledgeBase, features: Sequence[str]) -> None:
        self._features = features
        self._search = lru_cache(CACHE_SIZE)(partial(search, kb))
        self._page = lru_cache(CACHE_SIZE)(lambda number: Page.of(kb.entity(number)))

    def describe(self, articles: Sequence[ArticleNames], terms: TextTerms) -> CandidateTable:
        """One query for each of the articles' names, after `keep_written_names`."""
        tables = []
        for article, first, last in zip(articles, terms.bounds, terms.bounds[1:], strict=False):
            keep_written_names(article)
            hits = [self._search(name.key) for name in article.names]
            vector = terms.terms[first:last], terms.weights[first:last]
            found = ArticleCandidates(hits, self._page, *vector)
            sizes = np.array([len(of_name) for of_name in hits], dtype=np.intp)
            tables.append(CandidateTable(sizes, found.entities, found.features(self._features)))
        return CandidateTable.joined(tables)


class _Settings(msgspec.Struct):
    features: list[str]  # only these are computed


class PlochRanker:
    def __init__(self, model: Model, kb: KnowledgeBase) -> None:
        with checking(model.folder):
            features = msgspec.convert(model.settings, _Settings).features
            check_features(features, FEATURES)
            self._scorer = PlochScorer(
                RbfSvm.of(part_of(model.arrays, "candidate_svm"), len(features)),
                RbfSvm.of(part_of(model.arrays, "nil_svm"), NIL_STATISTICS * len(features)),
            )
            calibration = Calibration.of(part_of(model.arrays, "calibration"))
        self._describer = PlochDescriber(kb, features)
        self._decider = Decider(kb, calibration, features)

    def rank(self, articles: Sequence[ArticleNames], terms: TextTerms, explained: int) -> None:
        if is_second_pass(articles):
            return
        table = self._describer.describe(articles, terms)
        names = [name for article in articles for name in article.names]
        self._decider.decide(names, table, self._scorer.judge(table), explained)


def ploch_model(features: Sequence[str], scorer: PlochScorer, calibration: Calibration) -> Model:
    arrays = flattened(**scorer._asdict(), calibration=calibration)
    return Model("ploch", {"features": list(features)}, arrays)


load = PlochRanker
