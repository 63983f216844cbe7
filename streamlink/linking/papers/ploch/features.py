"""Ploch's disambiguation features (section 3.3), for all names of one article."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.kb.records import Entity
from streamlink.linking.papers.ploch.search import SearchHit
from streamlink.text.terms import unpack_terms

Numbers = NDArray[np.uint32]
Column = NDArray[np.float64]

DAMPING = 0.85
PAGERANK_STEPS = 40


class EntityPage(NamedTuple):
    """What the features read of an entity. The link arrays are ascending."""

    in_links: Numbers
    out_links: Numbers
    all_links: Numbers
    terms: NDArray[np.void]

    @classmethod
    def of(cls, entity: Entity) -> "EntityPage":
        links = np.frombuffer(entity.in_links, "<u4"), np.frombuffer(entity.out_links, "<u4")
        return cls(*links, np.union1d(*links), unpack_terms(entity.terms))


class ArticleCandidates:
    """The hits of an article's distinct names. Each feature gives one value for each, in order."""

    def __init__(
        self,
        hits: Sequence[list[SearchHit]],
        page: Callable[[int], EntityPage],
        terms: Numbers,
        weights: NDArray[np.float32],
    ) -> None:
        """`terms` and `weights` are the article's tf-idf vector."""
        self._hits, self._page, self._terms, self._weights = hits, page, terms, weights
        self._rows = [hit for of_name in hits for hit in of_name]
        self.entities = np.array([hit.entity for hit in self._rows], dtype=np.uint32)
        self._nodes, self._node_of_row = np.unique(self.entities, return_inverse=True)

    def features(self, names: Sequence[str]) -> NDArray[np.float32]:
        """(hits, names). Only these features are computed."""
        if not self._rows:
            return np.zeros((0, len(names)), np.float32)
        return np.column_stack([FEATURES[name](self) for name in names]).astype(np.float32)

    def surface_form_popularity(self) -> Column:
        return np.array([hit.popularity for hit in self._rows])

    def selection_score(self) -> Column:
        return np.array([hit.selection_score for hit in self._rows])

    def bag_of_words(self) -> Column:
        """The cosine of the tf-idf vectors, both of which have length 1."""
        order = np.argsort(self._terms)
        terms, owners = _joined([page.terms for page in self._pages])
        found, places = _find(terms["term"], self._terms[order])
        products = terms["weight"][found] * self._weights[order][places]
        return self._by_row(owners[found], products)

    def entity_context(self) -> Column:
        return self._link_cosine(self._context)

    def link_context_in(self) -> Column:
        return self._link_cosine(self._widened([page.in_links for page in self._context_pages]))

    def link_context_all(self) -> Column:
        return self._link_cosine(self._widened([page.all_links for page in self._context_pages]))

    def candidate_rank(self) -> Column:
        """PageRank among all candidates. An edge may be on the capped list of either end."""
        size = len(self._nodes)
        sources, targets = self._edges([page.out_links for page in self._pages])
        cited, citing = self._edges([page.in_links for page in self._pages])
        edges = np.union1d(sources * size + targets, citing * size + cited)
        return pagerank(size, *np.divmod(edges, size))[self._node_of_row]

    @cached_property
    def _pages(self) -> list[EntityPage]:
        return [self._page(number) for number in self._nodes.tolist()]

    @cached_property
    def _context(self) -> Numbers:
        """The most popular entity of each name; among equals, the search's first."""
        popular = [max(hits, key=lambda hit: hit.popularity).entity for hits in self._hits if hits]
        return np.unique(np.array(popular, dtype=np.uint32))

    @cached_property
    def _context_pages(self) -> list[EntityPage]:
        return [self._page(number) for number in self._context.tolist()]

    @cached_property
    def _all_links(self) -> tuple[Numbers, NDArray[np.intp]]:
        return _joined([page.all_links for page in self._pages])

    def _widened(self, links: list[Numbers]) -> Numbers:
        return np.unique(np.concatenate([self._context, *links]))

    def _link_cosine(self, context: Numbers) -> Column:
        """The cosine of two sets as vectors of ones: `context`, and each candidate's links."""
        links, owners = self._all_links
        shared = self._by_row(owners[_find(links, context)[0]])
        return shared / np.sqrt(np.maximum(self._by_row(owners), 1) * len(context))

    def _edges(self, links: list[Numbers]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """For links that stay among the candidates: the node that lists each, and its other end."""
        ends, owners = _joined(links)
        found, places = _find(ends, self._nodes)
        return owners[found], places

    def _by_row(self, nodes: NDArray[np.intp], weights: Column | None = None) -> Column:
        return np.bincount(nodes, weights, len(self._nodes))[self._node_of_row].astype(float)


# In the order in which the paper's Figure 3 adds them.
FEATURES: dict[str, Callable[[ArticleCandidates], Column]] = {
    "BOW": ArticleCandidates.bag_of_words,
    "SFP": ArticleCandidates.surface_form_popularity,
    "CS": ArticleCandidates.selection_score,
    "EC": ArticleCandidates.entity_context,
    "LC-in": ArticleCandidates.link_context_in,
    "LC-all": ArticleCandidates.link_context_all,
    "CR": ArticleCandidates.candidate_rank,
}


def pagerank(size: int, sources: NDArray[np.intp], targets: NDArray[np.intp]) -> Column:
    """(size,) ranks that sum to 1, with uniform priors on nodes and on the (edges,) given."""
    shares = DAMPING / np.bincount(sources, minlength=size)[sources]
    ranks = np.full(size, 1 / size)
    for _ in range(PAGERANK_STEPS):
        passed = np.bincount(targets, ranks[sources] * shares, size)
        ranks = passed + (1 - passed.sum()) / size
    return ranks


def _joined(arrays: list[NDArray]) -> tuple[NDArray, NDArray[np.intp]]:
    """The arrays end to end, and which of them each element came from."""
    owners = np.repeat(np.arange(len(arrays)), [len(array) for array in arrays])
    return np.frombuffer(b"".join(map(np.ndarray.tobytes, arrays)), arrays[0].dtype), owners


def _find(values: Numbers, ascending: Numbers) -> tuple[NDArray[np.bool_], NDArray[np.intp]]:
    """Which values are in `ascending`, and where those are."""
    places = np.searchsorted(ascending, values)
    found = np.append(ascending, -1)[places] == values
    return found, places[found]
