"""A tiny wiki in which "Mercury" is ambiguous, and model-written gold documents about it.

`python -m tests.support.mercury_wiki DUMP GOLD` writes both.
"""

import json
import re
import sys
from pathlib import Path

from click.testing import CliRunner

from streamlink.cli.main import streamlink
from tests.support.kb import write_dump

PAGES = {
    "Mercury (planet)": "'''Mercury''' is a planet that orbits the [[Sun]], inside [[Venus]].",
    "Venus": "'''Venus''' is a planet that orbits the [[Sun]] beyond [[Mercury (planet)|Mercury]].",
    "Sun": "The '''Sun''' is a star. [[Mercury (planet)|Mercury]] and [[Venus]] orbit it.",
    "Freddie Mercury": "'''Freddie Mercury''' was the singer of the rock band [[Queen]].",
    "Queen": "'''Queen''' is a rock band from [[London]]. [[Freddie Mercury|Mercury]] sang in it.",
    "London": "'''London''' is a city, and the home of [[Queen]] and of the [[World Rock Union]].",
    "World Rock Union": "The '''World Rock Union''' is a guild of singers in [[London]].",
    "Londinium": "#REDIRECT London",
}

STORIES = [
    "A probe left [Venus] for [Mercury|Mercury (planet)], which orbits the [Sun].",
    "The planet [Mercury|Mercury (planet)] crossed the [Sun], said [Ada Quill|].",
    "[Mercury|Mercury (planet)] and [Venus] orbit a star, the [Sun].",
    "[Queen] played in [London], where the singer [Mercury|Freddie Mercury] lived.",
    "The rock band [Queen] mourned [Mercury|Freddie Mercury], said [Zentrovia|].",
    "Fans of [Queen] in [London] sang for [Mercury|Freddie Mercury].",
]


def build_mercury_kb(folder: Path) -> Path:
    dump = write_dump(folder / "dump.xml", PAGES)
    arguments = ["kb", "build", dump, "--out", folder / "kb", "--language-model", "--no-fit"]
    result = CliRunner().invoke(streamlink, map(str, arguments), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return folder / "kb"


def gold_line(document_id: str, marked: str) -> dict:
    """`[Name]` links to that title, `[Name|Title]` to another, and `[Name|]` is NIL."""
    text, mentions = "", []
    for place, piece in enumerate(re.split(r"[][]", marked)):
        name, bar, title = piece.partition("|")
        if place % 2:
            answer = {"nil": True} if bar and not title else {"title": title or name}
            mentions.append({"start": len(text), "end": len(text) + len(name), **answer})
        text += name
    return {"id": document_id, "text": text, "mentions": mentions}


def write_gold(file: Path, stories: list[str] = STORIES) -> Path:
    lines = (json.dumps(gold_line(f"s{n}", story)) + "\n" for n, story in enumerate(stories))
    file.write_text("".join(lines))
    return file


if __name__ == "__main__":
    write_dump(Path(sys.argv[1]), PAGES)
    write_gold(Path(sys.argv[2]))
