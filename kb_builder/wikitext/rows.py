"""Tables and lists as lines of text, which read like the results and standings in news."""

import re
from collections.abc import Iterator

ROWS_PER_CHUNK = 8
_MIN_ROWS = 3
_MAX_ROW = 600
_CELL_ATTRIBUTES = re.compile(r"^[^\[\]{}|]*=[^\[\]{}|]*\|")
_CELL_BREAK = re.compile(r"\|\||!!")


def row_chunks(text: str) -> Iterator[tuple[str, list[str]]]:
    """Yields a section's heading with a few of its linked rows, still as wikitext."""
    heading = ""
    chunk: list[str] = []
    for row in _rows(text):
        is_heading = row.startswith("==")
        if is_heading or len(chunk) == ROWS_PER_CHUNK:
            yield from _if_well_linked(heading, chunk)
            chunk = []
        if is_heading:
            heading = row.strip("= ")
        elif "[[" in row and len(row) <= _MAX_ROW:
            chunk.append(row)
    yield from _if_well_linked(heading, chunk)


def _if_well_linked(heading: str, chunk: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Leaves out a list of bare links, as under "See also", which gives a ranker no context."""
    if len(chunk) >= _MIN_ROWS and sum(row.count("[[") for row in chunk) >= 1.5 * len(chunk):
        yield heading, chunk


def _rows(text: str) -> Iterator[str]:
    """Headings, table rows with their cells joined, bullets, and lines that are no sentences."""
    cells: list[str] = []
    is_in_table = False
    for line in text.split("\n"):
        if line.startswith(("{|", "|-", "|}")):
            yield " ".join(cells)
            cells, is_in_table = [], not line.startswith("|}")
        elif line.startswith(("|", "!")):
            if is_in_table:
                cells += (_CELL_ATTRIBUTES.sub("", cell) for cell in _CELL_BREAK.split(line[1:]))
        elif line.startswith(("*", "#")):
            yield line.lstrip("*#: ")
        elif line and not line.endswith((".", ">", "}}")):
            yield line
