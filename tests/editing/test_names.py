"""Ignored names and corrections, and their export as gold."""

import json

import pytest

from streamlink.evaluation.gold import read_gold
from tests.support.kb import make_kb
from tests.support.newsroom import ENTITIES, STORIES, id_of, story

TRIP = {
    "id": "trip",
    "title": "Paris hosts Ada Brenko",
    "text": "Ada Brenko flew to Paris on the night mail. Brenko said Paris's hotels were full.",
}


def names(record):
    assert all(m["text"] == TRIP[m["field"]][m["start"] : m["end"]] for m in record["mentions"])
    assert sum(each["count"] for each in record["entities"]) == len(record["mentions"])
    return [(each["text"], (each["entity"] or {}).get("id")) for each in record["mentions"]]


def test_an_ignored_name_is_no_mention_even_after_a_rebuild(room):
    room.run("kb", "ignore", "PARIS")
    make_kb(room.kb, ENTITIES)
    assert [text for text, _ in names(room.link(TRIP)[0])] == ["Ada Brenko", "Ada Brenko", "Brenko"]
    room.run("kb", "ignore", "paris", "--undo")
    assert ("Paris", "Q90") in names(room.link(TRIP)[0])


def test_a_correction_changes_one_name_of_one_article(room):
    before = names(room.link(TRIP)[0])
    room.run("correct", "trip", "Paris", "Paris, Texas")
    trip, other = room.link(TRIP, "trial")
    assert names(trip) == [(t, "enwiki:Paris,_Texas" if t == "Paris" else i) for t, i in before]
    assert id_of(other, "Paris") == "Q90"
    room.run("correct", "trip", "Paris", "--nil")
    assert id_of(room.link(TRIP)[0], "Paris").startswith("NIL-")
    room.run("correct", "trip", "Paris", "--drop")
    assert id_of(room.link(TRIP)[0], "Paris") is None
    room.undo_last()
    assert names(room.link(TRIP)[0]) == before


def test_a_short_name_is_corrected_alone_and_a_full_one_with_its_short_forms(room):
    room.run("correct", "trip", "Brenko", "Lagos")
    assert {("Ada Brenko", None), ("Brenko", "enwiki:Lagos")} < set(names(room.link(TRIP)[0]))
    room.undo_last()
    room.run("correct", "trip", "Ada Brenko", "Vienna")
    assert {i for text, i in names(room.link(TRIP)[0]) if "Brenko" in text} == {"enwiki:Vienna"}


def test_words_that_the_tagger_missed_become_a_mention(room):
    room.run("correct", "trip", "night mail", "Vienna")
    assert ("night mail", "enwiki:Vienna") in names(room.link(TRIP)[0])


def test_a_correction_is_not_overruled_by_the_story(room):
    brief = {"id": "brief", "text": "Dockers at the Lagos port will strike on wages, Okafor said."}
    assert id_of(room.link(brief)[0], "Okafor") == room.okafor
    room.run("correct", "brief", "Okafor", "Vienna")
    assert id_of(room.link(brief)[0], "Okafor") == "enwiki:Vienna"


def test_decisions_are_exported_as_gold_that_train_takes(room):
    room.run("correct", "trial", "Paris", "Paris, Texas")
    room.run("clusters", "promote", room.okafor)
    articles, gold = room.folder / "articles.jsonl", room.folder / "gold.jsonl"
    articles.write_text("".join(json.dumps(story(each)) + "\n" for each in STORIES))
    gold.write_text(room.run("decisions", "export", articles))
    assert {
        document.id: [(document.text[m.start : m.end], m.id) for m in document.mentions]
        for document in read_gold(gold)
    } == {
        "strike": [("Chidi Okafor", "user:Chidi_Okafor")],
        "talks": [("Chidi Okafor", "user:Chidi_Okafor")],
        "trial": [("Paris", "enwiki:Paris,_Texas")],
    }
    room.run("train", gold, "--out", room.folder / "model")
    assert (room.folder / "model" / "model.json").exists()


def exported(room, *articles):
    """Each gold mention's text, and its entity or cluster, by article."""
    path = room.folder / "articles.jsonl"
    path.write_text("".join(json.dumps(each) + "\n" for each in articles))
    return {
        each["id"]: [
            (each["text"][m["start"] : m["end"]], m.get("id") or m.get("cluster"))
            for m in each["mentions"]
        ]
        for each in map(json.loads, room.run("decisions", "export", path).splitlines())
    }


@pytest.mark.parametrize("title", ["", "A visit"])
def test_gold_labels_the_mentions_that_a_correction_changes(room, title):
    text = "The singer Paris Hilton said that she would fly to Paris on Monday."
    room.run("correct", "visit", "paris", "Paris, Texas")
    assert exported(room, {"id": "visit", "title": title, "text": text}) == {
        "visit": [("Paris", "enwiki:Paris,_Texas")]
    }


@pytest.mark.parametrize(
    "then",
    [
        ("clusters", "reject", "OKAFOR"),
        ("correct", "pension", "Chidiebere Nwosu", "--drop"),
        ("kb", "ignore", "Chidiebere Nwosu"),
    ],
)
def test_gold_leaves_out_a_merged_name_that_was_later_thrown_out(room, then):
    room.run("clusters", "merge", room.nwosu, room.okafor)
    assert exported(room, story("pension")) == {"pension": [("Chidiebere Nwosu", room.okafor)]}
    room.run(*(room.okafor if word == "OKAFOR" else word for word in then))
    assert exported(room, story("pension")) == {}


def test_gold_follows_a_merge_to_the_entity_that_its_cluster_was_promoted_to(room):
    room.run("clusters", "merge", room.okafor, room.nwosu)
    jobs = ["load grain", "mend cranes", "drive lorries", "count crates", "clean ships"]
    text = "Dockers who {} at the Lagos port want wages and a strike, said Chidi Okafor."
    room.link(*({"id": job, "text": text.format(job)} for job in jobs))
    assert "strike" not in room.records()[room.nwosu]["examples"]
    room.run("clusters", "promote", room.nwosu, "--as", "Vienna")
    assert exported(room, story("strike")) == {"strike": [("Chidi Okafor", "enwiki:Vienna")]}
