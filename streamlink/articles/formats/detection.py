"""Tells an input's format from its label and its start, and names what is not read at all."""

import re

from streamlink.articles.errors import BadArticle
from streamlink.articles.formats.table import PROLOG, format_of_start
from streamlink.articles.options import ReadOptions
from streamlink.articles.records.fields import article_columns
from streamlink.text.tables import as_header, field_key

_UTF_16 = re.compile(rb"\xff\xfe|\xfe\xff|(?:[^\0]\0){4}|(?:\0[^\0]){4}")
_XML_FORMATS = ("feed", "newsml", "nitf")
_BINARY_KINDS = {
    "a workbook, document or zip archive; export it as CSV, JSON or text": rb"PK\x03|\xd0\xcf",
    "a PDF or PostScript file; export its text": rb"%PDF-|%!PS",
    "an Arrow, ORC or SQLite file; export it as Parquet or CSV": (
        rb"ARROW1\0|ORC[\0-\x08\x11]|SQLite format 3\0"
    ),
    "an RTF document; save it as plain text": rb"\{\\rtf",
    "an image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "a tar archive; unpack it": rb"(?s).{257}ustar",
}
_CONTROL = re.compile("[\0-\x08\x0e-\x19]")
_XML_ROOT = re.compile(
    rf"(?P<declared>(?=<\?xml\s|<!DOCTYPE\s))?{PROLOG}(?:<!DOCTYPE\s+|<)(?P<root>[A-Za-z_][\w:.-]*+)"
    r"(?(declared)|(?:\s+[\w:.-]+\s*=[^<>]*)?/?>(?=\s*<|.*</(?P=root)>))",
    re.DOTALL,
)
_DECLARED_NOT_HTML = re.compile(
    rf"(?=<\?xml version){PROLOG}(?!<(?:!DOCTYPE\s+)?html|<[^<>]*/xhtml)", re.DOTALL | re.IGNORECASE
)


def detect_format(head: bytes, labelled: str | None, options: ReadOptions) -> str | None:
    """None if `head` shows only plain text so far. Raises BadArticle for what is not news."""
    start = head.decode(options.encoding or "utf-8", "replace").lstrip("\ufeff \t\r\n")
    if sure := format_of_start(start, "signature"):
        return sure
    if not options.encoding and _UTF_16.match(head):
        if (sure := format_of_start(head.decode("utf-16", "replace"), "signature")) in _XML_FORMATS:
            return sure  # XML may be UTF-16, since it declares its encoding
        raise BadArticle("this is UTF-16 text; save it as UTF-8, or pass --encoding utf-16")
    for kind, pattern in _BINARY_KINDS.items():
        if re.match(pattern, head):
            raise BadArticle(f"this is {kind}")
    # Wire services frame a story with control characters, and exports pad a table's cells.
    inside = (start.partition("\n")[0] if labelled == "csv" else start)[:4096]
    if start.startswith("\0") or _CONTROL.search(inside.lstrip("\1\2\r\n ").rstrip("\0\3\4\r\n ")):
        raise BadArticle("this is binary data, not JSON or text")
    hinted, is_labelled = format_of_start(start, "hint"), labelled not in (None, "text")
    if _DECLARED_NOT_HTML.match(start):  # though its root may have the name of an HTML element
        is_other_xml = not is_labelled or labelled == "html"
    else:
        is_other_xml = not is_labelled and hinted != "html"
    if is_other_xml and (xml := _XML_ROOT.match(start)):
        raise BadArticle(f"this is XML with the root <{xml['root'][:40]}>, which is not read")
    if is_labelled:
        return labelled if start else None
    top = enumerate(start.splitlines()[:5])
    if hinted != "html" and any(_is_header(line, number == 0, options) for number, line in top):
        return "csv"
    return None if labelled and hinted == "json" else hinted


def _is_header(line: str, is_first: bool, options: ReadOptions) -> bool:
    """Whether the line is a table's header, and not prose such as "Its title, content, date"."""
    header = as_header(line, article_columns(options.fields))
    if not header or any(name.count(" ") > 2 for name in header.names):
        return False
    # One known name is enough if the user gave it, or if the line is not spaced as prose is.
    is_named = any(field_key(path) in header.known for _, path in options.fields)
    is_packed = is_first and len(header.names) > 1 and not re.search(r"[,;|] |:", line)
    return len(header.known) > 1 or is_named or is_packed
