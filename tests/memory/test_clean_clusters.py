"""Boilerplate, generic words and namesakes, from the articles' text to the clusters' records."""

import pytest

from streamlink import Linker

STORIES = (
    "Dockers at the container port began a strike over wages on Monday, and ships are waiting.",
    "The soprano opened the opera season with a premiere, which most critics praised warmly.",
    "Heavy rain flooded farms along the river, and the harvest of wheat and barley is lost.",
    "A vaccine against malaria passed its last trial in children, the doctors reported.",
)
FOOTER = "\nSign up for the newsletter of Quenby Media Group, sent every morning."


@pytest.fixture
def linker():
    with Linker.open("starter") as opened:
        yield opened


def link(linker, texts, first=0):
    dated = {"published": "2026-03-02"}
    return linker.link_many([{"id": str(n), "text": t} | dated for n, t in enumerate(texts, first)])


def counts(linker):
    return {each["name"]: each["articles"] for each in linker.memory.clusters()}


def cluster_of(record, words):
    [cluster] = {m["nil"]["cluster"] for m in record["mentions"] if m["text"] == words}
    return cluster


def test_a_footer_loses_its_cluster_but_a_story_about_the_same_name_counts(linker):
    link(linker, [story + FOOTER for story in STORIES[:2]])
    assert counts(linker) == {"Quenby Media Group": 1}
    link(linker, [story + FOOTER for story in STORIES[2:]], first=2)
    assert counts(linker) == {}
    link(linker, ["Shares in Quenby Media Group fell after it lost a libel case." + FOOTER], 9)
    assert counts(linker) == {"Quenby Media Group": 1}


def test_boilerplate_is_learned_the_same_in_any_batches(linker):
    texts = [story + FOOTER for story in STORIES]
    with Linker.open("starter") as other:
        singly = [link(other, [text], number)[0] for number, text in enumerate(texts)]
    assert link(linker, texts) == singly


def test_a_withdrawn_article_does_not_make_a_passage_boilerplate(linker):
    link(linker, [story + FOOTER for story in STORIES[:2]])
    linker.link({"id": "1", "withdrawn": True, "published": "2026-03-03"})
    link(linker, [STORIES[2] + FOOTER], first=2)
    assert counts(linker) == {"Quenby Media Group": 1}


def test_a_person_who_is_always_introduced_in_the_same_words_counts(linker):
    expert = "Tobias Quenell, an economist at a university in the capital, said that "
    records = link(linker, [expert + story.lower() for story in STORIES])
    assert sum(counts(linker).values()) == len(records)


@pytest.mark.parametrize(
    "text",
    [
        "The ruling in Quenell v. Tarhouni still stands, the lawyers said.",
        "Prices at the close:\nQUENBY WHEAT 284 1/2 OFF 1 280 1/4 OFF 1/2 276 1/2 277 3/4 279",
        "Senator Tobias Quenell Tobias QuenellVoters reject the plan, a poll shows.",
    ],
)
def test_a_span_that_is_not_one_name_founds_no_cluster(linker, text):
    [record] = link(linker, [text])
    assert any(mention["nil"] for mention in record["mentions"])
    assert counts(linker) == {}


def test_a_headline_in_capitals_needs_the_body_to_vouch_for_its_name(linker):
    title = "QUENELL SAYS TALKS WILL GO ON"
    record = linker.link({"id": "a", "title": title, "text": STORIES[0]})
    assert cluster_of(record, "QUENELL")
    assert counts(linker) == {}
    linker.link({"id": "b", "title": title, "text": f"Tobias Quenell spoke today. {STORIES[1]}"})
    assert counts(linker) == {"Tobias Quenell": 1}


@pytest.mark.parametrize(
    "credit",
    ["REUTERS/Tobias Quenell", "(Photo: Tobias Quenell, AFP/Getty Images)", "Tobias Quenell/AP"],
)
def test_a_photo_credit_founds_no_cluster(linker, credit):
    [record] = link(linker, [f"{STORIES[0]}\nShips wait at the port. {credit}\n{STORIES[2]}"])
    assert cluster_of(record, "Tobias Quenell")
    assert "Tobias Quenell" not in counts(linker)


def test_a_generic_word_means_nothing_outside_its_article(linker):
    first, second = link(
        linker,
        [
            "The Quenby Sailing Committee votes on the race on Friday. The Committee met in May.",
            "The Committee will vote on the race for mayor on Friday, officials said.",
        ],
    )
    assert cluster_of(first, "Committee") != cluster_of(second, "Committee")
    assert [each["aliases"] for each in linker.memory.clusters()] == [[], []]


@pytest.mark.parametrize(
    ("words", "one", "other", "again"),
    [
        (
            "Zentrovia Capital",
            "Zentrovia Capital, a lender in Lagos, raised its interest rates.",
            "Zentrovia Capital, a fund in Toronto, bought shares in a bank.",
            "Regulators in Nigeria fined Zentrovia Capital over its accounts.",
        ),
        (
            "Quenby",
            "A fire destroyed a school in Quenby, Ohio, on Monday.",
            "A fire destroyed a church in Quenby, Texas, on Tuesday.",
            "Thousands came to a music festival in Quenby, Ohio, last week.",
        ),
        (
            "Water Ministry",
            "In Kenya, the Water Ministry said that the drought will go on.",
            "In Peru, the Water Ministry said that the drought has ended.",
            "Auditors in Nairobi accused the Water Ministry of fraud.",
        ),
    ],
)
def test_namesakes_in_other_places_stay_apart(linker, words, one, other, again):
    first, second, third = (cluster_of(each, words) for each in link(linker, [one, other, again]))
    assert first == third != second
