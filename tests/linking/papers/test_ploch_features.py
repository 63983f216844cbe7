"""Each of Ploch's features against a plain statement of its formula."""

from math import sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamlink.linking.papers.candidate_table import CandidateTable
from streamlink.linking.papers.ploch.features import FEATURES, ArticleCandidates, EntityPage
from streamlink.linking.papers.ploch.scorer import nil_features
from streamlink.linking.papers.ploch.search import SearchHit
from streamlink.text.terms import TERM

ENTITIES = 9
numbers = st.integers(0, ENTITIES - 1)
vectors = st.dictionaries(st.integers(1, 6), st.sampled_from([0.25, 0.5, 1.0]), max_size=4)
wikis = st.tuples(
    st.sets(st.tuples(numbers, numbers), max_size=25),
    st.lists(vectors, min_size=ENTITIES, max_size=ENTITIES),
)
hit = st.builds(SearchHit, numbers, st.floats(0.5, 7), st.sampled_from([0, 0.2, 0.7]), st.just(0))
names = st.lists(st.lists(hit, max_size=3, unique_by=lambda h: h.entity), min_size=1, max_size=4)


def incoming(links, entity) -> set[int]:
    return {source for source, target in links if target == entity}


def outgoing(links, entity) -> set[int]:
    return {target for source, target in links if source == entity}


def candidates(hits, wiki, article=None, listed=lambda links: links) -> ArticleCandidates:
    links, terms = wiki

    def page(entity: int) -> EntityPage:
        inward, outward = incoming(links, entity), listed(outgoing(links, entity))
        arrays = (np.array(sorted(s), np.uint32) for s in (inward, outward, inward | outward))
        return EntityPage(*arrays, np.array(list(terms[entity].items()), TERM))

    vector = np.array(list((article or {}).items()), TERM)
    return ArticleCandidates(hits, page, vector["term"], vector["weight"])


def column(found: ArticleCandidates, feature: str):
    return pytest.approx(
        found.features([feature])[:, 0].tolist(), abs=2e-3 * (feature == "CR") + 1e-6
    )


@given(names, wikis)
def test_the_context_features_are_cosines_of_sets_of_pages(hits, wiki):
    links, found = wiki[0], candidates(hits, wiki)
    popular = {max(of_name, key=lambda h: h.popularity).entity for of_name in hits if of_name}
    with_incoming = popular.union(*(incoming(links, entity) for entity in popular))
    with_all = with_incoming.union(*(outgoing(links, entity) for entity in popular))
    pages = [incoming(links, e) | outgoing(links, e) for e in found.entities.tolist()]
    for feature, context in {"EC": popular, "LC-in": with_incoming, "LC-all": with_all}.items():
        cosines = [len(p & context) / sqrt(len(p) * len(context)) if p else 0 for p in pages]
        assert cosines == column(found, feature)


@given(names, wikis, st.booleans())
def test_candidate_rank_solves_the_pagerank_equation(hits, wiki, out_links_capped):
    found = candidates(hits, wiki, listed=lambda links: set() if out_links_capped else links)
    nodes = sorted(set(found.entities.tolist()))
    if size := len(nodes):
        edges = np.array([[(source, target) in wiki[0] for target in nodes] for source in nodes])
        edges[~edges.any(axis=1)] = True  # a page without links leads anywhere
        walk = edges / edges.sum(axis=1, keepdims=True)
        ranks = np.linalg.solve(np.eye(size) - 0.85 * walk.T, np.full(size, 0.15 / size))
        assert [ranks[nodes.index(entity)] for entity in found.entities] == column(found, "CR")


@given(names, wikis, vectors)
def test_bag_of_words_is_the_product_of_the_term_vectors(hits, wiki, article):
    found = candidates(hits, wiki, article)
    pages = [wiki[1][entity] for entity in found.entities]
    products = [sum(weight * article.get(term, 0) for term, weight in p.items()) for p in pages]
    assert products == column(found, "BOW")


def test_the_features_of_the_search_read_no_page():
    def page(_: int) -> EntityPage:
        raise AssertionError("A page was read")

    found = ArticleCandidates([[SearchHit(3, 4.0, 0.25, 0)]], page, np.zeros(0), np.zeros(0))
    assert found.features(["CS", "SFP"]).tolist() == [[4.0, 0.25]]


def test_an_article_without_candidates_has_no_rows():
    assert candidates([[]], (set(), [])).features(list(FEATURES)).shape == (0, 7)


def test_nil_features_sum_up_each_querys_candidates():
    features = np.array([[1, 8], [2, 0], [6, 4], [5, 5]], np.float32)
    table = CandidateTable(np.array([3, 0, 1]), np.arange(4), features)
    assert nil_features(table).tolist() == [
        [6, 8, 3, 4, 1, 0, 3, 4, 5, 8],
        [5, 5, 5, 5, 5, 5, 0, 0, 0, 0],
    ]
