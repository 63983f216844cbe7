"""Corrections, withdrawals and changes of id."""

import random

import pytest

from streamlink import Linker
from streamlink.articles.errors import Embargoed
from streamlink.articles.parse import to_article
from streamlink.database.writing.decoding import ClusterUpdate
from tests.database.news import START, article, merged, withdrawal
from tests.support.database import contents, rows
from tests.support.stream.outputs import cluster, linked, mention


def named(sink):
    found = rows(sink.database, "SELECT article_id, entity_id FROM mentions")
    return " ".join(f"{article}:{entity}" for article, entity in found)


def test_the_newest_revision_stands_and_so_does_a_relinking_of_it(sink):
    sink.load([article("a", "Q1", revision="9"), article("a", "Q2", revision="10")])
    sink.load([article("a", "Q1", revision="9"), article("a", "Q4", revision="11", outdated=True)])
    assert named(sink) == "a:Q2"
    sink.load([article("a", "Q3", revision="10")])
    assert named(sink) == "a:Q3"
    sink.load([article("a", "Q3", revision="10", kb_edits=1)])
    assert sink.changed == 2


def test_only_a_newer_revision_undoes_a_withdrawal(sink):
    sink.load([article("a", "Q1", revision="3"), withdrawal("a", "3")])
    sink.load([article("a", "Q1", revision="3")])
    assert named(sink) == ""
    sink.load([article("a", "Q2", revision="4")])
    assert named(sink) == "a:Q2"


def test_without_versions_a_new_text_undoes_a_withdrawal_and_an_old_one_does_not(sink):
    def load(*texts, **options):
        items = [{"id": "a", "text": text, "withdrawn": not text} for text in texts]
        with Linker.open("starter", **options) as linker:
            sink.load(linker.link_many(items))
        return named(sink)

    assert load("Paris won.", "France won.") == "a:Q142"
    assert load("") == ""
    assert load("Paris won.") == load("France won.", include_text=True) == ""
    assert load("Berlin won.") == load("France won.") == "a:Q64"
    assert load("Paris won.", "France won.", "", "Berlin won.") == "a:Q64"
    assert load("", "Berlin lost.") == "a:Q64"
    assert load("") == load("Berlin won.") == ""


def test_a_withheld_article_comes_back_with_the_same_revision(sink):
    news = {"id": "a", "revision": "2", "text": "The talks open in Paris."}
    with pytest.raises(Embargoed) as held:
        to_article(news | {"pubstatus": "withheld"})
    with Linker.open("starter") as linker:
        for item, expected in (news, "a:Q90"), (held.value.notice, ""), (news, "a:Q90"):
            sink.load(linker.link_many([item]))
            assert named(sink) == expected


def test_nothing_that_only_a_withdrawn_article_said_is_left(sink):
    names = mention("Secret Witness", "NIL-1"), mention("Secret Firm", "NIL-2")
    told = linked("a", *names, title="Secret", text="Secret " * 3000, story="s", kb_edits=1)
    records = [told, linked("b", mention("Acme", "NIL-2"))]
    records.append(cluster("NIL-1", name="Secret Witness", examples=["a"]))
    sink.load(records)
    assert "secret" in str(contents(sink.database)).lower()
    sink.load([withdrawal("a")])
    sink.erase_old_text(at_once=True)
    after = contents(sink.database)
    assert "secret" not in str(after).lower()
    assert [row[2] for row in after["sink_records"] if row[0] == "a"] == [None]
    if file := sink.database.file:
        assert not any(b"secret" in each.read_bytes().lower() for each in file.parent.iterdir())
    sink.load(records)
    sink.erase_old_text(at_once=True)
    assert contents(sink.database) == after


def test_an_entity_is_described_as_by_the_kb_that_changed_last(sink, queries):
    def kind_after(identifier, day, generation, edits):
        record = article(identifier, "Q1", day=day, kb_generation=generation, kb_edits=edits)
        record["entities"][0]["kind"] = identifier
        sink.load([record])
        return queries.entity("Q1").kind

    edited = int(START.timestamp() * 1e6)
    assert kind_after("starter", 9, "3f2a", 0) == "starter"
    assert kind_after("built", 8, "20260201T000000Z-d9f6d2", 0) == "built"
    assert kind_after("edited", 7, "20260201T000000Z-d9f6d2", edited) == "edited"
    assert kind_after("edited again", 6, "20260201T000000Z-d9f6d2", edited + 1) == "edited again"
    assert kind_after("rebuilt", 5, "20260401T000000Z-000000", edited + 1) == "rebuilt"
    assert kind_after("by a slow worker", 10, "20260201T000000Z-d9f6d2", edited) == "rebuilt"


def test_a_chain_of_merges_renames_earlier_and_later_mentions(sink, queries):
    sink.load([article("a", "NIL-1", "NIL-2"), merged("NIL-1", "NIL-2")])
    sink.load([merged("NIL-2", "Q1")])
    sink.store([ClusterUpdate("NIL-1", None)])  # its record has expired
    sink.load([article("late", "NIL-1")])
    assert named(sink) == "a:Q1 a:Q1 late:Q1"
    found = queries.entity("NIL-1")
    assert (found.id, found.name, found.nil) == ("Q1", "Title of Q1", False)
    assert (found.articles, found.mentions) == (2, 3)


def test_an_entity_can_take_its_old_id_back(sink):
    sink.load([article("a", "Q1"), merged("Q1", "crm:7", 5), article("b", "crm:7")])
    assert named(sink) == "a:crm:7 b:crm:7"
    sink.load([merged("crm:7", "Q1", 9)])
    sink.load([merged("Q1", "crm:7", 5)])
    assert named(sink) == "a:Q1 b:Q1"
    sink.load([merged("Q1", "crm:7", 12)])
    assert named(sink) == "a:crm:7 b:crm:7"


def test_a_rejected_cluster_has_no_mentions_until_that_is_undone(sink, queries):
    sink.load([article("a", "NIL-1", "Q1"), cluster("NIL-1", revision=2, rejected=True)])
    sink.load([article("b", "NIL-1"), cluster("NIL-1", revision=1)])
    assert (named(sink), queries.entity("NIL-1")) == ("a:Q1", None)
    sink.load([cluster("NIL-1", revision=3)])
    assert named(sink) == "a:NIL-1 a:Q1 b:NIL-1"


def test_any_text_and_the_longest_ids_can_be_stored_and_found(sink, queries):
    rng = random.Random(0)
    long = "".join(chr(rng.randrange(0x4E00, 0x9FFF)) for _ in range(4000))
    odd = "a\0b\ud800c 😀 \\u0000 \t\n\\ ' \" %s"
    stored = "a\ufffdb\ufffdc 😀 \\u0000 \t\n\\ ' \" %s"
    sink.load([linked(odd, mention(odd, odd), text=odd, meta={odd: [odd]}, story=odd)])
    sink.load([linked(long + n, mention(long, long), story=long, meta=0) for n in "12"])
    found = queries.article(odd)
    assert (found.text, found.meta, found.entities[0].name) == (stored, {stored: [stored]}, stored)
    assert queries.article(long + "2").meta == 0
    assert queries.entity(long).articles == queries.story(long).article_count == 2
