"""QIDs, short descriptions and disambiguation marks from a `page_props` SQL dump."""

import re
from collections.abc import Iterator
from pathlib import Path

from kb_builder.dump.compression import BadDump, read_blocks

QID = "wikibase_item"
DESCRIPTION = "wikibase-shortdesc"
DISAMBIGUATION = "disambiguation"

# A quote inside a string is always escaped, so no value can pass for the start of a row.
_ROW = re.compile(
    rf"\((\d{{1,18}}),'({QID}|{DESCRIPTION}|{DISAMBIGUATION})',"
    r"(?:_binary )?'((?:[^'\\]++|\\.)*+)'".encode()
)
_ESCAPE = re.compile(rb"\\(.)")
_ESCAPED = {b"0": b"", b"Z": b"", b"b": b"", b"n": b"\n", b"r": b"\r", b"t": b"\t"}


def read_page_props(file: Path) -> Iterator[tuple[int, str, str]]:
    """Yields page id, property and value, for the three properties that a KB uses."""
    is_table, last_line = False, b""
    for block, _ in read_blocks(file, b"\n"):
        is_table = is_table or b"`page_props`" in block
        last_line = block.rstrip().rpartition(b"\n")[2] or last_line
        yield from parse_rows(block)
    if not is_table:
        raise BadDump(file, "is not an SQL dump of the page_props table.")
    if not (last_line.endswith(b";") or last_line.startswith(b"--")):
        raise BadDump(file, "is truncated: it ends inside a statement. Download it again.")


def parse_rows(sql: bytes) -> Iterator[tuple[int, str, str]]:
    for page, name, value in _ROW.findall(sql):
        if b"\\" in value:
            value = _ESCAPE.sub(lambda match: _ESCAPED.get(match[1], match[1]), value)
        yield int(page), name.decode(), value.decode(errors="replace")
