"""Listed names are found where the tagger sees none, and a ticker is evidence but no name."""

import pytest

from streamlink import Linker
from tests.kb.test_commands import Kb
from tests.support.kb import make_kb

ENTITIES = [
    {"title": "Orvane", "type": "LOC", "description": "City", "popularity": 9000},
    {"title": "Orvane Mills", "aliases": ["Orvane"], "type": "ORG", "ticker": "OM"},
    {"title": "Orvane Air", "aliases": ["Orvane", "OAIR"], "type": "ORG", "popularity": 900},
    {"title": "Germany", "type": "LOC"},
]
LISTED = [
    *("friday.com", "quolix AG", "Vantorel", "Gap", "March"),
    *("innocent drinks", "Bath and Candle Works Inc.", "zorbix"),
]


@pytest.fixture(scope="module")
def mentions(tmp_path_factory):
    kb = Kb(tmp_path_factory.mktemp("listed"))
    make_kb(kb.folder, ENTITIES)
    kb.add(*({"title": title, "type": "ORG"} for title in LISTED))
    kb.run("block", "zorbix")
    with Linker.open(kb.folder, context=False) as linker:
        yield lambda article: [
            (mention["text"], mention["entity"] and mention["entity"]["title"])
            for mention in linker.link(article)["mentions"]
        ]


@pytest.mark.parametrize(
    ("text", "name", "title"),
    [
        ("Shares of friday.com rose.", "friday.com", "friday.com"),
        ("Friday.com said that sales rose.", "Friday.com", "friday.com"),
        ("The sales of quolix's shoes rose.", "quolix", "quolix AG"),
        ("He works at vantorel.", "vantorel", "Vantorel"),
        ("Gap said that sales rose.", "Gap", "Gap"),
        ("It bought innocent drinks last year.", "innocent drinks", "innocent drinks"),
        ("Sales at Bath and Candle Works rose.", "Bath and Candle Works", LISTED[-2]),
    ],
)
def test_a_listed_name_is_found(mentions, text, name, title):
    assert mentions(text) == [(name, title)]
    assert mentions({"title": text, "text": f"🙂 {text}"}) == [(name, title)] * 2


@pytest.mark.parametrize(
    "text",
    [
        "The gap widened in March.",
        "It came on friday. com is short for commercial.",
        "Write to ada@friday.com or see https://quolix.example/shop.",
        "He was innocent\ndrinks were served.",
        "The zorbix sales rose.",
    ],
)
def test_ordinary_words_addresses_and_blocked_names_are_not(mentions, text):
    assert mentions(text) == []


@pytest.mark.parametrize(
    "ticker",
    [
        *(" <OM>", " <OM.N>", " (OM.N)", " OM.N", " OMn.DE"),
        *(" (NYSE: OM)", "'s (Nasdaq:OM; TSX: ORV)", " OM, +1.01%"),
    ],
)
def test_a_ticker_picks_its_company_and_is_no_name(mentions, ticker):
    text = f"Shares of Orvane{ticker} fell. Orvane said nothing."
    assert mentions(text) == [("Orvane", "Orvane Mills")] * 2


def test_a_symbol_may_be_any_name_of_the_company_and_an_unknown_one_rules_out_the_city(mentions):
    assert mentions("Orvane <OAIR.L> fell.") == [("Orvane", "Orvane Air")]
    [(name, title)] = mentions("He lives off Orvane (NYSE: QQ).")
    assert name == "Orvane" and title != "Orvane"


@pytest.mark.parametrize(
    "text",
    [
        *("He went to Germany <BR> today.", "Germany's DAX, +0.52% rose.", "In Germany (U.S)."),
        *("In Germany U.S troops left.", "In Germany NATO.So what?"),
    ],
)
def test_what_only_looks_like_a_ticker(mentions, text):
    assert mentions(text)[0] == ("Germany", "Germany")
