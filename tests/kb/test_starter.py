"""The bundled entities are consistent, and the starter KB holds every one."""

import json
import re
from collections import Counter
from importlib.resources import files

import pytest

from streamlink import Linker
from streamlink.kb.store import KnowledgeBase
from streamlink.text.name_key import name_key
from streamlink.values.kinds import KINDS

ENTRIES = [
    json.loads(line)
    for file in (files("streamlink.kb") / "starter").iterdir()
    if file.name.endswith(".jsonl")
    for line in file.read_text(encoding="utf-8").splitlines()
]


@pytest.fixture(scope="module")
def kb():
    kb = KnowledgeBase.open("starter")
    yield kb
    kb.close()


def titles_named(kb, name):
    return [kb.entity(number).title for number in kb.candidates(name_key(name))["entity"].tolist()]


@pytest.mark.parametrize("field", ["id", "title"])
def test_no_two_entities_share(field):
    counts = Counter(entry[field] for entry in ENTRIES)
    assert len(counts) > 1000
    assert [value for value, count in counts.items() if count > 1] == []


def test_an_id_is_the_qid_or_else_the_title():
    for entry in ENTRIES:
        if "qid" in entry:
            assert re.fullmatch(r"Q[1-9]\d*", entry["qid"])
        assert entry["id"] == entry.get("qid", "enwiki:" + entry["title"].replace(" ", "_"))


def test_each_entity_is_related_to_three_to_eight_others():
    titles = {entry["title"] for entry in ENTRIES}
    for entry in ENTRIES:
        related = set(entry["related"])
        assert related - titles == set()
        assert entry["title"] not in related
        assert 3 <= len(related) == len(entry["related"]) <= 8, entry["title"]


def test_each_entity_has_a_kind_and_a_country_that_the_starter_knows(kb):
    countries = {entry["title"].split(" (")[0] for entry in ENTRIES if entry["kind"] == "country"}
    assert {entry["country"] for entry in ENTRIES if "country" in entry} <= countries
    for entry in ENTRIES:
        assert kb.entity(kb.number_of(entry["id"])).kind == entry["kind"]
        assert (KINDS[entry["kind"]] == "PER") == (entry["type"] == "PER") == ("gender" in entry)


def test_the_kb_finds_each_entity_by_its_id_and_by_every_name(kb):
    assert kb.info.entities == len(ENTRIES)
    for entry in ENTRIES:
        assert kb.entity(kb.number_of(entry["id"])).title == entry["title"]
        for name in (entry["title"], *entry["aliases"]):
            assert entry["title"] in titles_named(kb, name), name


@pytest.mark.parametrize(
    ("name", "senses"),
    [
        ("Georgia", {"Georgia (country)", "Georgia (U.S. state)"}),
        ("Washington", {"Washington, D.C.", "Washington (state)", "George Washington"}),
        ("Jordan", {"Jordan", "Michael Jordan"}),
        ("Amazon", {"Amazon (company)", "Amazon River", "Amazon rainforest"}),
        ("Paris", {"Paris", "Paris, Texas", "Paris Hilton"}),
    ],
)
def test_namesakes_are_all_candidates(kb, name, senses):
    assert senses <= set(titles_named(kb, name))


@pytest.mark.parametrize("kind", ["PER", "ORG", "LOC"])
def test_a_full_title_links_with_no_help_from_the_text(kind):
    entries = [entry for entry in ENTRIES if entry["type"] == kind and "(" not in entry["title"]]
    articles = [
        {"text": f"{entry['title']} was in the news.", "spans": [[0, len(entry["title"])]]}
        for entry in entries
    ]
    with Linker.open("starter") as linker:
        records = linker.link_many(articles, remember=False)
    missed = [
        entry["title"]
        for entry, record in zip(entries, records, strict=True)
        if record["entities"][0]["id"] != entry["id"]
    ]
    assert len(missed) <= 0.05 * len(entries), missed
