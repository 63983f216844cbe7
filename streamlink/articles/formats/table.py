"""Every format that is read, and how an input is known to be in it."""

import re
from typing import NamedTuple

PROLOG = r"(?:<\?[^>]*+>\s*+|<!--(?:(?!-->).)*+-->\s*+)*+"
# Many kinds of XML have the root <article> too, but go on with elements of their own.
_HTML_ARTICLE = (
    r"article(?=[^>]*+>\s*+(?:[^<]|<(?:!|(?:h[1-6]|header|main|nav|aside|section|div|span|p|a|b|ul"
    r"|strong|blockquote|time|figure|picture|img|meta|link|script|style)[\s/>])))"
)
# Lines above an XML declaration, such as a server's warning or a wire's header.
_PREAMBLE = r"(?:.{0,2000}?\n(?=<\?xml\s))??"


def _root(names: str) -> str:
    """The start of an XML document with one of these root elements."""
    return rf"{PROLOG}<(?:!DOCTYPE\s+)?(?:\w+:)?(?:{names})[\s>]"


class Format(NamedTuple):
    reader: str  # MODULE:FUNCTION in this package, imported only when the format is met
    labels: str = ""  # file suffixes, and last words of content types
    signature: str = ""  # a pattern for a start that leaves no doubt, and so overrules a label
    hint: str = ""  # a pattern for a start that decides if there is no label


FORMATS = {
    "json": Format(
        "json:read",
        "json jsonl ndjson ninjs",
        r'(?:\[\s*+)*+\{\s*+["}]',
        r'"?\{|\[\s*+[\[{"]|\[[^a-zA-Z]*+$|.*?\n\[?\{"',  # but not wire copy's "[Reuters]"
    ),
    "feed": Format("feed:read", "rss atom rdf", _PREAMBLE + _root("rss|feed|RDF")),
    "newsml": Format(
        "iptc.newsml:read",
        "newsml",
        _PREAMBLE + _root("newsItem|newsMessage|packageItem|contentSet"),
    ),
    "nitf": Format("iptc.nitf:read", "nitf", _PREAMBLE + _root("nitf|NITF")),
    "warc": Format("containers.warc:read", "warc wet", r"WARC/\d\.\d+\r?\n"),
    # A Parquet file's first page header, or its footer, starts with this byte.
    "parquet": Format("containers.parquet:read", "parquet", r"PAR1\x15"),
    "avro": Format("containers.avro:read", "avro", r"Obj\x01"),
    "csv": Format("csv:read", "csv tsv values"),
    "html": Format(
        "html:read",
        "html htm xhtml",
        hint=_root(
            f"(?i:html|head|body|div|{_HTML_ARTICLE}|section|p|h[1-6]|ul|table|span|b|strong)"
        )
        + r"(?![A-Z][a-z])",  # but not wire copy's "<Body Shop Plc>"
    ),
    "text": Format("text:read", "txt text md plain"),
    "lines": Format("text:read_lines"),
}


def format_of_label(label: str) -> str | None:
    """For a file's suffix, or a content type."""
    word = re.split("[/+.-]", label.partition(";")[0].strip().lower())[-1]
    return next((name for name, row in FORMATS.items() if word in row.labels.split()), None)


def format_of_start(start: str, column: str) -> str | None:
    """`column` is "signature" or "hint"."""
    patterns = ((name, getattr(row, column)) for name, row in FORMATS.items())
    return next((name for name, each in patterns if each and re.match(each, start, re.S)), None)
