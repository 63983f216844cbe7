import numpy as np
import pytest

from streamlink import Linker
from streamlink.kb.entries import Entry
from streamlink.kb.starter.build import build_from_entries
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.candidates.entity_table import EntityTable
from streamlink.linking.candidates.rows import COLUMNS, FIRST_CANDIDATE, SLOT
from streamlink.linking.candidates.search import CandidateSearch
from streamlink.linking.coreference.mention_groups import MentionGroup
from streamlink.text.name_key import name_key
from tests.support.kb import make_kb

PLACES = ("Ruritania", "Russia")
TITLES = [
    *("Ruritania", "Netherlands", "Russia", "California", "Düsseldorf", "Springfield, Illinois"),
    *("Zentro", "Ada Okafor", "Ministry of Finance", "Ruritania national football team", "Trump"),
    *("Konstantinos Mitsotakis", "Senate of Ruritania", "Ministry of Labour (Ruritania)"),
    *("National Lighthouse Keepers Authority", "Zentro plc", "T. J. Varley"),
]


@pytest.fixture(scope="module")
def search(tmp_path_factory):
    entries = [{"title": title, "type": "LOC" if title in PLACES else None} for title in TITLES]
    folder = make_kb(tmp_path_factory.mktemp("kb") / "kb", entries)
    with KnowledgeBase.open(folder) as kb:
        table = EntityTable(kb)
        finder = CandidateSearch(kb, table, {})

        def titles(name, name_type, **fields):
            rows = np.frombuffer(
                finder.rows(MentionGroup(name, name_key(name), name_type, **fields), name_type),
                np.int32,
            )
            table.arrays()
            slots = rows.reshape(-1, COLUMNS)[FIRST_CANDIDATE:, SLOT]
            return [table.ref(slot)["title"] for slot in slots]

        yield titles


@pytest.mark.parametrize(
    ("name", "name_type", "title"),
    [
        ("Ruritanians", "MISC", "Ruritania"),
        ("Dutch", "MISC", "Netherlands"),
        ("Moscow", "LOC", "Russia"),
        ("Ruritania", "LOC", "Ruritania national football team"),
        ("Calif.", "LOC", "California"),
        ("DUESSELDORF", "LOC", "Düsseldorf"),
        ("Springfield", "LOC", "Springfield, Illinois"),
        ("Zentro Holdings Ltd", "ORG", "Zentro"),
        ("Zentro's", "ORG", "Zentro"),
        ("Okafor", "PER", "Ada Okafor"),
        ("A. Okafor", "PER", "Ada Okafor"),
        ("Finance Ministry", "ORG", "Ministry of Finance"),
        ("Ruritanian Labour Ministry", "ORG", "Ministry of Labour (Ruritania)"),
        ("Ruritania's Labour Ministry", "ORG", "Ministry of Labour (Ruritania)"),
        ("T.J. Varley", "PER", "T. J. Varley"),
        ("Konstantinos Mitsotakes", "PER", "Konstantinos Mitsotakis"),
    ],
)
def test_a_name_reaches_its_entity(search, name, name_type, title):
    assert title in search(name, name_type)


def test_an_institution_is_sought_in_the_articles_countries(search):
    assert "Senate of Ruritania" in search("Senate", "ORG", homes=("ruritanian",))


def test_a_firms_registered_name_is_no_other_firms(search):
    assert search("Zentro PLC", "ORG") == ["Zentro plc"]


def test_a_country_before_a_bodys_own_name_is_passed_over(search):
    name = "National Lighthouse Keepers Authority"
    assert search(f"Russian {name}", "ORG") == [name]


def test_a_region_picks_out_its_town(search):
    assert search("Springfield", "LOC", region="ill") == ["Springfield, Illinois"]


def test_a_dateline_never_stands_for_a_government(search):
    assert search("MOSCOW", "LOC") == []


def test_another_first_name_is_another_person(search):
    assert search("Ivanka Trump", "PER") == []


def test_a_list_page_is_never_linked(tmp_path):
    judges = Entry(title="List of judges named by Okafor", aliases=("Okafor",), popularity=90_000)
    build_from_entries([judges, Entry(title="Chidi Okafor", type="PER")], tmp_path / "kb", "test")
    with Linker.open(tmp_path / "kb", explain=True) as linker:
        [mention] = linker.link({"text": "Okafor said so.", "spans": [[0, 6]]})["mentions"]
    assert [each["title"] for each in mention["explanation"]["candidates"]] == ["Chidi Okafor"]


def test_of_many_bearers_of_a_surname_only_the_first_and_the_linked_are_candidates(tmp_path):
    def bearers(letters, popularity):
        return [Entry(title=f"{a}na Okafor", type="PER", popularity=popularity) for a in letters]

    def candidates(entries):
        build_from_entries(entries, tmp_path / "kb", "test")
        with Linker.open(tmp_path / "kb", explain=True, explained_candidates=None) as linker:
            [mention] = linker.link({"text": "Okafor said so.", "spans": [[0, 6]]})["mentions"]
        return {each["title"][0] for each in mention["explanation"]["candidates"]}

    assert len(candidates(bearers("ABCDEFGHIJKL", 1))) == 8
    assert candidates(bearers("ABCDEFGHIJ", 2) + bearers("KL", 1)) == set("ABCDEFGHIJ")
