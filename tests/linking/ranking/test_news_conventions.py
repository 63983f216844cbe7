"""The shipped ranker on the starter KB, with model-written sentences."""

import pytest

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
        ("Mr. [Putin] said that he would respond.", ["Vladimir Putin"]),
    ],
)
def test_a_name_is_read_as_news_means_it(linker, text, expected):
    article = marked(text) | {"published": "2026-03-02"}
    assert answers(linker.link(article, remember=False)) == expected
