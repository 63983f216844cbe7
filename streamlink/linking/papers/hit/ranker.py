"""Guo, Qin, Liu and Li, "HIT Approaches to Entity Linking at TAC 2012", as a ranker."""

from collections.abc import Iterable, Sequence

import msgspec

from streamlink.kb.store import KnowledgeBase
from streamlink.linking.coreference.mention_groups import ArticleNames, Name
from streamlink.linking.features import first_release
from streamlink.linking.papers.candidate_table import Calibration
from streamlink.linking.papers.decisions import Decider
from streamlink.linking.papers.hit.features import FEATURES, HitDescriber
from streamlink.linking.papers.hit.language_model import LanguageModel
from streamlink.linking.papers.hit.queries import HitQuery
from streamlink.linking.papers.hit.scorer import HitScorer
from streamlink.linking.papers.model_parts import flattened, part_of
from streamlink.linking.papers.written_names import is_second_pass
from streamlink.linking.ranking.ranker import Model, checking
from streamlink.text.terms import TextTerms
from streamlink.values.records import EntityRef


class _Settings(msgspec.Struct):
    target: frozenset[str] | None
    features: tuple[str, ...] = first_release.HIT_FEATURES


class HitRanker:
    def __init__(self, model: Model, kb: KnowledgeBase) -> None:
        with checking(model.folder):
            settings = msgspec.convert(model.settings, _Settings)
            self._scorer = HitScorer.of(part_of(model.arrays, "scorer"), settings.features)
            language_model = LanguageModel.of(part_of(model.arrays, "language_model"))
            calibration = Calibration.of(part_of(model.arrays, "calibration"))
        self._describer = HitDescriber(kb, language_model, self._scorer.smoothing)
        self._decider = Decider(kb, calibration, FEATURES)
        self._target = settings.target

    def rank(self, articles: Sequence[ArticleNames], terms: TextTerms, explained: int) -> None:
        if is_second_pass(articles):
            return
        table, queries = self._describer.describe(articles)
        names = [name for article in articles for name in article.names]
        tops = self._decider.decide(names, table, self._scorer.judge(table), explained)
        for name, query, top in zip(names, queries, tops, strict=True):
            self._label(name, query, top)

    def _label(self, name: Name, query: HitQuery, top: EntityRef | None) -> None:
        """The rules of section 2.3, in their order."""
        if name.entity and self._target is not None and name.entity["id"] not in self._target:
            name.entity = None
        if name.entity is None:
            name.nil_label = query.full_form or (name.text if top is None else top["title"])
        if name.explanation is not None:
            name.explanation["searched"] = [query.searched]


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
