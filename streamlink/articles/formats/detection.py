"""Tells an input's format from its label and its start, and names what is not read at all."""

import re

from streamlink.articles.errors import BadArticle
from streamlink.articles.formats.table import PROLOG, format_of_start
from streamlink.articles.options import ReadOptions
from streamlink.articles.records.fields import article_columns
from streamlink.text.tables import as_header

_UTF_16 = re.compile(rb"\xff\xfe|\xfe\xff|(?:[^\0]\0){4}|(?:\0[^\0]){4}")
_BINARY_KINDS = {
    "a workbook, document or zip archive; export it as CSV, JSON or text": rb"PK\x03|\xd0\xcf",
    "a PDF file; export its text": rb"%PDF-",
    "an RTF document; save it as plain text": rb"\{\\rtf",
    "an image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "a tar archive; unpack it": rb"(?s).{257}ustar",
}
_CONTROL = re.compile("[\0-\x08\x0e-\x19]")
_XML_ROOT = re.compile(
    rf"(?P<declared>(?=<\?xml\s|<!DOCTYPE\s))?{PROLOG}(?:<!DOCTYPE\s+|<)(?P<root>[A-Za-z][\w:.-]*+)"
    r"(?(declared)|(?:\s+[\w:.-]+\s*=[^<>]*)?/?>(?=\s*<|.*</(?P=root)>))",
    re.DOTALL,
)


def detect_format(head: bytes, labelled: str | None, options: ReadOptions) -> str | None:
    """None if `head` shows only plain text so far. Raises BadArticle for what is not news."""
    start = head.decode(options.encoding or "utf-8", "replace").lstrip("\ufeff \t\r\n")
    if sure := format_of_start(start, "signature"):
        return sure
    if not options.encoding and _UTF_16.match(head):
        if labelled == "feed":  # which may declare it
            return labelled
        raise BadArticle("this is UTF-16 text; save it as UTF-8, or pass --encoding utf-16")
    for kind, pattern in _BINARY_KINDS.items():
        if re.match(pattern, head):
            raise BadArticle(f"this is {kind}")
    # Wire services frame a story with control characters, and exports pad a table's cells.
    inside = (start.partition("\n")[0] if labelled == "csv" else start)[:4096]
    if start.startswith("\0") or _CONTROL.search(inside.strip("\0\1\2\3\4\r\n ")):
        raise BadArticle("this is binary data, not JSON or text")
    hinted, is_labelled = format_of_start(start, "hint"), labelled not in (None, "text")
    xml = None if hinted == "html" else _XML_ROOT.match(start)
    if xml and (not is_labelled or (labelled == "html" and start.startswith("<?xml version"))):
        raise BadArticle(f"this is XML with the root <{xml['root'][:40]}>, which is not read")
    if is_labelled:
        return labelled if start else None
    if hinted != "html" and any(_is_header(line, options) for line in start.splitlines()[:5]):
        return "csv"
    return None if labelled and hinted == "json" else hinted


def _is_header(line: str, options: ReadOptions) -> bool:
    """A sentence such as "They changed its title, content, date" must not pass for one."""
    header = as_header(line, article_columns(options.fields))
    return bool(header and len(header.known) > 1 and all(n.count(" ") < 3 for n in header.names))
