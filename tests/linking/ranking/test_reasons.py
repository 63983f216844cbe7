"""The sentences that say why one answer beat another."""

import pytest

from streamlink import Linker
from tests.support.kb import make_kb


def contest(linker, text, name):
    span = [text.index(name), text.index(name) + len(name)]
    found = linker.link({"text": text}, remember=False, explain=True)["mentions"]
    mention = next(each for each in found if [each["start"], each["end"]] == span)
    return mention, mention["explanation"]["contest"]


@pytest.mark.parametrize(
    ("text", "winner", "runner_up"),
    [
        ("The prime minister of Georgia spoke in Tbilisi and Texas.", "(country)", "(U.S. state)"),
        ("Georgia's governor spoke in Atlanta.", "(U.S. state)", "(country)"),
    ],
)
def test_the_winner_is_held_against_the_runner_up(linker, text, winner, runner_up):
    mention, found = contest(linker, text, "Georgia")
    titles = {each["id"]: each["title"] for each in mention["explanation"]["candidates"]}
    assert found["winner"] == mention["entity"]["id"]
    assert titles[found["winner"]].endswith(winner)
    assert titles[found["runner_up"]].endswith(runner_up)
    assert found["reasons"]
    for reason in found["reasons"]:
        assert reason["about"] == found["winner" if reason["in_favour"] else "runner_up"]
        assert titles[reason["about"]] in reason["text"]


def test_nothing_is_held_against_a_clear_winner(linker):
    _, found = contest(linker, "The crowd cheered as Barack Obama spoke.", "Barack Obama")
    assert found["reasons"]
    assert all(each["in_favour"] for each in found["reasons"])
    assert not any("person" in each["text"] for each in found["reasons"])


def test_nil_is_explained_by_what_its_rival_lacks(tmp_path):
    kb = make_kb(tmp_path / "kb", [{"title": "John Miller (cricketer)", "type": "PER"}])
    with Linker.open(kb) as linker:
        mention, found = contest(linker, "A baker, John Miller, sells bread.", "John Miller")
    assert mention["nil"] and found["winner"] is None
    assert found["reasons"]
    for reason in found["reasons"]:
        assert (reason["about"], reason["in_favour"]) == (found["runner_up"], False)
