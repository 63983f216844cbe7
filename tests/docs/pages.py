"""Reads the code blocks of a Markdown page, and the marks that say how to run them.

A mark is an HTML comment right above a block, `<!-- test: KIND VALUE -->`:

    setup COMMAND        run this hidden shell command first
    replace OLD => NEW   run the block with OLD swapped for NEW
    file NAME            save the block as NAME in place of running it
    exit N               expect this exit status
    prints TEXT          expect TEXT in what it prints
    terminal             run it with a terminal as its output
    output               this block shows what the block before it prints; see `missing_lines`
    background           keep it running until the page ends (implied for servers and `tail`)
    options              only check that the commands' options exist
    elsewhere PATH       the test at PATH runs it
"""

import re
from dataclasses import dataclass

import pytest

from tests.support.programs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))

KINDS = set(re.findall(r"(?m)^    (\w+)", __doc__))
LANGUAGES = {"sh", "python", "text", "json", "jsonl", "csv", "yaml", "xml", "toml", "mermaid"}

_MARK = re.compile(r"<!-- test: (\S+) ?(.*?) *-->")
_COLOUR = re.compile("\x1b\\[[0-9;]*[mK]")
_BLOCK = re.compile(
    r"^(?P<marks>(?: *<!-- test: .*-->\n+)*)"
    r"(?P<indent> *)```(?P<language>\w*)\n(?P<code>(?:.*\n)*?) *```$",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Block:
    line: int
    language: str
    code: str
    marks: list[tuple[str, str]]

    def marked(self, kind: str) -> list[str]:
        return [value for name, value in self.marks if name == kind]

    @property
    def is_run(self) -> bool:
        only_checked = any(map(self.marked, ("file", "options", "elsewhere")))
        return self.language in ("sh", "python") and not only_checked

    @property
    def lines(self) -> list[str]:
        """Shell lines, with continued ones joined."""
        return self.code.replace("\\\n", " ").splitlines()


def read_blocks(page: str) -> list[Block]:
    blocks = [_block(page, match) for match in _BLOCK.finditer(page)]
    placed = sum(len(block.marks) for block in blocks)
    assert placed == len(_MARK.findall(page)), "a mark is not right above a block"
    return blocks


def missing_lines(shown: str, printed: str) -> list[str]:
    """The lines that a page shows and the program did not print.

    Lines may come in any order, as Kafka's partitions do. `...` stands for any text. A decimal
    stands for any other, since timings and scores depend on the machine.
    """
    lines = [" ".join(line.split()) for line in _COLOUR.sub("", printed).splitlines()]

    def is_printed(line: str) -> bool:
        parts = (re.escape(part) for part in " ".join(line.split()).split("..."))
        pattern = re.sub(r"\d+\\\.\d+", lambda _: r"\d+\.\d+", ".*".join(parts))
        return any(re.fullmatch(pattern, each) for each in lines)

    return [line for line in shown.splitlines() if line.strip() and not is_printed(line)]


def _block(page: str, match: re.Match[str]) -> Block:
    line = page.count("\n", 0, match.start("code"))
    language = match["language"]
    assert language in LANGUAGES, f"line {line}: name the language (sh, python, text, ...)"
    marks = _MARK.findall(match["marks"])
    assert {kind for kind, _ in marks} <= KINDS, f"line {line}: unknown mark in {marks}"
    code = re.sub(f"(?m)^{match['indent']}", "", match["code"])
    for old, new in (value.split("=>") for kind, value in marks if kind == "replace"):
        assert old.strip() in code, f"line {line}: nothing to replace for {old!r}"
        code = code.replace(old.strip(), new.strip())
    return Block(line, language, code, marks)
