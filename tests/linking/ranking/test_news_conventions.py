"""The shipped ranker on the starter KB, with model-written sentences."""

import pytest

from streamlink import Linker
from streamlink.kb.entries import Entry
from streamlink.kb.starter.build import build_from_entries
from tests.support.engine.linking import answers, marked


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[WASHINGTON] (AP) — Farmers expect a dry summer.", ["Washington, D.C."]),
        ("[NEW YORK] — Shares fell.", ["New York City"]),
        ("A storm hit [Paris], [Texas], on Friday.", ["Paris, Texas", "Texas"]),
        ("She flew from [Paris], [Texas], to [Paris].", ["Paris, Texas", "Texas", "Paris"]),
        ("[PARIS], [Texas] — It rained in [Paris].", ["Paris, Texas", "Texas", "Paris, Texas"]),
        ("[Tom Cruise], 28, a delivery driver, admitted the theft.", [None]),
        ("[Taylor Swift], a 52-year-old dental hygienist, complained about the bins.", [None]),
        ("[Taylor Swift], a singer, released an album.", ["Taylor Swift"]),
        ("A marathon through [Madrid] drew a huge crowd.", ["Madrid"]),
        ("Mrs. [Sydney] teaches the piano.", [None]),
        ("Dr. [Houston] treated her.", [None]),
        ("Letters will travel from [Oslo] to [Warsaw] by balloon.", ["Oslo", "Warsaw"]),
        ("No football side from [Germany] has won the cup final.", ["Germany"]),
        (
            "[WASHINGTON] (AP) — A home in [Seattle], [Washington], has closed.",
            ["Washington, D.C.", "Seattle", "Washington (state)"],
        ),
        ("Protests spread to [London], [Paris], and elsewhere.", ["London", "Paris"]),
        ("Judges in [California] and [New York] ruled.", ["California", "New York (state)"]),
        (
            "Offices in [Boston], [New York] and [Chicago] closed.",
            ["Boston", "New York City", "Chicago"],
        ),
        ("Markets in [London], [New York] and [Tokyo] fell.", ["London", "New York City", "Tokyo"]),
        (
            "[Arsenal] travel to [Liverpool] on Sunday in the [Premier League].",
            ["Arsenal F.C.", "Liverpool F.C.", "Premier League"],
        ),
        (
            "[Bayern Munich] sold the forward to [Barcelona] for 45 million euros.",
            ["FC Bayern Munich", "FC Barcelona"],
        ),
        ("Thousands of [Arsenal] fans flew to [Madrid] for the final.", ["Arsenal F.C.", "Madrid"]),
        ("She moved to [Barcelona] from [Liverpool] to teach.", ["Barcelona", "Liverpool"]),
        ("The cricket team flew to [Australia] for a five-match tour.", ["Australia"]),
        ("The move is a signal to [Tehran] that sanctions will stay.", ["Iran"]),
        ("It gave way under pressure from [Beijing].", ["China"]),
        ("He sent a warning to [Washington].", ["United States"]),
        ("It gave way under pressure from [Berlin] residents.", ["Berlin"]),
        ("It drew criticism from [London] mayor Ana Quill.", ["London"]),
        ("Strong demand from [Tokyo] lifted hotel prices.", ["Tokyo"]),
        (
            "The firm has offices in [Washington], [Virginia] and [Maryland].",
            ["Washington, D.C.", "Virginia", "Maryland"],
        ),
        ("[The FBI] said so.", ["Federal Bureau of Investigation"]),
        ("The minister travelled to [Beijing] for talks.", ["Beijing"]),
        ("[Puerto Rico]'s [Senate] passed the bill.", ["Puerto Rico", None]),
        (
            "[Georgia]'s [Supreme Court] ruled in [Atlanta].",
            ["Georgia (U.S. state)", None, "Atlanta"],
        ),
        (
            "[Colorado]'s [Supreme Court] ruled, and the [U.S. Supreme Court] will hear an appeal.",
            ["Colorado", None, "Supreme Court of the United States"],
        ),
        ("[Ohio]'s [Senate] race is the most expensive.", ["Ohio", "United States Senate"]),
        ("By [Tom Cruise]\nThe council closed the library on Friday.", [None]),
        ("The library closed on Friday. (Editing by [Taylor Swift])", [None]),
        ("[Angela Merkel], a former chemist, opened the library.", ["Angela Merkel"]),
        ("Mr. [Putin] said that he would respond.", ["Vladimir Putin"]),
    ],
)
def test_a_name_is_read_as_news_means_it(linker, text, expected):
    article = marked(text) | {"published": "2026-03-02"}
    assert answers(linker.link(article, remember=False)) == expected


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """A KB of bare titles, in which one party is far better known than its namesake."""
    entries = [Entry(title=title, kind="country") for title in ("Peru", "Chile")]
    entries += [
        Entry(title="Farmers Party (Chile)", popularity=300),
        Entry(title="Peru Farmers Party", popularity=5),
        *(Entry(title=title, type="PER") for title in ("Émile Vauréal", "Jürgen Zöllbach")),
        Entry(title="The Clarionet", type="ORG"),
    ]
    folder = tmp_path_factory.mktemp("kb") / "kb"
    build_from_entries(entries, folder, "test")
    with Linker.open(folder) as opened:
        yield opened


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The [Farmers Party] won [Peru]'s election.", ["Peru Farmers Party", "Peru"]),
        ("The [Farmers Party] won [Chile]'s election.", ["Farmers Party (Chile)", "Chile"]),
        (
            "[Peru]'s [Farmers Party] copied [Chile], as [Chile]'s [Farmers Party] said.",
            ["Peru", "Peru Farmers Party", "Chile", "Chile", "Farmers Party (Chile)"],
        ),
        ("[Bolivia]'s [Farmers Party] won.", [None, None]),
        ("[Emile Vaureal] met [Juergen Zoellbach].", ["Émile Vauréal", "Jürgen Zöllbach"]),
        ("She told the [Clarionet] that she would resign.", ["The Clarionet"]),
    ],
)
def test_a_name_is_found_under_its_title(small, text, expected):
    assert answers(small.link(marked(text), remember=False)) == expected
