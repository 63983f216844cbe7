import unicodedata

import click
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from streamlink.cli.display.terminal import safe, show_record

HOSTILE = "\x1b]0;owned\x07[bold]"


def mention(start, end, text, **decision):
    found = {"field": "text", "start": start, "end": end, "text": text, "type": "PER"}
    return {**found, "confidence": 0.9, "entity": None, "nil": None, **decision}


RECORD = {
    "id": HOSTILE,
    "published": None,
    "title": HOSTILE,
    "text": f"😀 Obama\r\nmet Zed {HOSTILE}",
    "warnings": [HOSTILE],
    "mentions": [
        mention(2, 7, "Obama", entity={"id": "Q76", "title": "Barack Obama"}),
        mention(13, 16, "Zed", nil={"cluster": "NIL-1", "name": HOSTILE}),
    ],
}


def shown(record, **options):
    command = click.command("show")(lambda: show_record(record, **options))
    return CliRunner().invoke(command, color=True, catch_exceptions=False).output


@given(st.text(st.characters(max_codepoint=0xFF) | st.sampled_from("\ud800\u202e\u2028")))
def test_safe_text_is_one_line_without_control_characters(text):
    assert not {unicodedata.category(c) for c in safe(text)} & {"Cc", "Cs", "Zl"}
    assert "\u202e" not in safe(text)


def test_names_are_highlighted_in_place_and_listed():
    output = shown(RECORD)
    assert click.style("Obama", fg="cyan", bold=False, underline=True) in output
    assert "😀 Obama\nmet Zed" in click.unstyle(output)
    assert "Obama -> Barack Obama  Q76 PER 0.90" in click.unstyle(output)


@pytest.mark.parametrize("one_line", [False, True])
def test_users_text_stays_text(one_line):
    output = click.unstyle(shown(RECORD, one_line=one_line))
    assert "\x1b" not in output
    assert r"\x1b]0;owned\x07[bold] (NIL)" in output
    assert (output.count("\n") == 1) == one_line
