"""Guo, Qin, Liu and Li, "HIT Approaches to Entity Linking at TAC 2012", as a ranker."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from streamlink.kb.store import KnowledgeBase
from streamlink.linking.coreference.mention_groups import GroupedArticle
from streamlink.linking.decisions import Decision
from streamlink.linking.papers.candidate_table import Calibration
from streamlink.linking.papers.hit.features import FEATURES, FIRST_FEATURES, HitFeaturizer
from streamlink.linking.papers.hit.language_model import LanguageModel
from streamlink.linking.papers.hit.queries import HitQuery
from streamlink.linking.papers.hit.scorer import HitScorer
from streamlink.linking.papers.paper_ranker import PaperRanker, by_article, flattened, part_of
from streamlink.linking.ranking.ranker import Model, checking
from streamlink.text.terms import TextTerms
from streamlink.values.records import EntityRef


class _Settings(msgspec.Struct):
    target: frozenset[str] | None
    features: tuple[str, ...] = FIRST_FEATURES


class HitRanker(PaperRanker):
    def __init__(self, model: Model, kb: KnowledgeBase) -> None:
        with checking(model.folder):
            settings = msgspec.convert(model.settings, _Settings)
            features = FIRST_FEATURES if FIRST_FEATURES[1] in settings.features else FEATURES
            self._scorer = HitScorer.of(
                part_of(model.arrays, "scorer"), settings.features, features
            )
            language_model = LanguageModel.of(part_of(model.arrays, "language_model"))
        super().__init__(model, kb, features)
        self._featurizer = HitFeaturizer(kb, language_model, self._scorer.smoothing, features)
        self._target = settings.target

    def rank(
        self, articles: Sequence[GroupedArticle], terms: TextTerms, explained: int
    ) -> list[list[Decision]]:
        table, queries = self._featurizer.featurize(articles)
        verdicts, searched = self._scorer.judge(table), [query.searched for query in queries]
        decisions = self._decisions(articles, searched, table, verdicts, explained)
        tops = (None if top is None else self._ref(top) for top, _ in self._tops(table, verdicts))
        return by_article(articles, map(self._labelled, decisions, queries, tops))

    def _labelled(self, decision: Decision, query: HitQuery, top: EntityRef | None) -> Decision:
        """The NIL rules of section 2.3, in their order."""
        if decision.entity and (self._target is None or decision.entity_id in self._target):
            return decision
        label = query.full_form or (query.name if top is None else top["title"])
        return replace(decision, entity=None, nil_label=label)


def hit_model(
    scorer: HitScorer,
    calibration: Calibration,
    language_model: LanguageModel,
    target: Iterable[str] | None,
) -> Model:
    """`target` has the public ids of the only entities that may be linked."""
    arrays = flattened(scorer=scorer, calibration=calibration, language_model=language_model)
    settings = {"target": None if target is None else sorted(target), "features": FEATURES}
    return Model("hit", settings, arrays)


load = HitRanker
