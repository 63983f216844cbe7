"""HIT's candidates (section 2.1) and the three parts of its relatedness score (section 2.2)."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.kb.records import NameSource
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.coreference.mention_groups import GroupedArticle
from streamlink.linking.papers.candidate_table import CandidateTable
from streamlink.linking.papers.hit.language_model import LanguageModel
from streamlink.linking.papers.hit.queries import HitQuery, hit_queries
from streamlink.linking.papers.paper_ranker import CACHE_SIZE

FEATURES = ("popularity", "other_aliases", "language_model")
# Models of release 0.1 have these. Their "aliases" is a share of the entity's uses.
FIRST_FEATURES = ("popularity", "aliases", "language_model")

_UNLINKED_SOURCES = int(
    NameSource.TITLE
    | NameSource.REDIRECT
    | NameSource.INFOBOX
    | NameSource.BOLD
    | NameSource.DISAMBIGUATION
    | NameSource.USER
)
ALIAS_SOURCES = _UNLINKED_SOURCES | int(NameSource.ANCHOR)


class _Entity(NamedTuple):
    uses: int  # its links, and one for its title
    language_model_row: int


class HitFeaturizer:
    """Finds candidates and their features, for ranking and for training alike.

    The columns are logarithms: popularity, aliases, and the language model at each smoothing.
    """

    def __init__(
        self,
        kb: KnowledgeBase,
        language_model: LanguageModel,
        smoothings: NDArray[np.float64],
        features: Sequence[str] = FEATURES,
    ) -> None:
        self._as_first_release = features == FIRST_FEATURES
        self._kb, self._language_model, self._smoothings = kb, language_model, smoothings
        self._all_pairs = kb.info.links + kb.info.names
        self._counts = lru_cache(CACHE_SIZE)(partial(name_entity_counts, kb))
        self._entity = lru_cache(CACHE_SIZE)(self._read_entity)

    def featurize(
        self, articles: Sequence[GroupedArticle]
    ) -> tuple[CandidateTable, list[HitQuery]]:
        """One query for each of the articles' groups."""
        tables, all_queries = [], []
        for article in articles:
            queries = hit_queries(article, self._counts)
            tables.append(self._table(article, queries))
            all_queries += queries
        return CandidateTable.joined(tables), all_queries

    def _table(self, article: GroupedArticle, queries: list[HitQuery]) -> CandidateTable:
        found = [self._counts(query.key) for query in queries]
        numbers = [number for counts in found for number in counts]
        keys = {group.key for group in article.groups} | {query.key for query in queries}
        by_any_name: Counter[int] = Counter()
        for key in keys:
            by_any_name.update(self._counts(key))
        own = np.array([count for counts in found for count in counts.values()])
        in_article = np.array([by_any_name[number] for number in numbers])
        if self._as_first_release:
            aliases = in_article / np.array([self._entity(number).uses for number in numbers])
        else:  # one use is added, so that a candidate without another alias is not ruled out
            aliases = (in_article - own + 1) / self._all_pairs
        context = self._context_scores(article.mentions.whole_text, queries)
        features = np.column_stack([np.log(own / self._all_pairs), np.log(aliases), context])
        sizes = np.array([len(counts) for counts in found], dtype=np.intp)
        return CandidateTable(sizes, np.array(numbers, np.uint32), features.astype(np.float32))

    def _context_scores(self, text: str, queries: list[HitQuery]) -> NDArray[np.float64]:
        scores = [np.zeros((0, len(self._smoothings)))]
        windows = self._language_model.windows(text, [query.span for query in queries])
        for query, window in zip(queries, windows, strict=True):
            if rows := [self._entity(n).language_model_row for n in self._counts(query.key)]:
                scores.append(self._language_model.scores(np.array(rows), window, self._smoothings))
        return np.concatenate(scores)

    def _read_entity(self, number: int) -> _Entity:
        entity = self._kb.entity(number)
        return _Entity(entity.anchors + 1, self._language_model.entity_row(entity.id))


def name_entity_counts(kb: KnowledgeBase, key: str) -> dict[int, int]:
    """How often a name stands for each entity: its links, and once for any other source."""
    return {
        entity: max(anchors + bool(sources & _UNLINKED_SOURCES), 1)
        for entity, anchors, _, sources, _ in kb.candidates(key).tolist()
        if sources & ALIAS_SOURCES
    }
