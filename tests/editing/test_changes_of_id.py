"""What a changed KB does to the ids in a memory."""

import json

import pytest

from streamlink import Linker
from tests.support.kb import make_kb
from tests.support.newsroom import ENTITIES, id_of

OKAFOR = {
    "id": "crm:1",
    "title": "Chidi Okafor",
    "type": "PER",
    "description": "leader of the dockers' union at the Lagos port",
}


def forwards(room):
    return {key: each["merged_into"] for key, each in room.records().items() if "entity" in each}


def add(room, row):
    (file := room.folder / "rows.jsonl").write_text(json.dumps(row))
    room.run("kb", "add", file)


def test_a_cluster_passes_to_an_added_entity_and_returns_when_that_is_removed(room):
    add(room, OKAFOR)
    assert forwards(room) == {room.okafor: "crm:1"}
    assert room.okafor not in room.listed()
    room.run("kb", "remove", "crm:1")
    cluster = id_of(room.link("talks")[0], "Chidi Okafor")
    assert cluster != room.okafor
    assert room.listed()[cluster] == 2


def test_a_cluster_passes_to_an_entity_of_a_rebuilt_kb_unless_an_editor_says_no(room):
    make_kb(room.kb, [*ENTITIES, OKAFOR])
    assert forwards(room) == {room.okafor: "crm:1"}
    new = room.run("decisions", "undo", room.okafor).split()[-1]
    make_kb(room.kb, [*ENTITIES, OKAFOR])
    assert new not in forwards(room)
    assert room.listed()[new] == 2


@pytest.mark.parametrize(
    ("written", "title"),
    [("Quenby Bros Inc", "Quenby Brothers"), ("Quenby Steel Corp", "Quenby Steel")],
)
def test_a_cluster_passes_to_a_bare_page_under_another_form_of_its_name(room, written, title):
    [record] = room.link({"id": "deal", "text": f"{written} said it will sell new bonds."})
    make_kb(room.kb, [*ENTITIES, {"id": "crm:3", "title": title}])
    assert forwards(room) == {id_of(record, written): "crm:3"}


def test_a_renamed_page_and_one_that_gains_a_qid_are_announced(room):
    room.link({"id": "opera", "text": "The opera opened in Vienna, Austria."})
    lagos, *others, vienna = ENTITIES
    renamed = vienna | {"title": "Vienna City", "aliases": ["Vienna"]}
    make_kb(room.kb, [lagos | {"qid": "Q8673"}, *others, renamed])
    assert forwards(room) == {"enwiki:Lagos": "Q8673", "enwiki:Vienna": "enwiki:Vienna_City"}


def test_an_entity_takes_a_users_id_and_gives_it_back(room):
    add(room, {"id": "crm:9", "qid": "Q90", "title": "Paris", "type": "LOC"})
    assert id_of(room.link("trial")[0], "Paris") == "crm:9"
    assert forwards(room) == {"Q90": "crm:9"}
    room.run("kb", "remove", "crm:9")
    assert id_of(room.link("trial")[0], "Paris") == "Q90"
    assert forwards(room) == {"crm:9": "Q90"}


def test_a_move_from_the_starter_to_another_kb_is_announced(tmp_path):
    with Linker.open("starter", state=tmp_path / "state") as linker:
        record = linker.link("Joe Biden met Donald Trump in France.")
    assert [id_of(record, name) for name in ("Joe Biden", "France")] == ["Q6279", "Q142"]
    kb = make_kb(tmp_path / "kb", [{"title": "Joe Biden"}, {"qid": "Q142", "title": "France"}])
    with Linker.open(kb, state=tmp_path / "state") as linker:
        changed = {each["id"]: each["merged_into"] for each in linker.memory.clusters()}
    assert changed == {"Q6279": "enwiki:Joe_Biden"}


def test_a_namesake_in_the_rebuilt_kb_does_not_take_the_cluster(room):
    """Of two new entities with the name, the cluster passes to the one that fits its articles."""
    soprano = OKAFOR | {"id": "crm:2", "description": "opera singer", "related": ["Vienna"]}
    make_kb(room.kb, [*ENTITIES, soprano, OKAFOR | {"related": ["Lagos"]}])
    assert forwards(room) == {room.okafor: "crm:1"}


def test_a_cluster_never_passes_to_an_entity_that_its_own_articles_were_not_linked_to(room):
    make_kb(room.kb, [*ENTITIES, OKAFOR | {"title": "Ada Brenko"}])
    room.run("correct", "trip", "Ada Brenko", "--nil")
    room.link({"id": "trip", "text": "Ada Brenko led the dockers' union at the Lagos port."})
    make_kb(room.kb, [*ENTITIES, OKAFOR | {"title": "Ada Brenko"}])
    assert forwards(room) == {}


def test_nor_to_one_whose_name_the_story_took_for_short(room):
    namesakes = [{"title": f"Ada Brenko ({n})", "type": "PER"} for n in ("rower", "chemist")]
    entities = [*ENTITIES, *namesakes]
    make_kb(room.kb, entities)
    room.run("correct", "0", "Maria Ada Brenko", "--nil")
    texts = [
        "Maria Ada Brenko won the rowing final on the lake, and a gold medal.",
        "The gold medal in the rowing final on the lake went to Ada Brenko.",
        "Crowds at the lake cheered Ada Brenko for her gold medal after the rowing final.",
    ]
    records = room.link(*({"id": str(n), "text": text} for n, text in enumerate(texts)))
    assert room.records()[id_of(records[2], "Ada Brenko")]["name"] == "Ada Brenko"
    make_kb(room.kb, entities)
    assert forwards(room) == {}


def test_an_added_namesake_of_another_field_does_not_take_the_cluster(room):
    add(room, OKAFOR | {"description": "American cardiologist in Boston"})
    assert forwards(room) == {}


def test_undo_names_no_new_id_for_a_cluster_whose_articles_have_all_been_linked(room):
    add(room, OKAFOR)
    room.link("strike", "talks")
    said = room.run("decisions", "undo", room.okafor)
    assert said.splitlines()[1].startswith("It has no articles now")


def test_a_promotion_leaves_the_other_half_of_a_split_a_cluster(room):
    paint = room.split_off_paint()
    room.run("clusters", "promote", room.labs)
    assert forwards(room) == {room.labs: "user:Zentrovia_Labs"}
    assert room.listed()[paint] == 1


@pytest.mark.parametrize("is_paint", [False, True])
def test_only_the_half_of_a_split_that_fits_best_passes_to_an_entity(room, is_paint):
    paint = room.split_off_paint()
    described = {"description": "maker of paint and varnish, with a pigment factory and a trial"}
    add(room, {"id": "crm:4", "title": "Zentrovia Labs"} | (described if is_paint else {}))
    assert forwards(room) == {paint if is_paint else room.labs: "crm:4"}


def test_a_promotion_tells_of_an_entity_that_has_the_name_already(room):
    add(room, OKAFOR)
    assert "also has Chidi Okafor (crm:1)" in room.run("clusters", "promote", room.okafor)
    assert "also has" not in room.run("clusters", "promote", room.quorbix)


def test_a_correction_stays_with_the_entity_that_its_id_was_attached_to(room):
    add(room, {"id": "crm:2", "title": "Lutetia Office", "type": "LOC"})
    assert "The id is not checked" in room.run("correct", "strike", "Lagos", "crm:2")
    add(room, {"id": "crm:2", "match": "Paris"})
    room.run("kb", "remove", "crm:2")
    assert id_of(room.link("strike")[0], "Lagos") == "Q90"
    assert room.run("decisions", "list")[18:] == "'Lagos' in strike is Paris (Q90)\n"
    room.undo_last()
    assert id_of(room.link("strike")[0], "Lagos") != "Q90"


def test_a_correction_whose_entity_is_gone_is_listed_as_having_no_effect(room):
    add(room, row := {"id": "crm:2", "title": "Lutetia Office", "type": "LOC"})
    room.run("correct", "strike", "Lagos", "crm:2")
    room.run("kb", "remove", "crm:2")
    assert "no effect" in room.run("decisions", "list")
    add(room, row)
    assert "no effect" not in room.run("decisions", "list")


def test_a_correction_follows_its_entity_to_another_id(room):
    add(room, {"id": "crm:9", "qid": "Q90", "title": "Paris", "type": "LOC"})
    room.run("correct", "strike", "Lagos", "Paris")
    room.run("kb", "remove", "crm:9")
    assert id_of(room.link("strike")[0], "Lagos") == "Q90"
    make_kb(room.kb, [ENTITIES[0], {"title": "Paris"}])
    assert id_of(room.link("strike")[0], "Lagos") == "enwiki:Paris"


@pytest.mark.parametrize("promotes_paint", [False, True])
def test_a_later_namesake_stays_out_of_the_entity_that_it_was_split_from(room, promotes_paint):
    paint, entity = room.split_off_paint(), "user:Zentrovia_Labs"
    room.run("clusters", "promote", paint if promotes_paint else room.labs)
    later = [id_of(each, "Zentrovia Labs") for each in room.link("varnish", "malaria")]
    assert later == ([entity, room.labs] if promotes_paint else [paint, entity])


def test_later_namesakes_follow_a_split_whose_halves_are_both_entities(room):
    paint = room.split_off_paint()
    room.run("clusters", "promote", room.labs)
    room.run("clusters", "promote", paint, "--as", "Vienna")
    later = [id_of(each, "Zentrovia Labs") for each in room.link("varnish", "malaria")]
    assert later == ["enwiki:Vienna", "user:Zentrovia_Labs"]
