"""The default ranker: a local score for every candidate, then a second score for the likely
ones that adds their relations to the likely entities of the other names."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.kb.store import KnowledgeBase
from streamlink.linking.candidates.entity_table import Entities, EntityTable
from streamlink.linking.candidates.search import CandidateSearch, TaughtNames
from streamlink.linking.coreference.mention_groups import ArticleNames, Name
from streamlink.linking.features.batch_arrays import OPEN, Queries, make_queries
from streamlink.linking.features.candidate import local_features
from streamlink.linking.features.name import Words
from streamlink.linking.features.relations import relation_features
from streamlink.linking.features.topics import load_cues
from streamlink.linking.ranking.decisions import decide, favour_users_names, shortlist
from streamlink.linking.ranking.default_weights import DefaultWeights
from streamlink.linking.ranking.explain import explain
from streamlink.linking.ranking.network import Scorer, softmax
from streamlink.linking.ranking.ranker import Model
from streamlink.names.load import load_recogniser
from streamlink.text.lexicon import load_lexicon
from streamlink.text.terms import TextTerms

_RIVAL_SCORE = 0.05  # a name whose runner-up has less is not worth a second pass
_TYPING_CONFIDENCE = 0.6
_CACHED_NAMES = 100_000

_shipped_tagger = cache(load_recogniser)


class Described(NamedTuple):
    """A batch's names, their candidate rows, and those rows' local features."""

    names: list[Name]
    queries: Queries
    entities: Entities
    features: NDArray[np.float32]


class Describer:
    """Finds candidates and their local features, for ranking and for training alike."""

    def __init__(self, kb: KnowledgeBase, taught: TaughtNames) -> None:
        self.entities = EntityTable(kb, _shipped_tagger())
        self._search = CandidateSearch(kb, self.entities, taught)

    def describe(self, articles: Sequence[ArticleNames], terms: TextTerms) -> Described:
        if self.entities.is_full or len(self._search.known) > _CACHED_NAMES:
            self.entities.clear()
            self._search.known.clear()
        queries, names = make_queries(articles, self._search)
        entities = self.entities.arrays()
        words = Words(*terms.words, terms.word_rows, terms.bounds, terms.terms, terms.weights)
        features = local_features(queries, words, entities, load_lexicon(), load_cues())
        return Described(names, queries, entities, features)


def _probabilities(
    scorer: Scorer, features: NDArray[np.float32], wanted: NDArray[np.bool_], queries: Queries
) -> NDArray[np.float32]:
    logits = favour_users_names(scorer.logits(features, wanted), queries.rows, features)
    return softmax(logits, queries.row_bounds)


def add_relations(batch: Described, local: Scorer) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """Returns local and relation features side by side, and which rows are still in the race."""
    queries = batch.queries
    is_open = (queries.settled == OPEN).repeat(queries.row_bounds[1:] - queries.row_bounds[:-1])
    scores = _probabilities(local, batch.features, is_open, queries)
    live = shortlist(scores, queries.row_bounds, queries.settled)
    relations = relation_features(queries, batch.entities, scores, live)
    return np.concatenate((batch.features, relations), axis=1), live & is_open


class DefaultRanker:
    def __init__(self, model: Model, kb: KnowledgeBase) -> None:
        weights = DefaultWeights.of(model)
        self._networks = weights.local, weights.final
        self._local, self._final = map(Scorer, self._networks)
        self._usual = weights.usual
        self._describer = Describer(kb, weights.taught)

    def rank(self, articles: Sequence[ArticleNames], terms: TextTerms, explained: int) -> None:
        batch = self._describer.describe(articles, terms)
        queries, table = batch.queries, self._describer.entities
        features, live = add_relations(batch, self._local)
        scores = _probabilities(self._final, features, live, queries)
        if explained:
            explain(
                batch.names,
                queries,
                features,
                scores,
                self._networks,
                self._usual,
                table,
                explained,
            )
        chosen = decide(scores, queries.rows, queries.row_bounds, features)
        decisions = (part.tolist() for part in chosen)
        for name, slot, confidence, rival in zip(batch.names, *decisions, strict=True):
            if not name.settled:
                name.entity = None if slot < 0 else table.ref(slot)
                name.confidence, name.settled = confidence, rival < _RIVAL_SCORE
                # "French" is MISC although France is a place.
                if slot >= 0 and confidence > _TYPING_CONFIDENCE and name.type != "MISC":
                    name.type = table.stated_types[slot] or name.type


load = DefaultRanker
