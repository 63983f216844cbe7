"""Streams the rows of CSV and TSV as spreadsheets and people save them."""

import importlib.util
import re
from collections.abc import Collection, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from streamlink.text.decoding import NOT_DECODED, as_text, has_surrogates
from streamlink.text.json_records import MAX_RECORD_SIZE, TOO_LARGE, BadLine, read_json

_DELIMITERS = "\t,;|"  # tab first: a table of one column is then not split at its commas
_LONGEST_HEADER = 10_000
_MOST_TITLE_ROWS = 30
_MOST_BLANK_ROWS = 2**20  # a whole spreadsheet's
_NOT_IN_KEY = re.compile(r"[\W_]+")

# A second instance of the module behind `csv`, so that its limit on a cell is not the process's.
_spec: Any = importlib.util.find_spec("_csv")
csv: Any = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(csv)
csv.field_size_limit(2 * MAX_RECORD_SIZE)


class Columns(NamedTuple):
    """How to tell the header from the rows above it. Names are spelled as `field_key` does."""

    required: Collection[str]  # the header has at least one of these
    known: Collection[str]  # all the names that the caller understands
    advice: str  # what to tell a user whose table has no such header


class HeaderRow(NamedTuple):
    known: list[str]  # the keys of the names that the caller understands
    names: list[str]
    delimiter: str


def field_key(name: str) -> str:
    """One spelling for "Published At", "published_at" and "publishedAt"."""
    return _NOT_IN_KEY.sub("", name.casefold())


def read_records(
    path: Path, columns: Columns, encoding: str | None = None
) -> Iterator[tuple[int, dict[str, Any]] | BadLine]:
    """The records of a table (.csv, .tsv, .txt) or of any other file as JSON, with their lines."""
    with as_text(path.open("rb"), encoding) as text:
        is_table = path.suffix.lower() in (".csv", ".tsv")
        if path.suffix.lower() == ".txt":  # a spreadsheet saves its tab-separated text so
            is_table = not text.read(_LONGEST_HEADER).lstrip().startswith(("{", "[", "```"))
            text.seek(0)
        yield from read_table(text, columns) if is_table else read_json(text)


def read_table(text: TextIO, columns: Columns) -> Iterator[tuple[int, dict[str, str]] | BadLine]:
    """Yields each row's line and its trimmed cells by column name. Blank rows are left out."""
    lines = iter(partial(text.readline, MAX_RECORD_SIZE + 1), "")
    header, top, above = None, [], 0
    for line in islice(lines, _MOST_TITLE_ROWS):
        top.append(line)
        if (found := as_header(line, columns)) and (not header or len(set(found.known)) > 1):
            header, above = found, len(top)
            if len(set(found.known)) > 1:  # a row with one known name may be only a title
                break
    if header is None:
        if first := "".join(top).strip()[:60]:
            reason = f"no header row was found (the table starts {first!r}); {columns.advice}"
            yield BadLine(1, NOT_DECODED if has_surrogates(first) else reason)
    elif "\0" in top[above - 1]:  # UTF-16, whose ASCII would pass for UTF-8
        yield BadLine(above, NOT_DECODED)
    elif twice := [key for key in header.known if header.known.count(key) > 1]:
        yield BadLine(above, f"two columns are named {twice[0]!r}; rename one")
    else:
        yield from _rows(chain(top[above:], lines), header, above + 1)


def as_header(line: str, columns: Columns) -> HeaderRow | None:
    """The line as a header, split by whichever delimiter shows the most known names."""
    headers = []
    for delimiter in _DELIMITERS if len(line) <= _LONGEST_HEADER else "":
        cells: list[str] = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        if not set(keys := list(map(field_key, cells))).isdisjoint(columns.required):
            known = [key for key in keys if key in columns.known]
            headers.append(HeaderRow(known, [cell.strip() for cell in cells], delimiter))
    return max(headers, key=lambda header: (len(header.known), len(header.names)), default=None)


def _rows(
    lines: Iterator[str], header: HeaderRow, line: int
) -> Iterator[tuple[int, dict[str, str]] | BadLine]:
    row: list[str] = []  # the lines of the row in hand
    size = blanks = 0

    def noted(text: str) -> str:
        nonlocal size
        row.append(text)
        if (size := size + len(text)) > MAX_RECORD_SIZE:
            raise OverflowError(TOO_LARGE)
        return text

    width, delimiter = len(header.names), header.delimiter
    rows = csv.reader(map(noted, lines), delimiter=delimiter, skipinitialspace=True, strict=True)
    while blanks < _MOST_BLANK_ROWS:
        line, size, row[:] = line + len(row), 0, []
        try:
            cells = next(rows)
        except StopIteration:
            return
        except OverflowError:
            break
        except csv.Error:
            cells = row[0].split("\t")  # much TSV is unquoted, and its quotes are just text
            if delimiter != "\t" or len(cells) != width or len(row) > 1:
                last = line + len(row) - 1
                yield BadLine(line, f"a quote is not closed; all up to line {last} is left out")
                continue
        cells = [cell.strip() for cell in cells]
        blanks = 0 if any(cells) else blanks + 1
        if any(cells[width:]):
            advice = f"put quotes around a cell that contains {delimiter!r}"
            yield BadLine(line, f"the row has {len(cells)} cells, the header {width}; {advice}")
        elif any(map(has_surrogates, cells)):
            yield BadLine(line, NOT_DECODED)
        elif not blanks and cells not in (header.names, ["```"]):
            yield (
                line,
                {name: cell for name, cell in zip(header.names, cells, strict=False) if name},
            )
    reason = TOO_LARGE if size > MAX_RECORD_SIZE else "over a million rows are blank"
    yield BadLine(line, f"{reason}; the rest of the table is left out")
