"""The default ranker, which scores in two steps.

Every candidate gets a local score. The likely ones then get a final score, which adds their
relations to the likely entities of the article's other mention groups.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.dense import Floats
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.candidates.entity_table import Entities, EntityTable
from streamlink.linking.candidates.search import CandidateSearch, LearnedPriors
from streamlink.linking.coreference.grouping import group_by_referent
from streamlink.linking.coreference.mention_groups import GroupedArticle, MentionGroup
from streamlink.linking.coreference.mentions import Mentions
from streamlink.linking.decisions import NO_DETAILS, Decision, StoryContext
from streamlink.linking.features.batch_arrays import OPEN, BatchArrays, lay_out
from streamlink.linking.features.candidate import local_features
from streamlink.linking.features.neighbours import TextArrays
from streamlink.linking.features.relations import fill_relations
from streamlink.linking.features.topics import load_cues
from streamlink.linking.ranking.choice import choose, shortlist
from streamlink.linking.ranking.corrections import Corrector
from streamlink.linking.ranking.default_weights import DefaultWeights, shipped_listed_network
from streamlink.linking.ranking.explain import Explainer
from streamlink.linking.ranking.fuller_names import doubt_nil
from streamlink.linking.ranking.listed_names import rescored
from streamlink.linking.ranking.network import Scorer, softmax
from streamlink.linking.ranking.place_lists import favour_like_items
from streamlink.linking.ranking.places import (
    doubt_cities,
    doubt_foreign,
    doubt_located,
    doubt_nil_of_implied,
    knows_places,
)
from streamlink.linking.ranking.ranker import Model
from streamlink.linking.ranking.set_apart import set_apart
from streamlink.linking.ranking.tickers import follow_tickers
from streamlink.text.lexicon import load_lexicon
from streamlink.text.terms import TextTerms
from streamlink.values.records import NameType

_RIVAL_SCORE = 0.05  # a decision whose runner-up has less is not worth a second pass
_TYPING_CONFIDENCE = 0.6  # above this, a link gives the mention its entity's type
_CACHED_NAMES = 50_000


class FeaturizedBatch(NamedTuple):
    arrays: BatchArrays
    entities: Entities
    features: Floats  # (rows, FEATURES), of which `add_relations` fills the last
    articles: Sequence[GroupedArticle]
    terms: TextTerms


class Featurizer:
    """Finds candidates and their local features, for ranking and for training alike."""

    def __init__(self, kb: KnowledgeBase, priors: LearnedPriors) -> None:
        self.entities = EntityTable(kb)
        self._search = CandidateSearch(kb, self.entities, priors)

    def featurize(
        self,
        articles: Sequence[GroupedArticle],
        terms: TextTerms,
        contexts: Sequence[StoryContext] = (),
    ) -> FeaturizedBatch:
        if self.entities.is_full or len(self._search.cache) > _CACHED_NAMES:
            self._search.cache.clear()  # its rows hold the table's slots
        if self.entities.is_full:
            self.entities.clear()
        arrays = lay_out(articles, contexts, self._search)
        entities = self.entities.arrays()
        text = TextArrays(*terms.words, terms.word_rows, terms.bounds, terms.terms, terms.weights)
        features = local_features(arrays, text, entities, load_lexicon(), load_cues())
        return FeaturizedBatch(arrays, entities, features, articles, terms)


def add_relations(batch: FeaturizedBatch, local: Scorer) -> tuple[Floats, NDArray[np.bool_]]:
    """Returns (rows, FEATURES), and which rows are to get a final score."""
    arrays = batch.arrays
    is_open = (arrays.settled == OPEN).repeat(arrays.row_bounds[1:] - arrays.row_bounds[:-1])
    scores = softmax(local.logits(batch.features, is_open), arrays.row_bounds)
    live = shortlist(scores, arrays.row_bounds, arrays.settled)
    fill_relations(batch.features, arrays, batch.entities, scores, live)
    return batch.features, live & is_open


class DefaultRanker:
    def __init__(self, model: Model, kb: KnowledgeBase) -> None:
        self._kb = kb
        self._weights = DefaultWeights.of(model)
        self._local, self._final = Scorer(self._weights.local), Scorer(self._weights.final)
        self._listed = Scorer(self._weights.listed or shipped_listed_network())
        self._knows_places = knows_places(self._weights.final)
        corrections = self._weights.corrections
        self._corrector = corrections and Corrector(corrections, kb)
        self._featurizer = Featurizer(kb, self._weights.priors)

    def group_mentions(self, mentions: Mentions) -> GroupedArticle:
        article, corrections = group_by_referent(mentions), self._weights.corrections
        return set_apart(article, corrections.apart) if corrections else article

    def rank(
        self, articles: Sequence[GroupedArticle], terms: TextTerms, explained: int
    ) -> list[list[Decision]]:
        batch = self._featurizer.featurize(articles, terms)
        decide = self._score(batch, explained)
        return [
            [decide(index, group, group.type) for index, group in enumerate(article.groups, first)]
            for article, first in zip(articles, batch.arrays.group_bounds.tolist(), strict=False)
        ]

    def rerank(
        self, articles: Sequence[GroupedArticle], contexts: Sequence[StoryContext], explained: int
    ) -> list[list[Decision]]:
        terms = TextTerms([article.mentions.whole_text for article in articles])
        batch = self._featurizer.featurize(articles, terms, contexts)
        decide, firsts = self._score(batch, explained), batch.arrays.group_bounds.tolist()
        return [
            [
                old if old.settled else decide(first + index, article.groups[index], old.type)
                for index, old in enumerate(context.decisions)
            ]
            for article, context, first in zip(articles, contexts, firsts, strict=False)
        ]

    def logits(self, batch: FeaturizedBatch) -> tuple[Floats, Floats, set[int]]:
        """Returns (rows, FEATURES), the (rows,) final logits, and the groups with a gold answer."""
        arrays, taught = batch.arrays, set[int]()
        features, live = add_relations(batch, self._local)
        logits = rescored(self._final.logits(features, live), features, live, arrays, self._listed)
        doubt_foreign(logits, batch.articles, arrays, batch.entities, self._kb)
        if self._knows_places:
            doubt_located(logits, features, arrays.roles, arrays.row_bounds)
            doubt_cities(logits, features, arrays.roles, arrays.row_bounds)
            favour_like_items(logits, batch.articles, arrays, batch.entities)
            doubt_nil_of_implied(logits, batch.articles, arrays)
            doubt_nil(logits, features, arrays.row_bounds)
        if self._corrector:
            lifts, taught = self._corrector.lifts(
                batch.articles, batch.terms, arrays, batch.entities
            )
            logits = self._corrector.corrected(logits, lifts, features, arrays.row_bounds)
        return features, logits, taught

    def _score(
        self, batch: FeaturizedBatch, explained: int
    ) -> Callable[[int, MentionGroup, NameType], Decision]:
        """Scores the batch. Returns what makes the decision of a group, given its index there."""
        arrays, table = batch.arrays, self._featurizer.entities
        features, logits, taught = self.logits(batch)
        follow_tickers(logits, batch.articles, arrays, table, self._kb)
        scores = softmax(logits, arrays.row_bounds)
        chosen = choose(scores, arrays.rows, arrays.row_bounds, features)
        slots, confidences, rivals = (part.tolist() for part in chosen)
        if explained:
            explainer = Explainer(arrays, features, scores, slots, self._weights, table, explained)

        def decide(index: int, group: MentionGroup, name_type: NameType) -> Decision:
            slot, confidence = slots[index], confidences[index]
            # "French" stays MISC although France is a place.
            if slot >= 0 and confidence > _TYPING_CONFIDENCE and name_type != "MISC":
                name_type = table.stated_types[slot] or name_type
            entity, details = (None, NO_DETAILS) if slot < 0 else table.described(slot)
            is_taught = index in taught
            settled = is_taught or rivals[index] < _RIVAL_SCORE
            explanation = explainer.explain(index, group) if explained else None
            return Decision(
                entity,
                confidence,
                name_type,
                settled,
                explanation,
                details=details,
                is_taught=is_taught,
            )

        return decide


load = DefaultRanker
