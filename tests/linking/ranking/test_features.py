"""The compiled features, against plain statements of their formulas."""

import math
from pathlib import Path

import numpy as np
import pytest

from streamlink.articles.parse import to_article
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.candidates.rows import SLOT
from streamlink.linking.coreference.grouping import group_by_referent
from streamlink.linking.coreference.mentions import find_mentions
from streamlink.linking.features.relations import fill_relations
from streamlink.linking.features.table import FEATURES, TABLE, as_markdown
from streamlink.linking.ranking.default_ranker import Featurizer
from streamlink.names.load import load_recogniser
from streamlink.text.stems import split_stems
from streamlink.text.terms import TextTerms, unpack_terms
from tests.support.engine.linking import marked
from tests.support.kb import make_kb

ENTITIES = [
    {"title": "Avon (river)", "description": "Salmon river", "related": ["Bath", "Wessex"]},
    {"title": "Avon (company)", "description": "Cosmetics maker", "related": ["Lipstick"]},
    {"title": "Bath", "related": ["Wessex", "Lipstick"]},
    {"title": "Wessex"},
    {"title": "Lipstick"},
]
TEXT = "Salmon swam up the [Avon] river in [Bath]"
SCORES = {"Avon (river)": 0.6, "Avon (company)": 0.3, "Bath": 0.9}


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    with KnowledgeBase.open(make_kb(tmp_path_factory.mktemp("kb") / "kb", ENTITIES)) as opened:
        yield opened


@pytest.fixture(scope="module")
def features(kb):
    """Title -> feature -> value, with SCORES as the local scores."""
    (found,) = find_mentions([to_article(marked(TEXT))], load_recogniser())
    featurizer = Featurizer(kb, {})
    batch = featurizer.featurize([group_by_referent(found)], TextTerms([found.whole_text]))
    slots = batch.arrays.rows[:, SLOT]
    titles = [featurizer.entities.ref(slot)["title"] if slot >= 0 else None for slot in slots]
    scores = np.array([SCORES.get(title, 0.05) for title in titles], np.float32)
    fill_relations(batch.features, batch.arrays, batch.entities, scores, scores > 0)
    rows = batch.features.tolist()
    return {t: dict(zip(FEATURES, row, strict=True)) for t, row in zip(titles, rows, strict=True)}


def entity(kb, title):
    return kb.entity(kb.number_of_title(title))


@pytest.mark.parametrize("title", ["Avon (river)", "Avon (company)"])
def test_text_similarity_is_a_cosine_without_the_names_own_words(kb, features, title):
    article = dict(unpack_terms(TextTerms([marked(TEXT)["text"]]).packed(99)[0]).tolist())
    del article[int(split_stems(["Avon"]).hashes[0])]
    terms = unpack_terms(entity(kb, title).terms).tolist()
    cosine = sum(weight * article.get(term, 0) for term, weight in terms)
    assert features[title]["text_similarity"] == pytest.approx(math.sqrt(cosine), abs=1e-5)


def test_title_words_and_grammar(features):
    river, company, bath = (features[title] for title in SCORES)
    assert (river["title_nearby"], company["title_nearby"]) == (1, 0)
    assert (river["is_base_title"], river["is_title"], bath["is_title"]) == (1, 0, 1)
    assert (river["after_article"], river["before_noun"], river["ends_phrase"]) == (1, 1, 0)
    assert (bath["after_place_preposition"], bath["ends_phrase"]) == (1, 1)


def test_link_support_sums_the_scores_of_other_names_linked_candidates(features):
    assert features["Avon (river)"]["linked_entities"] == pytest.approx(math.log1p(0.9))
    assert features["Bath"]["linked_entities"] == pytest.approx(math.log1p(0.6))
    assert features["Avon (company)"]["linked_entities"] == 0


def test_shared_in_links_is_a_score_weighted_cosine(kb, features):
    links = {t: set(np.frombuffer(entity(kb, t).in_links, "<u4")) for t in SCORES}
    rivals = ["Avon (river)", "Avon (company)"]
    cosine = sum(
        SCORES[t] * len(links[t] & links["Bath"]) / math.sqrt(len(links[t]) + 1) for t in rivals
    ) / math.sqrt(len(links["Bath"]) + 1)
    assert cosine > 0
    expected = math.sqrt(cosine / math.sqrt(0.9 + 1))
    assert features["Bath"]["shared_in_links"] == pytest.approx(expected, abs=1e-4)


def test_page_rank_is_a_walk_with_restarts_at_the_priors(features):
    restart = 0.3 * np.array(list(SCORES.values()))
    steps = np.array([[0, 0, 1], [0, 0, 0], [1, 0, 0]])
    ranks = restart
    for _ in range(3):
        ranks = restart + 0.7 * steps @ ranks
    share = ranks[0] / (ranks[0] + ranks[1])
    assert features["Avon (river)"]["page_rank"] == pytest.approx(share, abs=1e-4)


def test_no_two_groups_have_the_same_feature():
    assert len(set(FEATURES)) == sum(map(len, TABLE.values()))


def test_the_reference_page_is_current():
    page = Path(__file__).parents[3] / "docs/reference/features.md"
    remedy = "python -m streamlink.linking.features.table > docs/reference/features.md"
    assert page.read_text(encoding="utf-8") == as_markdown(), f"Run: {remedy}"
