"""An entity's kind and attributes reach the linked article and `kb lookup`."""

import json

import msgspec
import pytest
from click.testing import CliRunner

from streamlink import Linker
from streamlink.cli.commands.kb import command
from streamlink.kb.entries import Entry
from streamlink.kb.records import FACTS, Entity
from streamlink.kb.starter.build import build_from_entries

FIRM = {"kind": "company", "ticker": "ZTV", "country": "Norway", "coordinates": [59.9, 10.75]}
FOUNDER = {"kind": "businessperson", "gender": "female", "birth_year": 1961}


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    rows = [
        {"title": "Zentrovia Labs", **FIRM},
        {"title": "Marit Quellmark", **FOUNDER},
        {"title": "Brindlehaven", "type": "LOC"},
    ]
    folder = tmp_path_factory.mktemp("details") / "kb"
    entries = [msgspec.convert(row | {"popularity": 5000}, Entry) for row in rows]
    build_from_entries(entries, folder, "test")
    return folder


def details(record):
    return {
        entity["name"]: (entity["kind"], entity.get("attributes", "absent"))
        for entity in record["entities"]
    }


def test_entities_have_a_kind_or_null_and_attributes_if_any(kb):
    text = "Marit Quellmark founded Zentrovia Labs in Brindlehaven with Osric Vandeleur."
    expected = {
        "Zentrovia Labs": ("company", {name: FIRM[name] for name in FIRM.keys() - {"kind"}}),
        "Marit Quellmark": ("businessperson", "absent"),
        "Brindlehaven": (None, "absent"),
        "Osric Vandeleur": (None, "absent"),
    }
    with Linker.open(kb) as linker:
        first = linker.link({"id": "1", "text": text})
        assert details(first) == expected
        details(first)["Zentrovia Labs"][1]["coordinates"].clear()
        assert details(linker.link({"id": "2", "text": text})) == expected


def test_lookup_shows_them(kb):
    def lookup(*arguments):
        return CliRunner().invoke(command, ["lookup", *arguments, "--kb", str(kb)]).stdout

    assert "kind: businessperson; gender: female; birth year: 1961" in lookup("Marit Quellmark")
    assert (
        json.loads(lookup("Zentrovia Labs", "--json")).items() >= (FIRM | {"type": "ORG"}).items()
    )


def test_a_record_that_ends_before_the_facts_has_none():
    stored = msgspec.msgpack.encode(["Q1", None, "A", "", None, 0, 0, 0, 0, b"", b"", b""])
    entity = msgspec.msgpack.decode(stored, type=Entity)
    assert {getattr(entity, fact) for fact in FACTS} == {None}
