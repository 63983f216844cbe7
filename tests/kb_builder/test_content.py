import gzip
import random
from collections import Counter

import numpy as np
import pytest

from kb_builder import write
from kb_builder.build import build_kb
from kb_builder.dump.files import find_dump
from kb_builder.passages import read_passages
from kb_builder.records import entities as entity_records
from kb_builder.records import names as name_records
from streamlink.kb.records import MAX_CANDIDATES, MAX_IN_LINKS, MAX_OUT_LINKS, NameSource
from streamlink.kb.store import KnowledgeBase
from streamlink.text.terms import pack_terms, unpack_terms
from tests.support.kb import PAGES, page_props_sql, titles_of, write_dump


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("it's [odd]*")
    extra = {
        "U.S. of A.": "#REDIRECT USA",
        "Loop": "#REDIRECT Pool",
        "Pool": "#REDIRECT Loop",
        "Dead": "#REDIRECT Nowhere",
        "Hermes": "#REDIRECT Mercury",
        "Portal:Sport": "[[Paris]]",
    }
    write_dump(folder / "dump/a.xml", PAGES | extra)
    write_dump(folder / "dump/b.xml", {"Gaul": "* [[France]]", "Quicksilver": "A metal."}, 100)
    props = [
        (1, "wikibase_item", "Q90"),
        (3, "wikibase-shortdesc", "Europe's hexagon"),
        (100, "disambiguation", ""),
    ]
    (folder / "dump/x-page_props.sql.gz").write_bytes(gzip.compress(page_props_sql(props)))
    build_kb([folder / "dump"], folder / "kb")
    return folder


@pytest.fixture(scope="module")
def kb(folder):
    with KnowledgeBase.open(folder / "kb") as opened:
        yield opened


def row(kb, key, title):
    rows = kb.candidates(key)
    [found] = rows[rows["entity"] == kb.number_of_title(title)]
    return found


def test_only_articles_are_entities(kb):
    assert kb.info.entities == 8
    for title in ("Mercury", "Gaul", "Seine", "Loop", "Dead", "Hermes", "Portal:Sport"):
        assert kb.number_of_title(title) is None


def test_ids_titles_and_urls(kb):
    paris = kb.entity(kb.number_of("Q90"))
    assert (paris.title, paris.type, paris.description) == ("Paris", "LOC", "Capital of France")
    assert kb.number_of("enwiki:Paris") == kb.number_of("Q90")
    texan = kb.entity(kb.number_of_title("paris,_Texas"))
    assert (texan.id, texan.qid) == ("enwiki:Paris,_Texas", None)
    assert kb.url(texan) == "https://en.wikipedia.org/wiki/Paris,_Texas"
    assert kb.entity(kb.number_of_title("U.S. of A.")).title == "United States"
    assert kb.entity(kb.number_of_title("France")).description == "Europe's hexagon"


def test_the_last_of_two_pages_with_one_title_is_kept(kb):
    assert kb.entity(kb.number_of_title("Quicksilver")).description == "A metal"


@pytest.mark.parametrize(
    ("key", "title", "sources"),
    [
        ("paris", "Paris", NameSource.TITLE | NameSource.ANCHOR | NameSource.BOLD),
        ("paris", "Paris, Texas", NameSource.BASE_TITLE | NameSource.ANCHOR | NameSource.BOLD),
        ("us of a", "United States", NameSource.REDIRECT),
        ("american", "United States", NameSource.ANCHOR),
        ("french republic", "France", NameSource.BOLD),
        ("city of light", "Paris", NameSource.INFOBOX),
        ("mercury", "Quicksilver", NameSource.DISAMBIGUATION),
        ("hermes", "Quicksilver", NameSource.DISAMBIGUATION),
        ("gaul", "France", NameSource.DISAMBIGUATION),
        ("obama", "Barack Obama", NameSource.LAST_WORDS | NameSource.ANCHOR),
    ],
)
def test_a_name_knows_its_sources(kb, key, title, sources):
    assert row(kb, key, title)["sources"] == sources


def test_anchors_count_occurrences_and_in_links_count_pages(kb):
    paris = kb.entity(kb.number_of("Q90"))
    assert (paris.anchors, paris.lowercase_anchors, paris.in_link_count) == (4, 1, 3)
    assert row(kb, "paris", "Paris")[["anchors", "in_links"]].tolist() == (3, 3)


def test_a_news_item_is_a_link_source_and_a_passage(kb):
    [item] = [example for example in kb.passages() if example.date]
    assert (item.date, item.text) == (
        "2025-03-02",
        "Obama arrives for talks with officials in Paris.",
    )
    linked = [(item.text[start:end], kb.entity(number)) for start, end, number in item.links]
    assert [(name, e.title) for name, e in linked] == [
        ("Obama", "Barack Obama"),
        ("Paris", "Paris"),
    ]
    assert all(item.source in np.frombuffer(e.in_links, "<u4") for _, e in linked)


def test_a_passage_keeps_red_links_and_drops_links_to_disambiguation_pages(kb):
    shown = {e.source: {e.text[a:b]: number for a, b, number in e.links} for e in kb.passages()}
    assert shown[kb.number_of("Q90")]["Seine"] is None
    assert list(shown[kb.number_of_title("Barack Obama")]) == ["American", "Paris"]


def test_terms_put_the_title_first(kb):
    terms = unpack_terms(kb.entity(kb.number_of_title("Texas")).terms)["term"]
    assert terms[0] == unpack_terms(pack_terms("Texas", 1))["term"][0]


def test_similar_names(kb):
    assert [name for name, _ in kb.similar_names("barak obama", 3)] == ["barack obama"]
    assert kb.similar_names("zzzzzz", 3) == []


def test_passages_cover_all_prose(kb, folder):
    passages = {p.text: p for p in read_passages(find_dump([folder / "dump"]), kb)}
    texas = passages["Texas is a state of the United States. It has a Paris."]
    assert texas.source == kb.number_of_title("Texas")
    assert texas.links[1] == (48, 53, kb.number_of_title("Paris, Texas"))


def test_records_match_a_plain_count_and_stay_bounded(build, monkeypatch):
    """Small batches and files make names and entities straddle their borders."""
    monkeypatch.setattr(name_records, "_BATCH", 700)
    monkeypatch.setattr(entity_records, "_BATCH", 300)
    monkeypatch.setattr(entity_records, "_LINKS_PER_BATCH", 900)
    monkeypatch.setattr(write, "_ROWS_PER_FILE", 1000)
    chance = random.Random(0)
    titles = [f"Smith N{n}" for n in range(1200)]
    targets = {title: [titles[1], *chance.choices(titles, k=3)] for title in titles}
    targets[titles[0]] = titles[:0:-1]
    kb = build({title: " ".join(f"[[{t}]]" for t in links) for title, links in targets.items()})
    number = {title: kb.number_of_title(title) for title in titles}
    anchors = Counter(target for links in targets.values() for target in links)
    sources = {title: set() for title in titles}
    for title, links in targets.items():
        for target in set(links) - {title}:
            sources[target].add(number[title])
    for title in titles:
        entity = kb.entity(number[title])
        outward = [number[target] for target in dict.fromkeys(targets[title]) if target != title]
        assert (
            np.frombuffer(entity.in_links, "<u4").tolist() == sorted(sources[title])[:MAX_IN_LINKS]
        )
        assert np.frombuffer(entity.out_links, "<u4").tolist() == sorted(outward[:MAX_OUT_LINKS])
        assert (entity.in_link_count, entity.out_link_count) == (len(sources[title]), len(outward))
        assert kb.candidates(title.lower())["anchors"].tolist() == [anchors[title]]
    smiths = titles_of(kb, "smith")
    assert (len(smiths), smiths[0]) == (MAX_CANDIDATES, titles[1])
    assert kb.info.names == len(list(kb.names()))
