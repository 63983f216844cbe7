"""Embargoes and withdrawals in the less usual places where sources put them."""

import json

import pytest

from streamlink import Linker
from streamlink.articles.errors import Rejected
from streamlink.articles.parse import read_message
from streamlink.stream.inputs import Input

FAR = "2999-01-01T00:00:00Z"
STORY = {"id": "a", "text": "Kenya signs the treaty."}


def read(record):
    return read_message(json.dumps(record).encode())


@pytest.mark.parametrize("flag", [False, True, "no"])
def test_an_embargos_end_counts_whatever_a_flag_beside_it_says(flag):
    [held] = read(STORY | {"embargoed": flag, "embargoed_until": FAR})
    assert held.until == FAR


def test_the_embargo_of_a_response_holds_all_its_items():
    items = read({"embargoed": FAR, "items": [STORY, STORY | {"id": "b", "embargoed": False}]})
    assert [item.until for item in items] == [FAR, FAR]
    [held] = read({"embargoed": False, "items": [STORY | {"embargoed": FAR}]})
    assert isinstance(held, Rejected)


def test_in_one_response_a_withdrawal_wins_over_a_text_that_it_cannot_be_compared_with():
    cancel = {"id": "a", "pubstatus": "canceled", "updated": "2026-03-02T12:00:00Z"}
    for items in ([STORY | {"version": 1}, cancel], [cancel, STORY | {"version": 1}]):
        assert [item.withdrawn for item in read({"items": items})] == [False, True]


def test_a_stream_leaves_out_an_outdated_revision_and_a_list_marks_it():
    said = [{"id": "a", "revision": 2, "withdrawn": True}, STORY | {"revision": 1}]
    with Linker.open("starter") as linker:
        assert [r["revision"] for batch in linker.link_stream(said) for r in batch] == ["2"]
        assert [record.get("outdated") for record in linker.link_many(said)] == [None, True]


def test_of_two_items_with_one_id_and_no_version_the_held_one_counts():
    items = read([STORY, STORY | {"embargoed": FAR}])
    assert [a.revision.status for a in Input.of_items(items, None).articles] == ["embargoed"]


def test_a_status_of_embargoed_holds_until_the_embargos_end_if_it_has_one():
    held = STORY | {"pubstatus": "Embargoed"}
    assert [(each.embargoed, each.until) for each in read(held)] == [(True, None)]
    assert read(held | {"embargoed": FAR})[0].until == FAR
    assert read(held | {"embargoed": "2020-01-01"})[0].text == STORY["text"]


@pytest.mark.parametrize("end", ["20990101", "209901010000", 209901010000, "20990101000000"])
def test_an_embargos_end_in_bare_digits_is_not_taken_for_epoch_time(end):
    assert read(STORY | {"embargoed": end})[0].until == "2099-01-01T00:00:00Z"
