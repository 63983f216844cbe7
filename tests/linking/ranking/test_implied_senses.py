"""Senses that the words around a name imply, on a model-written KB with model-written sentences."""

import pytest

from streamlink import Linker
from streamlink.articles.parse import to_article
from streamlink.kb.entries import Entry
from streamlink.kb.starter.build import build_from_entries
from streamlink.linking.coreference.grouping import group_by_referent
from streamlink.linking.coreference.mentions import find_mentions
from streamlink.names.load import load_recogniser
from tests.support.engine.linking import answers, marked


def place(title, kind, popularity=20, **more):
    return Entry(title=title, kind=kind, type="LOC", popularity=popularity, **more)


def body(title, popularity=20, **more):
    return Entry(title=title, type="ORG", popularity=popularity, **more)


ENTRIES = [
    *(place(name, "city", 300) for name in ("Varlena", "Quillon")),
    *(place(f"{name} Province", "region") for name in ("Varlena", "Quillon")),
    *(place(name, "region", 300) for name in ("Ostrel", "Marnia")),
    *(Entry(title=f"{name} River", type="LOC") for name in ("Ostrel", "Marnia")),
    place("Nepal", "country", 300),
    place("Peru", "country", 300),
    place("Los Angeles", "city", 300),
    place("Louisiana", "region", 300, aliases=["LA"]),
    place("Monaco", "country", 300),
    body("AS Monaco FC", aliases=["Monaco"]),
    body("Agence France-Presse", 5, kind="media outlet"),
    body("Armed Forces of the Philippines", 300, aliases=["AFP"]),
    body("The Beacon", 30),
    Entry(title="Beacon", popularity=900),
    body("Zentro Corporation"),
    body("Zentro Company"),
    body("Drug Safety Board", country="Peru"),
    body("Assembly Party (Peru)", 300),
    body("Supreme Court of Nepal", 3),
    body("Bank of Nepal"),
    body("Nepal Fisheries Research Institute"),
    body("BBC", 300, kind="media outlet"),
    Entry(title="Ada N. Okaforu", type="PER", popularity=200),
    Entry(title="John Quincy Baker", type="PER", popularity=200),
]


@pytest.fixture(scope="module")
def linker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kb") / "kb"
    build_from_entries(ENTRIES, folder, "test")
    with Linker.open(folder) as opened:
        yield opened


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # A noun that the items of a list share.
        (
            "Floods hit [Varlena] and [Quillon] provinces.",
            ["Varlena Province", "Quillon Province"],
        ),
        (
            "Floods hit the provinces of [Varlena] and [Quillon]. A dam burst in [Varlena].",
            ["Varlena Province", "Quillon Province", "Varlena"],
        ),
        ("Floods hit [Varlena] and [Quillon] on Monday.", ["Varlena", "Quillon"]),
        ("The [Ostrel] and [Marnia] rivers flooded.", ["Ostrel River", "Marnia River"]),
        ("Talks between [Varlena] and [Peruvian] provinces failed.", ["Varlena", "Peru"]),
        ("Talks between [Varlena] and [Peru]-held provinces failed.", ["Varlena", "Peru"]),
        ("Power was cut in [Varlena] and [Peru]'s provinces.", ["Varlena", "Peru"]),
        # A club.
        ("The hunger striker was transferred to [Monaco].", ["Monaco"]),
        ("The striker was loaned to [Monaco] in June.", ["AS Monaco FC"]),
        ("The painting was loaned to [Monaco] in June.", ["Monaco"]),
        # A city's initials.
        ("She grew up in [L.A.] and left.", ["Los Angeles"]),
        ("She grew up in [Ruston], [LA], and left.", [None, "Louisiana"]),
        # The source of a report.
        ("A ferry sank, and six people died. ([AFP])", ["Agence France-Presse"]),
        ("An officer told [AFP] that troops had withdrawn.", ["Agence France-Presse"]),
        ("Troops of the [AFP] have withdrawn.", ["Armed Forces of the Philippines"]),
        ("The military ([AFP]) has withdrawn.", ["Armed Forces of the Philippines"]),
        ("The PNP/[AFP] task force has withdrawn.", ["Armed Forces of the Philippines"]),
        ("A ferry sank. Ana Quill/[AFP]", ["Agence France-Presse"]),
        ("She told [The Beacon] that she would resign.", ["The Beacon"]),
        (
            "It was found by the [Nepal Fisheries Research Institute]. ([BBC])",
            ["Nepal Fisheries Research Institute", "BBC"],
        ),
        # Other forms of a name.
        ("[Zentro Corp] said that profits rose.", ["Zentro Corporation"]),
        ("The [Peruvian Drug Safety Board] approved it.", ["Drug Safety Board"]),
        ("The [Nepalese Drug Safety Board] approved it.", [None]),
        ("The [Assembly] met on Monday.", [None]),
        (
            "The [Bank of Nepal] lost its case in the [Supreme Court].",
            ["Bank of Nepal", "Supreme Court of Nepal"],
        ),
        ("Voters in [Nepal] chose [Ada Okaforu] as their president.", ["Nepal", "Ada N. Okaforu"]),
        ("Voters in [Nepal] chose [John Baker] as their president.", ["Nepal", None]),
    ],
)
def test_a_name_has_the_sense_that_its_sentence_implies(linker, text, expected):
    assert answers(linker.link(marked(text), remember=False)) == expected


def test_a_headline_implies_senses_too(linker):
    article = {"title": "Floods hit Varlena and Quillon provinces", "text": "Dams have burst."}
    assert answers(linker.link(article, remember=False)) == ["Varlena Province", "Quillon Province"]


def groups_of(text):
    [mentions] = find_mentions([to_article(marked(text))], load_recogniser())
    return group_by_referent(mentions).groups


@pytest.mark.parametrize(
    ("name", "homes"), [("Bank of Nepal", ("nepal",)), ("University of Ohio", ())]
)
def test_only_a_country_in_another_name_is_the_home_of_an_institution(name, homes):
    assert groups_of(f"The [Senate] questioned the head of the [{name}].")[0].homes == homes


def test_a_surname_before_a_short_state_is_a_town():
    [town, _] = groups_of("[Wayne], [N.J.] police said so.")
    [person, _] = groups_of("[Tom Wayne], [N.J.] police chief, said so.")
    assert (town.region, person.region) == ("nj", "")
