"""HIT's query expansion, and each part of its score against a plain statement of the formula."""

from collections import Counter
from math import log
from statistics import mean

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from streamlink.kb.records import WikiPassage
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.coreference.grouping import group_by_spelling
from streamlink.linking.coreference.mentions import find_mentions
from streamlink.linking.papers.hit.features import HitFeaturizer
from streamlink.names.load import load_recogniser
from streamlink.training.papers.language_model import count_names
from streamlink.values.article import Article
from tests.support.mercury_wiki import gold_line

SMOOTHING = 5.0
NAMES = ["Venus", "Sun", "Queen", "London", "Freddie Mercury", "World Rock Union"]
TITLES = [*NAMES, "Mercury (planet)"]
PAGES_OF = {
    "Mercury (planet)": ["Mercury (planet)", "Venus", "Sun"],
    "Freddie Mercury": ["Freddie Mercury", "Queen"],
}
words = st.lists(st.sampled_from([*NAMES, "unlisted", "the"]), max_size=40)


def featurize(kb, marked: str, pages: dict[str, list[str]] | None = None):
    """The queries, and the features of the first query's candidates by title."""
    passages = [
        WikiPassage(kb.number_of_title(title), None, " ".join(page), [])
        for title, page in (pages or {}).items()
    ]
    line = gold_line("a", marked)
    spans = [(mention["start"], mention["end"]) for mention in line["mentions"]]
    (found,) = find_mentions([Article(id="a", text=line["text"], spans=spans)], load_recogniser())
    featurizer = HitFeaturizer(kb, count_names(kb, passages), np.array([SMOOTHING]))
    table, queries = featurizer.featurize([group_by_spelling(found)])
    titles = [kb.entity(number).title for number in table.entities[: table.sizes[0]].tolist()]
    return queries, dict(zip(titles, table.features.tolist(), strict=False))


@pytest.mark.parametrize(
    ("marked", "searched", "full_form"),
    [
        ("The World Rock Union ([URW]) met.", "World Rock Union", "World Rock Union"),
        ("The [URW] (World Rock Union) met.", "World Rock Union", "World Rock Union"),
        ("[WRU] said that the World Rock Union met.", "World Rock Union", "World Rock Union"),
        ("The Zentrovia Rock Club ([ZRC]) met.", "Zentrovia Rock Club", "Zentrovia Rock Club"),
        ("[WRU] met the World Rock Union on Monday.", "World Rock Union", "World Rock Union"),
        ("[U.S.] fans saw the [U.S. Open].", "U.S.", None),
        ("[Mercury] sang. [Freddie Mercury] met [Ada Mercury].", "Freddie Mercury", None),
        ("[Mercury] sang. [Ada Mercury] met [Freddie Mercury].", "Mercury", None),
    ],
)
def test_a_full_form_or_a_longer_name_that_wikipedia_has_is_searched(
    kb, marked, searched, full_form
):
    query = featurize(kb, marked)[0][0]
    assert (query.searched, query.full_form) == (searched, full_form)


def test_popularity_is_the_joint_probability_of_name_and_entity(kb):
    features, pairs = featurize(kb, "[Mercury]")[1], kb.info.links + kb.info.names
    assert features["Mercury (planet)"][0] == pytest.approx(log(3 / pairs))  # two links, and bold
    assert features["Freddie Mercury"][0] == pytest.approx(log(1 / pairs))


def test_the_other_aliases_in_the_article_add_their_joint_probabilities(kb):
    pairs = kb.info.links + kb.info.names
    assert featurize(kb, "[Londinium]")[1]["London"][1] == pytest.approx(log(1 / pairs))
    both = featurize(kb, "[Londinium] or [London]")[1]["London"][1]
    assert both == pytest.approx(log((1 + 3) / pairs))  # "London" has two links, and is the title


def test_an_acronym_with_a_full_form_that_wikipedia_lacks_has_no_candidates():
    with KnowledgeBase.open("starter") as starter:
        assert "BBC" in featurize(starter, "The [BBC] met.")[1]
        assert featurize(starter, "The Boston Bowling Club ([BBC]) met.")[1] == {}
        for text in ("The [U.S.] beat Ulf Svensson.", "The [U.S.] held the [U.S. Open]."):
            assert "United States" in featurize(starter, text)[1]


def within_25_words(names: list[str], *, before: bool) -> list[str]:
    """The names whose first word is among the 25 nearest to the query."""
    lengths = np.array([len(name.split()) for name in names], dtype=int)
    distances = lengths[::-1].cumsum()[::-1] if before else lengths.cumsum() - lengths + 1
    return [name for name, distance in zip(names, distances, strict=True) if distance <= 25]


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(st.sampled_from(TITLES), words), words, words)
def test_the_language_model_is_dirichlet_smoothed_over_linking_pages(kb, pages, before, after):
    features = featurize(kb, " ".join([*before, "[Mercury]", *after]), pages)[1]
    everywhere = Counter(name for page in pages.values() for name in page if name in NAMES)
    window = within_25_words(before, before=True) + within_25_words(after, before=False)
    for title, sources in PAGES_OF.items():
        own = Counter(name for page in sources for name in pages.get(page, []) if name in NAMES)
        ratios = []
        for name in filter(everywhere.get, window):
            background = everywhere[name] / everywhere.total()
            smoothed = (own[name] + SMOOTHING * background) / (own.total() + SMOOTHING)
            ratios.append(log(smoothed / background))
        assert features[title][2] == pytest.approx(mean(ratios or [0]), abs=1e-5)
