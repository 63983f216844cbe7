import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamlink.kb.candidate_rows import pack_candidates
from streamlink.kb.derived_names import names_of, names_of_alias
from streamlink.kb.records import CANDIDATE, MAX_CANDIDATES, NameSource
from streamlink.kb.storage import keys
from streamlink.kb.store import KnowledgeBase
from tests.support.kb import make_kb


@pytest.mark.parametrize(
    ("title", "key", "source"),
    [
        ("Paris, Texas", "paris", NameSource.BASE_TITLE),
        ("Mercury (planet)", "mercury", NameSource.BASE_TITLE),
        ("John Smith (poet)", "smith", NameSource.LAST_WORDS),
        ("Martin Luther King Jr.", "king", NameSource.LAST_WORDS),
        ("Bashar al-Assad", "assad", NameSource.LAST_WORDS),
        ("Ursula von der Leyen", "von der leyen", NameSource.LAST_WORDS),
        ("John F. Kennedy", "john kennedy", NameSource.SHORT_PERSON),
        ("England national football team", "england", NameSource.FIRST_WORDS),
        ("New South Wales cricket team", "new south wales", NameSource.FIRST_WORDS),
        ("FC Bayern Munich", "bayern", NameSource.FIRST_WORDS),
        ("1. FC Köln", "koln", NameSource.FIRST_WORDS),
        ("Bank of Japan", "boj", NameSource.ACRONYM),
        ("Procter & Gamble Co.", "procter and gamble", NameSource.BARE_COMPANY),
    ],
)
def test_derived_name(title, key, source):
    assert names_of(title, NameSource.TITLE)[key] & source


@pytest.mark.parametrize(
    ("title", "kind", "key"),
    [
        ("Bank of Japan", None, "japan"),
        ("List of cities", None, "list"),
        ("Paxar Corporation", None, "corporation"),
        ("John F. Kennedy", "PER", "jfk"),
        ("Boogie Nights", "MISC", "nights"),
    ],
)
def test_name_that_is_not_derived(title, kind, key):
    assert key not in names_of(title, NameSource.TITLE, kind)


def test_short_names_derive_from_a_redirect_only_if_it_shares_words_with_the_title():
    assert "qaddafi" in names_of_alias("Muammar Qaddafi", NameSource.REDIRECT, "Muammar Gaddafi")
    assert list(names_of_alias("Chicago Project", NameSource.REDIRECT, "Windows 95")) == [
        "chicago project"
    ]


@given(st.text(st.sampled_from("Aa É,.()-&'1 ")), st.text(max_size=5))
def test_any_title_gives_keys_with_words(title, other):
    for key in (
        *names_of(title, NameSource.TITLE),
        *names_of_alias(title, NameSource.REDIRECT, other),
    ):
        assert key and key == " ".join(key.split())


facts = st.tuples(
    st.integers(0, 20),
    st.integers(0, 99),
    st.sampled_from(list(map(int, NameSource))),
    st.integers(0, 3),
)


@given(st.lists(st.lists(facts, min_size=1, max_size=60), min_size=1, max_size=3))
def test_candidates_follow_the_plain_formula(names):
    def rank(row):
        entity, anchors, in_links, source, in_news = row
        is_own = source in (NameSource.TITLE, NameSource.REDIRECT, NameSource.USER)
        is_whole = source not in (NameSource.FIRST_WORDS, NameSource.LAST_WORDS, NameSource.ACRONYM)
        return (
            not is_own,
            -(8 * (anchors + in_news) + min(in_links, 60) + 6 * is_whole),
            -in_links,
            entity,
        )

    names = [[(entity, *row) for entity, row in enumerate(rows)] for rows in names]
    owners = np.repeat(range(len(names)), [len(rows) for rows in names])
    records = pack_candidates(owners, np.array([r for rows in names for r in rows], CANDIDATE))
    assert [np.frombuffer(record, CANDIDATE).tolist() for record in records] == [
        sorted(rows, key=rank)[:MAX_CANDIDATES] for rows in names
    ]


@given(st.integers(0, 2**32 - 1))
def test_a_number_leads_back_to_its_index(index):
    assert keys.entity_key(keys.scramble(index)) == keys.ENTITY + keys.UINT32.pack(index)
    assert keys.scramble(np.array([index], np.uint32))[0] == keys.scramble(index)


def test_a_misspelling_finds_its_name_among_many(tmp_path):
    words = [
        f"{a}{b}{c}" for a in "BGKMQ" for b in ("ad", "ar", "on", "ul") for c in ("dafi", "ner")
    ]
    entities = [{"title": f"{first} {last}"} for first in words for last in words]
    with KnowledgeBase.open(make_kb(tmp_path, entities)) as kb:
        for typo in ("karner gaddafl", "xarner gaddafi", "kernar gaddafy"):
            assert kb.similar_names(typo, 40)[0][1] < 1
            assert "karner gaddafi" in dict(kb.similar_names(typo, 40))
