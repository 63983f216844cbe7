"""The `story` of a record. All texts are model-written."""

import pytest

from streamlink import Linker

QUAKE = [
    "An earthquake struck Valparaiso in Chile on Monday, killing 14 people and cutting power.",
    "Rescuers searched the rubble of Valparaiso after the earthquake in Chile killed 14 people.",
    "Chile sent troops to Valparaiso, where power is still cut after Monday's earthquake.",
]
MERGER = [
    "Zentrovia Labs agreed to buy Orvelle Motors for 40 million dollars in cash.",
    "Shares of Orvelle Motors soared after the takeover offer from Zentrovia Labs.",
]
TABLE = (
    "Shr {0} cts vs {1} cts\nNet {0},100,000 vs {1},400,000\nRevs {0}.5 mln vs {1}.2 mln\n"
    "Avg shrs 9.1 mln vs 9.0 mln\nNOTE: Qtr includes tax credits.\n Reuter"
)


@pytest.fixture
def fresh():
    with Linker.open("starter") as linker:
        yield linker


def stories(linker, *articles):
    return [record["story"] for record in linker.link_many(articles)]


def test_the_articles_of_one_event_share_a_story(fresh):
    a, b, c, d, e = stories(fresh, QUAKE[0], MERGER[0], QUAKE[1], MERGER[1], QUAKE[2])
    assert a == c == e != b == d


def test_the_earnings_tables_of_different_firms_are_different_stories(fresh):
    firms = ["Brillco Corp", "Tamsen Corp", "Quorvex Inc", "Haldane Inc", "Brillco Corp"]
    tables = [
        {"title": f"{firm.upper()} 4TH QTR NET", "text": TABLE.format(20 + number, 31)}
        for number, firm in enumerate(firms)
    ]
    found = stories(fresh, *tables)
    assert len(set(found)) == 4
    assert found[0] == found[-1]


def test_an_article_keeps_its_story_through_any_correction_and_a_withdrawal(fresh):
    quake, _ = stories(fresh, {"id": "a", "text": QUAKE[0]}, MERGER[0])
    corrected = {"id": "a", "revision": 2, "text": MERGER[1]}
    withdrawn = {"id": "a", "revision": 3, "withdrawn": True}
    outdated = {"id": "a", "revision": 1, "text": QUAKE[0]}
    assert stories(fresh, corrected, withdrawn, outdated) == [quake] * 3


def test_a_flash_that_grows_into_a_report_draws_the_later_articles(fresh):
    flash, report = {"id": "a", "text": "More to follow."}, {"id": "a", "text": QUAKE[0]}
    assert len(set(stories(fresh, flash, report, QUAKE[1]))) == 1


def test_a_story_goes_on_only_while_no_gap_is_longer_than_the_window(fresh):
    days = ["2026-03-01", "2026-03-03", "2026-03-05", "2026-03-07", "2026-04-01"]
    articles = [
        {"id": day, "published": day, "text": f"{QUAKE[number % 3]} {'Aftershocks. ' * number}"}
        for number, day in enumerate(days)
    ]
    *running, later = stories(fresh, *articles)
    assert set(running) == {running[0]} != {later}


def test_a_record_without_the_memory_or_a_text_has_a_story_of_its_own(fresh):
    skipped = {"id": "b", "text": "Un séisme a frappé le Chili.", "language": "fr"}
    alone = fresh.link({"id": "a", "text": QUAKE[0]}, remember=False)["story"]
    first, second = stories(fresh, {"id": "a", "text": QUAKE[0]}, skipped)
    assert alone == first != second
