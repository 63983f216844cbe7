import pytest

from tests.support.engine.linking import marked


def saliences(linker, text):
    record = linker.link(marked(text), remember=False)
    return {entity["name"]: entity["salience"] for entity in record["entities"]}


@pytest.mark.parametrize(
    "text",
    [
        "LYON, March 2 ([Zentro Wire]) - [France] voted.",
        "([Zentro Wire]) [France] voted.",
        "By [Zentro Wire]\n\n[France] voted.",
        "[France] voted.\n\n(Reporting by [Zentro Wire]; Editing by someone)",
        "[France] voted.\n[Zentro Wire] contributed to this report.",
    ],
)
def test_a_credit_or_byline_has_no_salience(linker, text):
    assert saliences(linker, text) == {"France": 1, "Zentro Wire": 0}


def test_a_sentence_that_starts_with_by_is_no_byline(linker):
    assert saliences(linker, "By Monday, [France] had voted.") == {"France": 1}


def test_frequent_and_early_entities_come_first(linker):
    found = saliences(linker, "[Peru] met [Chile]. Later [Japan] joined, and [Japan] stayed.")
    assert list(found) == ["Japan", "Peru", "Chile"]
    assert sum(found.values()) == pytest.approx(1, abs=1e-3)
