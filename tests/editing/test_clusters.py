"""Decisions about clusters, on a state folder."""

import json

import pytest

from streamlink import Linker, StreamlinkError
from streamlink.editing import Desk, StateFolder
from streamlink.memory.editing.operations import released_id
from streamlink.memory.memory import Memory
from streamlink.memory.settings import DAY, MemorySettings
from tests.support.engine.evidence import NOON, STRIKE, article
from tests.support.newsroom import id_of, story


def test_a_merge_adds_the_counts_and_holds_for_later_articles(room):
    assert "is merged into" in room.run("clusters", "merge", room.nwosu, room.okafor)
    assert room.records()[room.nwosu]["merged_into"] == room.okafor
    [later] = room.link("bonds")
    assert id_of(later, "Chidiebere Nwosu") == room.okafor
    assert room.nwosu not in room.listed()
    assert room.listed()[room.okafor] == 4
    assert "Chidiebere Nwosu" in room.records()[room.okafor]["aliases"]


def test_an_undone_merge_gives_back_all_articles_under_a_new_id(room):
    room.run("clusters", "merge", room.nwosu, room.okafor)
    room.link("bonds")
    new = room.undo_last().split()[-1]
    assert (room.listed()[room.okafor], room.listed()[new]) == (2, 2)
    assert room.records()[room.nwosu]["merged_into"] == room.okafor
    assert id_of(room.link("pension")[0], "Chidiebere Nwosu") == new
    assert room.run("decisions", "list") == ""


def test_a_withdrawn_name_leaves_the_cluster_that_it_was_merged_into(room):
    room.run("clusters", "merge", room.nwosu, room.okafor)
    room.link({"id": "pension", "pubstatus": "canceled", "version": 2})
    assert room.listed()[room.okafor] == 2
    assert "Nwosu" not in json.dumps(room.records())


def test_a_split_keeps_two_firms_apart_until_it_is_undone(room):
    new = room.split_off_paint()
    assert (room.listed()[room.labs], room.listed()[new]) == (2, 1)
    both = {"id": "both", "text": f"{story('paint')['text']} {story('drug')['text']}"}
    later = room.link("varnish", "malaria", "paint", both)
    assert [id_of(each, "Zentrovia Labs") for each in later[:3]] == [new, room.labs, new]
    assert room.listed()[room.labs] + room.listed()[new] == 6
    room.undo_last()
    assert (room.listed()[room.labs], room.records()[new]["merged_into"]) == (6, room.labs)


@pytest.mark.parametrize("action", ["reject", "promote", "merge"])
def test_a_split_is_undone_only_after_what_was_decided_about_its_new_half(room, action):
    new, desk = room.split_off_paint(), Desk(StateFolder(room.state), room.kb)
    split = max(desk.decisions())
    room.run("clusters", action, new, *[room.quorbix] * (action == "merge"))
    with pytest.raises(StreamlinkError, match="takes that back"):
        desk.undo(split)
    room.undo_last()
    assert len(desk.undo(split)) == 1
    assert room.listed()[room.labs] == 3


def test_a_rejected_name_is_no_mention_until_that_is_undone(room):
    before = room.listed()
    room.run("clusters", "reject", room.quorbix)
    [later] = room.link("mine")
    assert (later["mentions"], later["entities"]) == ([], [])
    assert room.listed().keys() == before.keys() - {room.quorbix}
    room.run("decisions", "undo", room.quorbix)
    assert room.listed()[room.quorbix] == 2


@pytest.mark.parametrize(
    ("options", "entity"), [((), "user:Chidi_Okafor"), (("--as", "Vienna"), "enwiki:Vienna")]
)
def test_a_promoted_cluster_is_an_entity_until_that_is_undone(room, options, entity):
    room.run("clusters", "merge", room.nwosu, room.okafor)
    room.run("clusters", "promote", room.okafor, *options)
    assert room.records()[room.okafor]["merged_into"] == entity
    strike, _, bonds = room.link("strike", "talks", "bonds")
    assert id_of(strike, "Chidi Okafor") == id_of(bonds, "Chidiebere Nwosu") == entity
    assert room.records()[room.okafor]["entity"]["id"] == entity

    new = room.undo_last().split()[-1]
    strike, pension = room.link("strike", "pension")
    assert id_of(strike, "Chidi Okafor") == id_of(pension, "Chidiebere Nwosu") == new


def test_a_promoted_entity_is_linked_without_the_memory(room):
    room.run("clusters", "promote", room.quorbix)
    with Linker.open(room.kb) as linker:
        assert id_of(linker.link(story("mine")), "Quorbix Holdings") == "user:Quorbix_Holdings"


def test_a_decision_outlasts_the_expiry_of_clusters(tmp_path):
    def feed(days):
        memory = Memory(MemorySettings(expiry=8 * DAY), tmp_path)
        for day in days:
            texts = [article(f"{day}.{n}", "Rain.", time=NOON + day * DAY) for n in range(256)]
            named = [article("a", STRIKE[0], "Ada Obi", "Bo Li")] if day == 0 else []
            with memory.transaction():
                for ticket in memory.recall(texts + named):
                    memory.cluster(ticket, ticket.evidence.names)
        records = list(memory.clusters())
        memory.close()
        return records

    rejected, _ = feed([0])
    Desk(StateFolder(tmp_path)).reject(rejected["id"])
    assert [(each["id"], each["rejected"]) for each in feed(range(1, 20))] == [
        (rejected["id"], True)
    ]


def test_a_mistake_is_refused_and_changes_nothing(room):
    room.run("clusters", "reject", room.quorbix)
    before, desk = room.records(), Desk(StateFolder(room.state), room.kb)
    for mistake, why in [
        (lambda: desk.merge("NIL-0", room.okafor), "no cluster"),
        (lambda: desk.reject("NIL-\udc80"), "Unicode"),
        (lambda: desk.merge(room.okafor, room.okafor), "same cluster"),
        (lambda: desk.merge(room.okafor, room.quorbix), "is rejected"),
        (lambda: desk.split(room.okafor, ["drug"]), "not known to have"),
        (lambda: desk.split(room.okafor, ["strike", "talks"]), "all the articles"),
        (lambda: desk.promote(room.okafor, "Nowhere"), "no entity"),
        (lambda: desk.correct("strike", "?", "Paris"), "a letter"),
        (lambda: desk.correct("\udc80", "Lagos", "Paris"), "Unicode"),
        (lambda: desk.ignore("Lagos", undo=True), "not ignored"),
        (lambda: desk.undo(7), "No decision"),
        (lambda: Desk(StateFolder(room.state), "starter").promote(room.okafor), "bundled"),
        (lambda: Desk(StateFolder(room.kb)).clusters(), "not a state folder"),
        (lambda: Desk(kb=room.state).ignore("Lagos"), "not a KB"),
        (lambda: Desk().clusters(), "--state"),
    ]:
        with pytest.raises(StreamlinkError, match=why):
            mistake()
    assert (room.records(), len(desk.decisions())) == (before, 1)


def test_a_rejected_or_merged_name_holds_in_an_unrelated_story(room):
    room.run("clusters", "reject", room.nwosu)
    room.run("clusters", "merge", room.quorbix, room.labs)
    text = "The soprano Chidiebere Nwosu sang Verdi in Vienna, at a gala of Quorbix Holdings."
    [gala] = room.link({"id": "gala", "text": text})
    assert (id_of(gala, "Chidiebere Nwosu"), id_of(gala, "Quorbix Holdings")) == (None, room.labs)


def test_the_list_shows_a_hostile_name_as_text(room):
    room.link({"id": "\x1b[2J", "text": "Ada Brenko spoke."})
    assert "Ada Brenko  [\\x1b[2J]" in room.run("clusters", "list")


@pytest.mark.parametrize("by_new_id", [False, True])
def test_a_merge_is_undone_after_its_clusters_have_left_an_entity(room, by_new_id):
    room.run("clusters", "merge", room.nwosu, room.okafor)
    room.run("clusters", "promote", room.okafor)
    okafor = room.undo_last().split()[-1]
    said = room.run("decisions", "undo", released_id(room.nwosu) if by_new_id else room.nwosu)
    assert "No cluster" not in said
    assert (room.listed()[okafor], room.listed()[said.split()[-1]]) == (2, 1)


def test_an_id_from_before_an_undo_does_not_decide_about_the_other_cluster(room):
    room.run("clusters", "merge", room.nwosu, room.okafor)
    new = room.undo_last().split()[-1]
    with pytest.raises(StreamlinkError, match=f"It is now {new}"):
        room.run("clusters", "reject", room.nwosu)
    assert room.okafor in room.listed()


def test_removing_a_promoted_entity_ends_the_decision(room):
    room.run("clusters", "promote", room.okafor)
    room.run("kb", "remove", "user:Chidi_Okafor")
    assert room.run("decisions", "list") == ""
    room.run("clusters", "promote", id_of(room.link("talks")[0], "Chidi Okafor"))
    assert len(room.run("decisions", "list").splitlines()) == 1


def test_a_promotion_is_undone_only_after_those_that_joined_its_entity(room):
    room.run("clusters", "promote", room.okafor)
    room.run("clusters", "promote", room.nwosu, "--as", "user:Chidi_Okafor")
    with pytest.raises(StreamlinkError, match="first: 'Chidiebere Nwosu'"):
        room.run("decisions", "undo", room.okafor)
    ids = [room.undo_last().split()[-1] for _ in range(2)]
    assert [room.listed()[each] for each in ids] == [1, 2]


def test_a_wrong_folder_is_not_taken_for_one_without_decisions(tmp_path):
    with pytest.raises(StreamlinkError, match="not a state folder"):
        Desk(StateFolder(tmp_path)).decisions()


def test_a_decision_reads_neither_all_clusters_nor_more_of_the_kb_than_it_needs(room, monkeypatch):
    desk = Desk(StateFolder(room.state), room.kb)
    desk.promote(room.quorbix)
    new = room.split_off_paint()
    with monkeypatch.context() as patch:
        patch.delattr(Memory, "clusters")
        patch.delattr("streamlink.editing.desk.KnowledgeBase")
        desk.merge(room.nwosu, room.okafor)
        desk.reject(new)
        desk.ignore("Lagos")
        assert {each.action for each in desk.labels()} >= {"merge", "promote", "ignore"}
        released = desk.undo(room.nwosu)[1].split()[-1]
    assert (room.listed()[released], room.records()[new]["rejected"]) == (1, True)


def test_the_clusters_about_an_id_are_those_that_merges_tie_to_it(room):
    room.run("clusters", "merge", room.nwosu, room.okafor)
    room.run("clusters", "merge", room.okafor, room.labs)
    records, tied = room.records(), {room.nwosu, room.okafor, room.labs}
    for each in tied:
        assert StateFolder(room.state).clusters([each]) == {key: records[key] for key in tied}
