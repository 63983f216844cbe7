"""The names that the tagger gives with the starter KB. The sentences are model-written."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamlink.kb.entries import Entry
from streamlink.kb.starter.build import build_from_entries
from streamlink.kb.store import KnowledgeBase
from streamlink.names.load import load_recogniser
from tests.support.engine.names import names_in, typed_names

CASES = {
    # Joined names.
    "U.S.-Japan talks and Iran-Iraq trade resumed.": "U.S.|Japan|Iran|Iraq",
    "The Russia-Ukraine war hurt EU-UK ties.": "Russia|Ukraine|EU|UK",
    "Greek-Turkish relations are cool.": "Greek|Turkish",
    "Rolls-Royce opened a plant in Guinea-Bissau.": "Rolls-Royce|Guinea-Bissau",
    "An Italian-American chef backed the Franco-German plan.": "Italian-American|Franco-German",
    "The Ohio Democrat met House Republicans.": "Ohio|Democrat|House|Republicans",
    # Party tags and titles.
    "Rep. Ana Quill, D-Fla., met Oregon Sen. Tom Varley.": "Ana Quill|Oregon|Tom Varley",
    "Sens. Jo Reed (R-TX) and Al Dunn, I-Maine, agreed.": "Jo Reed|Al Dunn",
    "Ana Quill, D-San Francisco, voted no.": "Ana Quill",
    "It was decided by Justice Ana Quill and Madam Efua Mensah.": "Ana Quill|Efua Mensah",
    "The Justice Department sued, and Amartya Sen spoke. Sen said no.": (
        "Justice Department|Amartya Sen|Sen"
    ),
    "The Minister of Finance met the Prime Minister of Kosovo.": "Kosovo",
    "Peru Commerce Minister Ana Quill spoke.": "Peru|Ana Quill",
    # Tables, amounts and datelines.
    "2. Gianni Varley (Italy) Tom Quill": "Gianni Varley|Italy|Tom Quill",
    "ZENTRO CORP 2ND QTR NET\nShr 9 cts vs 7 cts\nAvg shrs 2,100,000 vs 2,000,000\n REUTER": (
        "ZENTRO CORP"
    ),
    "Qtly div 10 cts vs 10 cts prior\nPay April 15\nRecord March 31": "",
    "It cost RM 17 million (US $4 million), the US said.": "US",
    "Zentro was cut to Baa-2 from A-1 under Section 17.": "Zentro",
    "TUPELO, Miss. (AP) — A bridge closed.": "TUPELO|Miss.|AP",
    "MACON, Ga. (AP) — A bridge closed.": "MACON|Ga.|AP",
    "She spoke of the role of Innovation in Peru.": "Peru",
    # Brands, and the rest of a name.
    "Facebook ads were paid for from a Twitter account on Monday.": "Facebook|Twitter",
    "It is a drug for hospitalized COVID-19 patients.": "COVID-19",
    "They met Ellis Varley III and Sam F. Quill, Jr., there.": "Ellis Varley III|Sam F. Quill, Jr.",
    "He met Saad bin Rashid bin Nasser Al-Hinai.": "Saad bin Rashid bin Nasser Al-Hinai",
    'The boxer Hector "Macho" Varela won.': 'Hector "Macho" Varela',
    "Ships left the Port of Acajutla for the U. S. on Monday.": "Port of Acajutla|U. S.",
    "Shares of Zentro Energy corp fell.": "Zentro Energy corp",
    "She told The Guardian about The WHO.": "The Guardian|WHO",
    "The Church of Norway said no. Critics say the Church is slow.": "Church of Norway|Church",
    "The Church of Norway said no, as did the Church of Sweden.": (
        "Church of Norway|Church of Sweden"
    ),
    "She runs the Ana Quill Foundation for the Performing Arts.": (
        "Ana Quill Foundation for the Performing Arts"
    ),
    "She left the Quill Foundation for Google last year.": "Quill Foundation|Google",
    "Hello. I'm Ana Quill, and I teach.": "Ana Quill",
    "_Angela Merkel_ read _Le Monde_ in **Berlin**.": "Angela Merkel|Le Monde|Berlin",
}
PIECES = sorted({word for text in CASES for word in text.split(" ")})
TEXTS = st.lists(st.sampled_from(PIECES), max_size=30).map(" ".join)


@pytest.fixture(scope="module")
def mender():
    with KnowledgeBase.open("starter") as kb:
        yield load_recogniser(kb=kb)


@pytest.mark.parametrize("text", CASES)
def test_follows_the_conventions_of_news(mender, text):
    assert "|".join(names_in(mender, text)) == CASES[text]


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("Nokia Cuts Jobs As Network Sales Slow", ["Nokia"]),
        ("Apple Recalls Chargers Over Fire Risk", ["Apple"]),
        ("White House Says Trump Will Visit Japan", ["White House", "Trump", "Japan"]),
    ],
)
def test_reads_a_title_case_headline_with_no_body(mender, title, names):
    assert [name for name, _ in typed_names(mender.find([title], [""]), 0, title)] == names


def test_the_parts_of_a_name_get_their_own_types(mender):
    text = "TUPELO, Miss. (AP) - The Putin-Macron call was short."
    assert typed_names(mender.find([""], [text]), 1, text) == [
        *[("TUPELO", "LOC"), ("Miss.", "LOC"), ("AP", "ORG")],
        *[("Putin", "PER"), ("Macron", "PER")],
    ]


def test_the_kb_decides_whether_a_joined_name_is_one(tmp_path):
    parts = [Entry(title=title, popularity=900) for title in ("Peru", "Chile")]
    found = []
    for name, whole in ("apart", []), ("whole", [Entry(title="Peru-Chile", popularity=90)]):
        build_from_entries(parts + whole, tmp_path / name, name)
        with KnowledgeBase.open(tmp_path / name) as kb:
            found.append(names_in(load_recogniser(kb=kb), "The Peru-Chile talks ended."))
    assert found == [["Peru", "Chile"], ["Peru-Chile"]]


def test_a_year_is_part_of_an_edition_that_the_kb_has(tmp_path):
    build_from_entries([Entry(title="2014 World Cup")], tmp_path / "kb", "test")
    with KnowledgeBase.open(tmp_path / "kb") as kb:
        text = "She saw the 2014 World Cup and the 2018 World Cup."
        assert names_in(load_recogniser(kb=kb), text) == ["2014 World Cup", "World Cup"]


def test_given_spans_are_not_mended(mender):
    spans = mender.classify(["U.S.-China talks, D-Calif."], [[(0, 10), (18, 25)]])
    assert (spans.starts.tolist(), spans.ends.tolist()) == ([0, 18], [10, 25])


@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=4))
def test_each_article_has_sound_spans_whatever_its_batch(mender, articles):
    together = mender.find(*zip(*articles, strict=True))
    for i, article in enumerate(articles):
        alone = mender.find(*zip(article))
        rows = slice(together.bounds[2 * i], together.bounds[2 * i + 2])
        assert [c[rows].tobytes() for c in together[1:]] == [c.tobytes() for c in alone[1:]]
        for field, text in enumerate(article):
            rows = slice(*alone.bounds[field : field + 2])
            edges = np.stack([alone.starts[rows], alone.ends[rows]], axis=1).ravel().tolist()
            assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
            assert all(name and name == name.strip() for name, _ in typed_names(alone, field, text))
