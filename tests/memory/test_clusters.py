import pytest

from streamlink.memory.clusters.cluster import lone_cluster_id
from streamlink.memory.memory import Memory
from streamlink.memory.settings import DAY, MemorySettings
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

NO_CONTEXT = MemorySettings(context=False)


def together(kind, one, other, texts=STRIKE[:2]) -> bool:
    batch = [article("a", texts[0], name(one, kind)), article("b", texts[1], name(other, kind))]
    first, second = link(Memory(NO_CONTEXT), batch)
    return first.clusters == second.clusters


@pytest.mark.parametrize(
    ("kind", "one", "other"),
    [
        ("PER", "Chidi Okafor", "CHIDI OKAFOR"),
        ("PER", "Chidi Okafor", "Okafor"),
        ("PER", "Chidi Okafor", "Okafor's"),
        ("PER", "Chidi Okafor", "Mr. Okafor"),
        ("PER", "Chidi Okafor", "Chidi E. Okafor"),
        ("PER", "Chidi Okafor Jr.", "Chidi Okafor"),
        ("PER", "Tobias Quenell", "Tob Quenell"),
        ("PER", "William Quenell", "Bill Quenell"),
        ("PER", "Yusuf Tarhouni", "Yusef Tarhuni"),
        ("ORG", "Zentrovia Labs Inc.", "Zentrovia Labs"),
        ("ORG", "Zentrovia Labs", "Zentrovia"),
        ("ORG", "Harbour Workers of Western Nigeria", "HWWN"),
        ("ORG", "Harbour Pilots Guild", "Harbour Pilot Guild"),
        ("ORG", "Harbour Pilots Organisation", "Harbour Pilots Organization"),
        ("LOC", "Karamiyah", "Karamieh"),
    ],
)
def test_variants_join_in_either_order(kind, one, other):
    assert together(kind, one, other)
    assert together(kind, other, one)


@pytest.mark.parametrize(
    ("kind", "one", "other"),
    [
        ("PER", "Chidi Okafor", "Amara Okafor"),
        ("PER", "Chidi Okafor Jr.", "Chidi Okafor Sr."),
        ("PER", "Mario Quenell", "Maria Quenell"),
        ("PER", "Daniel Quenell", "Daniela Quenell"),
        ("PER", "Chidi A. Okafor", "Chidi B. Okafor"),
        ("ORG", "Zentrovia Labs", "Zentrovia Mining"),
        ("ORG", "Bank of Zentrovia", "Zentrovia"),
        ("ORG", "Zentrovia Finance Ltd", "Zentrovia SpA"),
        ("ORG", "Harbour Safety Committee", "Committee"),
        ("LOC", "Karamiyah", "Karamiyah Bridge"),
        ("PER", "Robert Quenell", "Bill Quenell"),
        ("MISC", "Flight 1170", "Flight 1700"),
    ],
)
def test_other_names_stay_apart_even_within_a_story(kind, one, other):
    assert not together(kind, one, other)
    assert not together(kind, other, one)


def test_in_other_stories_a_person_is_a_namesake_but_a_firm_of_the_same_field_is_not():
    business = ("It reported a quarterly loss and cut jobs.", "Investors bought new shares.")
    assert not together("PER", "Chidi Okafor", "Chidi Okafor", business)
    assert together("ORG", "Zentrovia Labs", "Zentrovia Labs Inc", business)
    assert not together("ORG", "Zentrovia Labs", "Zentrovia Labs Inc", (STRIKE[0], OPERA[1]))


def test_each_namesake_keeps_its_own_later_articles():
    texts = [STRIKE[0], OPERA[0], OPERA[1], STRIKE[1]]
    results = link(Memory(), [article(text, text, "Chidi Okafor") for text in texts])
    docker, singer, singer_again, docker_again = (result.clusters for result in results)
    assert docker == docker_again != singer == singer_again


def test_a_surname_does_not_chain_a_family_together():
    names = ["Chidi Okafor", "Okafor", "Amara Okafor"]
    first, _, last = link(Memory(), [article(n, t, n) for n, t in zip(names, STRIKE, strict=True)])
    assert first.clusters != last.clusters


def test_an_article_of_both_stories_merges_the_later_cluster_into_the_earlier():
    memory = Memory()
    texts = [STRIKE[0], OPERA[0], f"{STRIKE[1]} {OPERA[1]}"]
    (early,), (late,), (both,) = (
        result.clusters for result in link(memory, [article(t, t, "Chidi Okafor") for t in texts])
    )
    found = records(memory)
    assert both == early == found[late]["merged_into"]
    assert (found[early]["articles"], memory.cluster_count) == (3, 1)


def test_the_record_describes_the_cluster():
    memory = Memory()
    lagos = name("Lagos", "LOC", "Q8673", 0.99)
    link_one(memory, article("a", STRIKE[0], "Okafor", lagos))
    link_one(memory, article("b", STRIKE[1], "Chidi Okafor", lagos, time=NOON + DAY))
    assert list(memory.clusters()) == [
        {
            "schema": 1,
            "id": lone_cluster_id(name("Okafor"), "a"),
            "revision": 1,
            "name": "Chidi Okafor",
            "aliases": ["Okafor"],
            "type": "PER",
            "first_seen": "2026-03-02T12:00:00Z",
            "last_seen": "2026-03-03T12:00:00Z",
            "articles": 2,
            "related": ["Q8673"],
            "examples": ["a", "b"],
            "merged_into": None,
            "daily_articles": {"2026-03-02": 1, "2026-03-03": 1},
        }
    ]


def test_a_settled_cluster_keeps_its_name_against_one_longer_span():
    memory = Memory(NO_CONTEXT)
    names = ["Zentrovia"] * 4 + ["Zentrovia Tuesday Morning"]
    texts = [*STRIKE, "Dockers met ministers on Friday.", f"{STRIKE[0]} {STRIKE[2]}"]
    link(memory, [article(t, t, name(n, "ORG")) for n, t in zip(names, texts, strict=True)])
    assert [(r["name"], r["articles"]) for r in memory.clusters()] == [("Zentrovia", 5)]


def test_the_name_is_the_commonest_full_form_and_a_given_name_is_no_alias():
    memory = Memory(NO_CONTEXT)
    names = [name("Attorney Chidi Okafor"), name("Chidi Okafor"), name("Chidi Okafor")]
    names[2].aliases = ("Chidi", "Okafor")
    link(memory, [article(text, text, each) for each, text in zip(names, STRIKE, strict=True)])
    [record] = memory.clusters()
    assert record["name"] == "Chidi Okafor"
    assert record["aliases"] == ["Attorney Chidi Okafor", "Okafor"]


@pytest.mark.parametrize(
    "handle", ["ChidiOkafor", "realChidiOkafor", "chidi_okafor", "@chidiokafor"]
)
def test_a_handle_joins_its_person(handle):
    assert together("PER", "Chidi Okafor", handle)
    assert not together("PER", "Amara Okafor", handle)


def test_an_acronym_that_an_article_gave_finds_the_cluster_within_the_story():
    full, short = name("Harbour Workers Association", "ORG"), name("HAWA", "ORG")
    full.aliases = ("HAWA",)
    batch = [article("a", STRIKE[0], full), *(article(t, t, short) for t in (STRIKE[1], OPERA[0]))]
    first, later, other = (result.clusters for result in link(Memory(NO_CONTEXT), batch))
    assert first == later != other


@pytest.mark.parametrize("short", [name("Chidi"), name("Hope", "MISC")], ids=lambda n: n.name)
def test_a_word_that_an_article_used_for_a_person_finds_them_only_in_that_event(short):
    full = name("Chidi Hope")
    full.aliases = ("Chidi", "Hope")
    texts = [STRIKE[0], f"{STRIKE[0]} {STRIKE[1]} {STRIKE[2]}", OPERA[0]]
    batch = [article(t, t, n) for t, n in zip(texts, (full, short, short), strict=True)]
    first, later, other = (result.clusters for result in link(Memory(NO_CONTEXT), batch))
    assert first == later != other


def test_a_common_plural_is_not_one_body_across_a_field():
    trials = ("The court heard a fraud case.", "A jury found the banker guilty at the trial.")
    assert not together("ORG", "Prosecutors", "Prosecutors", trials)
    assert together("ORG", "Zentrovia Labs", "Zentrovia Labs", trials)


def test_a_slogan_is_not_the_body_that_is_named_after_it():
    names = [name("Quenby First", "MISC"), name("Quenby First Action", "ORG")]
    for order in (names, names[::-1]):
        batch = [article(t, t, n) for t, n in zip(STRIKE, order, strict=False)]
        first, second = link(Memory(NO_CONTEXT), batch)
        assert first.clusters != second.clusters


def test_one_articles_spelling_is_no_alias_of_a_well_known_name():
    memory, names = Memory(NO_CONTEXT), [name("Zentrovia Labs", "ORG") for _ in range(10)]
    names[0].aliases, names[1].aliases = ("Zentrovia", "Labs Tuesday"), ("Zentrovia",)
    texts = [f"Dockers strike, day {n}: {' '.join([str(n * 7919)] * 9)}" for n in range(10)]
    link(memory, [article(t, t, n) for t, n in zip(texts, names, strict=True)])
    assert [each["aliases"] for each in memory.clusters()] == [["Zentrovia"]]


def test_clusters_outlive_the_window():
    memory = Memory(MemorySettings(size=1))
    first = link_one(memory, article("a", STRIKE[0], "Chidi Okafor"))
    link_one(memory, article("b", OPERA[0]))
    later = link_one(memory, article("c", STRIKE[1], "Chidi Okafor", time=NOON + 100 * DAY))
    assert later.clusters == first.clusters
