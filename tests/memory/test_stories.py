import msgspec
import pytest

from streamlink.memory.memory import Memory
from streamlink.memory.settings import DAY, HOUR, MemorySettings
from tests.support.engine.evidence import (
    NOON,
    OPERA,
    STRIKE,
    article,
    link,
    link_one,
    name,
    records,
)

IN_FULL = article("full", STRIKE[0], "Chidi Okafor")
YEAR_2099 = 4_070_908_800.0
WIRE_COPY = " ".join(STRIKE)


def brief(**keywords):
    return article("brief", STRIKE[1], "Okafor", **keywords)


def test_a_surname_gets_the_full_name_from_its_own_story():
    singer = article("singer", OPERA[0], "Amara Okafor")
    *_, result = link(Memory(), [IN_FULL, singer, brief()])
    assert result.antecedents == ["Chidi Okafor"]
    assert result.story.articles[0] == "full"


def test_of_two_namesakes_the_one_of_the_story_is_taken_although_the_other_is_surer():
    docker = article("a", STRIKE[0], name("Chidi Okafor", entity="Q1", sure=0.7))
    singer = article("b", f"{OPERA[0]} Wages.", name("Chidi Okafor", entity="Q2", sure=0.99))
    assert link(Memory(), [docker, singer, brief()])[-1].story.antecedents[0].entity == "Q1"


@pytest.mark.parametrize(
    ("short", "full", "is_taken"),
    [
        (name("HWU", "ORG"), name("Harbour Workers Union", "ORG"), True),
        (name("Zentrovia", "ORG"), name("Zentrovia Labs Inc", "ORG"), True),
        (name("C. Okafor"), name("Chidi Okafor"), True),
        (name("Okafor", entity="Q1", sure=0.9), name("Chidi Okafor"), True),
        (name("Zentrovia", "ORG", sure=0.4), name("Zentrovia", "ORG", "Q1", 0.9), True),
        (name("Dubai", "LOC", "Q612", 0.6), name("Dubai Airport", "ORG", "Q1", 0.9), False),
        (name("Chidi"), name("Chidi Okafor", entity="Q1", sure=0.99), False),
        (name("Chidi", sure=0.4), name("Chidi", entity="Q1", sure=0.99), False),
        (name("Okafor", "LOC"), name("Chidi Okafor"), False),
        (name("Committee", "ORG"), name("Harbour Safety Committee", "ORG"), False),
        (name("realChidiOkafor"), name("Chidi Okafor", entity="Q1"), True),
        (name("Rwandan", "MISC"), name("Rwandan Hutu", "MISC"), False),
        (name("China", "ORG"), name("Bank of China", "ORG"), False),
    ],
)
def test_which_names_give_way_to_a_better_one(short, full, is_taken):
    _, result = link(Memory(), [article("a", STRIKE[0], full), article("b", STRIKE[1], short)])
    assert result.antecedents == [full.name] * is_taken


def test_a_shared_surname_alone_does_not_make_a_story():
    assert link(Memory(), [IN_FULL, article("other", OPERA[0], "Okafor")])[1].antecedents == []


def test_a_surname_that_two_people_of_the_story_bear_gets_neither():
    family = article("family", STRIKE[0], "Chidi Okafor", "Amara Okafor")
    assert link(Memory(), [family, brief()])[1].antecedents == []


def test_a_doubtful_name_gets_the_confident_links_of_its_story():
    known = article(
        "a", STRIKE[0], name("Nigeria", "LOC", "Q1033", 0.99), name("X", "ORG", "Q1", 0.2)
    )
    doubtful = article("b", STRIKE[1], name("Victoria Island", "LOC", "Q2", 0.4))
    assert list(link(Memory(), [known, doubtful])[1].story.entities) == ["Q1033"]


def test_an_article_with_no_doubt_gets_no_story():
    sure = article("b", STRIKE[1], name("Nigeria", "LOC", "Q1033", 0.99))
    assert link(Memory(), [IN_FULL, sure])[1].story is None


def test_without_context_no_story_is_used_but_names_are_clustered():
    first, second = link(Memory(MemorySettings(context=False)), [IN_FULL, brief()])
    assert second.story is None
    assert second.clusters == first.clusters


@pytest.mark.parametrize(("hours", "is_taken"), [(5, True), (-5, True), (7, False), (-7, False)])
def test_the_window_lies_around_the_articles_own_time(hours, is_taken):
    memory = Memory(MemorySettings(window=6 * HOUR))
    assert bool(link(memory, [IN_FULL, brief(time=NOON + hours * HOUR)])[1].antecedents) == is_taken


def test_a_late_article_finds_its_story_after_the_feed_has_moved_on():
    later = [
        article(f"n{day}", OPERA[0], f"Name {day}", time=NOON + day * DAY) for day in range(30)
    ]
    assert link(Memory(), [IN_FULL, *later, brief()])[-1].antecedents == ["Chidi Okafor"]


@pytest.mark.parametrize("time", [NOON + HOUR, None])
@pytest.mark.parametrize("first", [True, False])
def test_an_article_dated_2099_empties_nothing(time, first):
    wrong = article("wrong", OPERA[0], time=YEAR_2099)
    earlier = [wrong, IN_FULL] if first else [IN_FULL, wrong]
    assert link(Memory(), [*earlier, brief(time=time)])[-1].antecedents == ["Chidi Okafor"]


def test_the_window_holds_no_more_than_its_size():
    memory = Memory(MemorySettings(size=2))
    link(memory, [IN_FULL, article("a", OPERA[0]), article("b", OPERA[1])])
    assert memory.window_articles == 2
    assert link_one(memory, brief()).antecedents == []


def test_fifty_copies_count_as_one_and_name_their_original():
    memory = Memory()
    copies = [article(f"c{n}", f"By desk {n}. {WIRE_COPY}", "Chidi Okafor") for n in range(51)]
    original, *others = link(memory, copies)

    assert original.duplicate_of is None
    assert {(result.duplicate_of, *result.clusters) for result in others} == {
        ("c0", *original.clusters)
    }
    assert memory.window_articles == 1
    assert [record["articles"] for record in records(memory).values()] == [1]


def test_notices_from_one_template_are_not_copies():
    notices = [article(firm, WIRE_COPY, name(firm, "ORG")) for firm in ("Zentrovia", "Quorvex")]
    assert link(Memory(), notices)[1].duplicate_of is None


def test_a_copy_may_add_a_byline_but_not_a_subject():
    original = article("a", WIRE_COPY, "Chidi Okafor")
    subject = msgspec.structs.replace(name("Ilse Varga"), count=3)
    for added, duplicate_of in [(name("Ilse Varga"), "a"), (subject, None)]:
        copy = article("b", WIRE_COPY, "Chidi Okafor", added)
        assert link(Memory(), [original, copy])[1].duplicate_of == duplicate_of


def test_a_redelivery_changes_nothing_and_is_not_its_own_story():
    memory = Memory()
    first = link_one(memory, IN_FULL)
    before = records(memory)
    assert link_one(memory, msgspec.structs.replace(IN_FULL)) == first
    assert (records(memory), memory.window_articles) == (before, 1)
