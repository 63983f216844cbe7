"""What the ranker reads from the words beside a name, and from an entity's life."""

import pytest

from streamlink.articles.parse import to_article
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.candidates.rows import FIRST_CANDIDATE
from streamlink.linking.coreference.grouping import group_by_referent
from streamlink.linking.coreference.mentions import find_mentions
from streamlink.linking.features.table import FEATURES
from streamlink.linking.ranking.default_ranker import Featurizer
from streamlink.names.load import load_recogniser
from streamlink.text.terms import TextTerms
from tests.support.engine.linking import marked
from tests.support.kb import make_kb

SINGER = {"title": "Ada Quill", "aliases": ["Quill"], "description": "Opera singer"}
ENTITIES = [
    SINGER | {"kind": "artist", "gender": "female", "birth_year": 1960, "death_year": 2020},
    {"title": "Avon Rovers F.C.", "aliases": ["Avon"], "description": "Football club"},
]


@pytest.fixture(scope="module")
def features_of(tmp_path_factory):
    """The features of the first candidate of the first name."""
    with KnowledgeBase.open(make_kb(tmp_path_factory.mktemp("kb") / "kb", ENTITIES)) as kb:
        featurizer = Featurizer(kb, {})

        def read(text, published="2010-05-01"):
            article = to_article(marked(text) | {"published": published})
            (found,) = find_mentions([article], load_recogniser())
            batch = featurizer.featurize([group_by_referent(found)], TextTerms([found.whole_text]))
            return dict(zip(FEATURES, batch.features[FIRST_CANDIDATE], strict=True))

        yield read


@pytest.mark.parametrize(
    "form",
    ["[Ada Quill], {}, sang.", "[Ada Quill], aged {}, sang.", "So {}-year-old [Ada Quill] sang."],
)
def test_an_age_is_held_against_the_year_of_birth(features_of, form):
    for age, expected in [(50, (1, 0)), (49, (1, 0)), (19, (0, 1))]:
        found = features_of(form.format(age))
        assert (found["age_agrees"], found["age_conflicts"]) == expected


def test_a_sum_is_no_age(features_of):
    assert not features_of("It paid [Ada Quill], 12,000 pounds in all.")["age_conflicts"]


def test_an_obituary_gives_the_age_at_death(features_of):
    found = features_of("[Ada Quill], 60, is remembered.", "2026-01-01")
    assert (found["age_agrees"], found["dead"]) == (1, 1)
    assert features_of("[Ada Quill] sang.", "1965-01-01")["too_young"]


def test_a_description_is_held_against_the_entitys_text(features_of):
    singer, plumber = (features_of(f"[Ada Quill], a {job}, won.") for job in ("singer", "plumber"))
    assert singer["introduced"] == plumber["introduced"] == 1
    assert singer["label_in_text"] > plumber["label_in_text"] == 0
    assert singer["private_label"] < 0 < plumber["private_label"]
    assert features_of("A neighbour, [Ada Quill], 19, said so.")["introduced"]


def test_a_title_is_held_against_the_gender(features_of):
    assert [features_of(f"{t} [Quill] sang.")["other_gender"] for t in ("Mr.", "Ms.")] == [1, 0]


def test_a_team_is_held_against_the_articles_sport(features_of):
    soccer, cricket = (features_of(f"[Avon] won at {sport}.") for sport in ("soccer", "cricket"))
    assert (soccer["known_team"], soccer["beside_contest"]) == (1, 1)
    assert (soccer["same_sport"], cricket["same_sport"], cricket["other_sport"]) == (1, 0, 1)
