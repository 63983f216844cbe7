"""A listed name is likely to mean the user's entity, and the context still decides."""

import pytest

from streamlink import Linker
from tests.kb.test_commands import Kb
from tests.support.kb import make_kb

ENTITIES = [
    {"title": "Atlas Air", "type": "ORG", "description": "Cargo airline with flights from Miami"},
    {"title": "Atlas (rocket)", "aliases": ["Atlas"], "description": "Unmanned launcher"},
    {"title": "Mercury (planet)", "aliases": ["Mercury"], "description": "Planet near the Sun"},
    {"title": "Sun", "description": "Star", "related": ["Mercury (planet)"]},
]
ROWS = [
    {"title": "Atlas Air", "aliases": ["Atlas"]},
    {"id": "crm:1", "title": "Mercury", "type": "ORG", "description": "Parcel courier"},
    {"id": "crm:2", "title": "Zentrovia Labs", "type": "ORG"},
]


@pytest.fixture(scope="module")
def linker(tmp_path_factory):
    kb = Kb(tmp_path_factory.mktemp("listed"))
    make_kb(kb.folder, ENTITIES)
    assert "2 added, 1 updated" in kb.add(*ROWS).stderr
    with Linker.open(kb.folder, context=False) as linker:
        yield linker


@pytest.mark.parametrize(
    ("text", "name", "title"),
    [
        ("The airline Atlas cancelled its cargo flights.", "Atlas", "Atlas Air"),
        ("An unmanned Atlas rocket launched a satellite.", "Atlas", "Atlas (rocket)"),
        ("The courier Mercury lost a parcel.", "Mercury", "Mercury"),
        ("Mercury is the planet closest to the Sun.", "Mercury", "Mercury (planet)"),
        ("Nobody had heard of Zentrovia Labs.", "Zentrovia Labs", "Zentrovia Labs"),
    ],
)
def test_the_context_decides(linker, text, name, title):
    start = text.index(name)
    [mention] = linker.link({"text": text, "spans": [[start, start + len(name)]]})["mentions"]
    assert mention["entity"]["title"] == title


def test_a_shared_name_is_less_sure_without_context(linker):
    bare, told = (
        linker.link({"text": text, "spans": [[0, 7]]})["mentions"][0]
        for text in ("Mercury said nothing.", "Mercury said its courier had lost the parcel.")
    )
    assert bare["confidence"] < 0.97 and bare["confidence"] < told["confidence"]
