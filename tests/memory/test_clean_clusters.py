"""Boilerplate, generic words and namesakes, from the articles' text to the clusters' records."""

import pytest

from streamlink import Linker
from streamlink.text.english.fragments import is_in_speech, labels_row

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


def test_a_repeated_passage_still_counts_once_when_its_articles_come_again(linker):
    for _ in range(2):
        link(linker, [story + FOOTER for story in STORIES[:2]])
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
    [
        "REUTERS/Tobias Quenell",
        "(Photo: Tobias Quenell, AFP/Getty Images)",
        "Tobias Quenell/AP",
        "Photographer: Tobias Quenell",
    ],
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


def test_a_worldwide_body_is_the_same_in_every_country(linker):
    text = "The Global Bank will lend {} money for dams and canals against the drought."
    records = link(linker, [text.format("Kenya"), text.format("Peru") + " Work starts soon."])
    first, second = (cluster_of(each, "Global Bank") for each in records)
    assert first == second


def in_passing(sentence):
    """An article that is long enough for a name to be beside its point."""
    return f"{STORIES[0]} {STORIES[2]}\n{sentence}\n{STORIES[1]} {STORIES[3]}"


@pytest.mark.parametrize(
    ("words", "sentence"),
    [
        ("Quenells", "Tobias Quenell denied it, and the Quenells left the town."),
        ("Quenellism", "Tobias Quenell lost the vote, but critics say Quenellism lives on."),
        ("Zens", "The Zentrovians met on Monday, and the Zens chose a leader."),
        ("Tarhouni", "A neighbour said that Tarhouni had left with his son."),
        ("BBB", "The bonds were cut to CCC from BBB on Monday."),
        ("M-4", "The bank said that growth in M-4 had slowed."),
        ("Founders", "That is not what the Founders wanted, she said."),
        ("Quenby Scam", "“They will all pay for the Quenby Scam, believe me,” he wrote."),
        ("U.S. Market", "Sales in the U.S. Market were weak, the firm said."),
        ("Coastal Intelligence", "Acting Director of Coastal Intelligence Tobias Quenell spoke."),
    ],
)
def test_a_vague_or_derived_word_founds_no_cluster(linker, words, sentence):
    [record] = link(linker, [in_passing(sentence)])
    assert cluster_of(record, words) not in {each["id"] for each in linker.memory.clusters()}


@pytest.mark.parametrize(
    ("name", "title", "sentence"),
    [
        ("Zentrovia", "", "The cranes are owned by Zentrovia, a shipping firm."),
        ("QZX", "QZX buys a rival", "The cranes are owned by QZX, a shipping firm."),
        ("QZX", "", "The cranes are owned by QZX <QZX.L>, a shipping firm."),
        ("U.S. Quenby", "", "The cranes are owned by U.S. Quenby, a shipping firm."),
    ],
)
def test_a_short_name_counts_if_it_is_rare_or_the_article_vouches(linker, name, title, sentence):
    linker.link({"id": "a", "title": title, "text": in_passing(sentence)})
    assert counts(linker) == {name: 1}


@pytest.mark.parametrize(
    ("text", "is_label"),
    [
        ("Dividend 15 cts\n    Quenby June 30\n", True),
        ("Tons shipped\nQuenby 4,200", True),
        ("Dividend 15 cts\n    Quenby 500 racers met", False),
        ("It goes to Quenby June 30", False),
    ],
)
def test_a_word_before_a_lone_date_or_figure_labels_a_row(text, is_label):
    start = text.index("Quenby")
    assert labels_row(text, start, start + len("Quenby")) == is_label


@pytest.mark.parametrize(
    ("text", "in_speech"),
    [
        ('He wrote, "we want Fair Play now."', True),
        ("“Fair Play is all that we ask,” he wrote.", True),
        ("He hosts “Fair Play,” a talk show.", False),
        ("“We won,” said the head of Fair Play.", False),
        ('"We won," said the head of Fair Play.', False),
    ],
)
def test_a_name_in_speech_is_told_from_a_quoted_title(text, in_speech):
    start = text.index("Fair Play")
    assert is_in_speech(text, start, start + len("Fair Play")) == in_speech


def test_two_letters_are_not_the_initials_of_a_name_in_another_article(linker):
    texts = [
        f"{STORIES[0]} Quenby Zentrovia Corp owns it.",
        f"{STORIES[0][:60]}, a spokesman for QZ said.",
    ]
    _, record = link(linker, texts)
    assert [m["nil"]["name"] for m in record["mentions"]] == ["QZ"]


def test_a_surname_in_passing_counts_for_the_person_of_its_story(linker):
    texts = [in_passing(f"The docker {name} spoke.") for name in ("Tobias Quenell", "Quenell")]
    link(linker, [texts[0], texts[1].replace(" the ", " a ")])
    assert counts(linker) == {"Tobias Quenell": 2}


def test_a_notice_is_learned_though_each_page_has_it_many_times(linker):
    link(linker, [(story + FOOTER + "\nIt is free of charge.\n") * 4 for story in STORIES])
    assert counts(linker) == {}


@pytest.mark.parametrize(("months", "counted"), [((3, 3, 3), True), ((3, 4, 5), False)])
def test_similar_articles_may_share_a_sentence_only_within_days(linker, months, counted):
    words = STORIES[0].split()
    for number, month in enumerate(months):
        text = " ".join(words[number::3] * 3 + words[::-1]) + FOOTER
        linker.link({"id": str(number), "text": text, "published": f"2026-0{month}-02"})
    assert bool(counts(linker)) == counted


def test_a_derived_word_in_a_headline_founds_no_cluster(linker):
    text = "The Zentrovians met on Monday, and chose a leader."
    record = linker.link({"id": "a", "title": "Talks fail, and the Zens walk out", "text": text})
    assert cluster_of(record, "Zens")
    assert counts(linker) == {"Zentrovians": 1}


def test_a_credit_is_no_antecedent(linker):
    credited = f"{STORIES[0]}\nShips wait at the port. REUTERS/Tobias Quenell"
    _, record = link(linker, [credited, f"{STORIES[0][:50]}, said Mr Quenell."])
    assert [m["nil"]["name"] for m in record["mentions"]] == ["Quenell"]


def test_a_wire_signs_off_without_founding_a_cluster(linker):
    [record] = link(linker, [f"{STORIES[0]}\n REUTER...^M"])
    assert cluster_of(record, "REUTER")
    assert counts(linker) == {}
