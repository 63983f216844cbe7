"""Streams the rows of CSV and TSV as spreadsheets and people save them."""

import importlib.util
import io
import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from streamlink.text.chunks import (
    MAX_RECORD_SIZE,
    NOT_DECODED,
    TOO_LARGE,
    BadLine,
    decode_chunks,
    has_surrogates,
    read_chunks,
)
from streamlink.text.json_records import read_json

_DELIMITERS = "\t,;|"  # tab first: a table of one column is then not split at its commas
_HEADER_SEARCH_LINES = 30
_REREADS_PER_LINE = 10
_LONGEST_HEADER = 10_000
_CODE_FENCE = ["```"]
_NOT_IN_KEY = re.compile(r"[\W_]+")


def _own_csv_parser() -> Any:
    """A second instance of the module behind `csv`, whose limit on a cell is not the process's."""
    spec = importlib.util.find_spec("_csv")
    assert spec and spec.loader
    parser = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(parser)
    parser.field_size_limit(MAX_RECORD_SIZE)
    return parser


csv = _own_csv_parser()


class Columns(NamedTuple):
    """How to tell the header from the rows above it. Names are spelled as `field_key` does."""

    required: Collection[str]  # the header has at least one of these
    known: Collection[str]  # all the names that the caller understands
    advice: str  # what to tell a user whose table has no such header


class _Header(NamedTuple):
    names: list[str]
    delimiter: str
    known: int


def field_key(name: str) -> str:
    """One spelling for "Published At", "published_at" and "publishedAt"."""
    return _NOT_IN_KEY.sub("", name.casefold())


def read_records(
    path: Path, columns: Columns, encoding: str | None = None
) -> Iterator[tuple[int, dict[str, Any]] | BadLine]:
    """The records of a table (.csv, .tsv) or of any other file as JSON, with their lines."""
    with path.open("rb") as stream:
        chunks = decode_chunks(read_chunks(stream), encoding)
        is_table = path.suffix.lower() in (".csv", ".tsv")
        yield from read_table(chunks, columns) if is_table else read_json(chunks)


def read_table(
    chunks: Iterable[str], columns: Columns
) -> Iterator[tuple[int, dict[str, str]] | BadLine]:
    """Yields each row's line and its trimmed cells by column name. Blank rows are left out."""
    lines = _Lines(chunks)
    header = _find_header(lines, columns)
    if not isinstance(header, _Header):
        yield from [header] if header else []
        return
    rows = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    while True:
        line = lines.start_row()
        try:
            cells = next(rows)
        except StopIteration:
            return
        except (csv.Error, OverflowError) as error:
            first = lines.keep_first_only()
            cells = first.split("\t")  # much TSV is unquoted, and its quotes are just text
            if header.delimiter != "\t" or len(cells) != len(header.names) or not first:
                too_large = isinstance(error, OverflowError)
                yield BadLine(
                    line, TOO_LARGE if too_large else "a quoted cell is not closed properly"
                )
                continue
        cells = [cell.strip() for cell in cells]
        if any(cells) and cells != header.names and cells != _CODE_FENCE:
            yield _name_cells(cells, header, line)


def is_header(line: str, columns: Columns) -> bool:
    """Whether a line leaves no doubt that a table starts with it."""
    header = _as_header(line, columns)
    if header is None or any(len(name.split()) > 3 for name in header.names):
        return False
    return header.known > 1


def split_lines(chunks: Iterable[str]) -> Iterator[str]:
    """Lines with their ends, whether LF, CRLF or CR. One past the size limit comes as ""."""
    parts: list[str] = []
    size = 0
    for chunk in chunks:
        for piece in io.StringIO(chunk, newline=""):
            if not parts and piece[-1] == "\n" and len(piece) <= MAX_RECORD_SIZE:
                yield piece
                continue
            if parts and parts[-1].endswith("\r") and piece != "\n":
                yield "".join(parts) if size <= MAX_RECORD_SIZE else ""
                parts, size = [], 0
            size += len(piece)
            if size > MAX_RECORD_SIZE:
                parts.clear()
            parts.append(piece)
            if piece.endswith("\n"):
                yield "".join(parts) if size <= MAX_RECORD_SIZE else ""
                parts, size = [], 0
    if parts:
        yield "".join(parts) if size <= MAX_RECORD_SIZE else ""


class _Lines:
    """Numbered lines that can be put back, so that a stray quote loses one row and no more."""

    def __init__(self, chunks: Iterable[str]) -> None:
        self._source = split_lines(chunks)
        self._put_back: deque[str] = deque()
        self._row: list[str] = []
        self._row_size = 0
        self._rows_end = 0
        self._rereads_left = 0

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        if self._row and self._put_back and self._rereads_left <= 0:
            raise csv.Error  # or a file full of stray quotes would take quadratic time
        self._rereads_left += -1 if self._put_back else _REREADS_PER_LINE
        line = self._put_back.popleft() if self._put_back else next(self._source)
        self._row.append(line)
        self._row_size += len(line)
        if not line or self._row_size > MAX_RECORD_SIZE:
            raise OverflowError
        return line

    def start_row(self) -> int:
        self._rows_end += len(self._row)
        self._row, self._row_size = [], 0
        return self._rows_end + 1

    def keep_first_only(self, count: int = 1) -> str:
        """Puts back all but the first `count` lines of the row, and returns its first."""
        self._put_back.extendleft(reversed(self._row[count:]))
        del self._row[count:]
        return self._row[0]


def _find_header(lines: _Lines, columns: Columns) -> _Header | BadLine | None:
    """Passes over title rows. A row with a single known name may be one, so the search goes on."""
    best, best_line, seen = None, 0, []
    try:
        for number, line in enumerate(islice(lines, _HEADER_SEARCH_LINES), 1):
            seen.append(line)
            header = _as_header(line, columns)
            if header and (best is None or header.known > best.known):
                best, best_line = header, number
                if header.known > 1:
                    break
    except OverflowError:
        if best is None:
            return BadLine(len(seen) + 1, TOO_LARGE)
    if best is None:
        first = next((line.strip() for line in seen if line.strip()), "")
        reason = f"no header row was found (the table starts {first[:60]!r}); {columns.advice}"
        return BadLine(1, NOT_DECODED if has_surrogates(first) else reason) if first else None
    keys = [key for key in map(field_key, best.names) if key in columns.known]
    if twice := [key for key in keys if keys.count(key) > 1]:
        return BadLine(best_line, f"two columns are named {twice[0]!r}; rename one")
    lines.keep_first_only(best_line)
    return best


def _as_header(line: str, columns: Columns) -> _Header | None:
    headers = []
    for delimiter in _DELIMITERS if len(line) <= _LONGEST_HEADER else "":
        cells: list[str] = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        keys = {field_key(cell) for cell in cells}
        if not keys.isdisjoint(columns.required):
            known = len(keys.intersection(columns.known))
            headers.append(_Header([cell.strip() for cell in cells], delimiter, known))
    return max(headers, key=lambda header: (header.known, len(header.names)), default=None)


def _name_cells(
    cells: list[str], header: _Header, line: int
) -> tuple[int, dict[str, str]] | BadLine:
    if any(cells[len(header.names) :]):
        return BadLine(
            line,
            f"the row has {len(cells)} cells but the header has {len(header.names)}; "
            f"put quotes around a cell that contains {header.delimiter!r}",
        )
    if any(map(has_surrogates, cells)):
        return BadLine(line, NOT_DECODED)
    return line, {name: cell for name, cell in zip(header.names, cells, strict=False) if name}
