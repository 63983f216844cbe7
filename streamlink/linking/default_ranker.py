"""The default ranker: a local score for every candidate, then a second score for the likely
ones that adds their relations to the likely entities of the other names."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from streamlink.kb.store import KnowledgeBase
from streamlink.linking.article_names import SURE_TYPE, ArticleNames, Name
from streamlink.linking.candidate_features import local_features
from streamlink.linking.candidates import FIRST_CANDIDATE, SLOT, CandidateSearch, TaughtNames
from streamlink.linking.entity_table import Entities, EntityTable
from streamlink.linking.explain import explain
from streamlink.linking.name_features import Words
from streamlink.linking.network import Network, logits, softmax
from streamlink.linking.queries import OPEN, Queries, make_queries
from streamlink.linking.ranker import Model
from streamlink.linking.relation_features import relation_features
from streamlink.linking.topics import load_cues
from streamlink.names.load import load_recogniser
from streamlink.text.lexicon import load_lexicon
from streamlink.text.terms import TextTerms

_LIVE_SCORE = 0.004
_RIVAL_SCORE = 0.05  # a name whose runner-up has less is not worth a second pass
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


def add_relations(
    batch: Described, local: Network
) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """Returns local and relation features side by side, and which rows are still in the race."""
    queries = batch.queries
    is_open = (queries.settled == OPEN).repeat(queries.row_bounds[1:] - queries.row_bounds[:-1])
    scores = softmax(logits(local, batch.features, is_open), queries.row_bounds)
    live = _shortlist(scores, queries.row_bounds, queries.settled)
    relations = relation_features(queries, batch.entities, scores, live)
    return np.concatenate((batch.features, relations), axis=1), live & is_open


class DefaultRanker:
    def __init__(self, model: Model, kb: KnowledgeBase) -> None:
        self._local, self._final = networks(model)
        self._usual = model.arrays["usual"]
        self._describer = Describer(kb, model.settings["taught"])

    def rank(self, articles: Sequence[ArticleNames], terms: TextTerms, explained: int) -> None:
        batch = self._describer.describe(articles, terms)
        queries, table = batch.queries, self._describer.entities
        features, live = add_relations(batch, self._local)
        scores = softmax(logits(self._final, features, live), queries.row_bounds)
        if explained:
            explain(
                batch.names, queries, features, scores, self._final, self._usual, table, explained
            )
        decisions = (part.tolist() for part in _decide(scores, queries.rows, queries.row_bounds))
        for name, slot, confidence, rival in zip(batch.names, *decisions, strict=True):
            if not name.settled:
                name.entity = None if slot < 0 else table.ref(slot)
                name.confidence, name.settled = confidence, rival < _RIVAL_SCORE
                # "French" is MISC although France is a place.
                if slot >= 0 and confidence > SURE_TYPE and name.type != "MISC":
                    name.type = table.stated_types[slot] or name.type


def networks(model: Model) -> tuple[Network, Network]:
    local, final = (
        Network(*(model.arrays[f"{stage}_{layer}"] for layer in Network._fields))
        for stage in ("local", "final")
    )
    return local, final


load = DefaultRanker


@njit(cache=True, nogil=True)
def _shortlist(
    scores: NDArray[np.float32], bounds: NDArray[np.int64], settled: NDArray[np.float32]
) -> NDArray[np.bool_]:
    """Marks the rows worth a second score, and gives each settled entity its weight."""
    live = np.zeros(len(scores), np.bool_)
    for name in range(len(settled)):
        for row in range(bounds[name], bounds[name + 1]):
            if settled[name] != OPEN:
                scores[row] = settled[name]
            live[row] = row < bounds[name] + FIRST_CANDIDATE or scores[row] > _LIVE_SCORE
    return live


@njit(cache=True, nogil=True)
def _decide(
    scores: NDArray[np.float32], rows: NDArray[np.int32], bounds: NDArray[np.int64]
) -> tuple:
    """Each name's likeliest slot, or -1 for NIL, its probability, and the runner-up's."""
    rivals = np.zeros(len(bounds) - 1, np.float32)
    slots, confidences = np.zeros(len(bounds) - 1, np.int64), np.zeros(len(bounds) - 1)
    for name in range(len(slots)):
        best = bounds[name]
        # Where the entity is most likely one that was not found, NIL beats a wild guess.
        needed = max(scores[best], scores[best + 1] / 4)
        for row in range(bounds[name] + FIRST_CANDIDATE, bounds[name + 1]):
            if scores[row] > needed:
                best, needed = row, scores[row]
        slots[name], confidences[name] = rows[best, SLOT], np.floor(scores[best] * 1e3 + 0.5) / 1e3
        for row in range(bounds[name], bounds[name + 1]):
            if row != best and row != bounds[name] + 1:
                rivals[name] = max(rivals[name], scores[row])
    return slots, confidences, rivals
