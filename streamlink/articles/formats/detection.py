"""Tells the format of an input from its name or content type, and from how it starts."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import PurePath

from streamlink.articles.fields import article_columns
from streamlink.articles.formats.compression import SUFFIXES
from streamlink.articles.limits import MAX_TEXT_LENGTH
from streamlink.articles.options import ReadOptions
from streamlink.text.tables import is_header

# By file suffix, or by the last word of a content type.
_FORMAT_OF = {
    **dict.fromkeys(("json", "jsonl", "ndjson", "ninjs"), "json"),
    **dict.fromkeys(("csv", "tsv", "values"), "csv"),
    **dict.fromkeys(("rss", "atom", "rdf", "xml"), "feed"),
    **dict.fromkeys(("html", "htm", "xhtml"), "html"),
    **dict.fromkeys(("txt", "text", "md", "plain"), "text"),
}
_PROLOG = r"(?:<\?[^>]*+>\s*+|<!--(?:(?!-->).)*+-->\s*+)*+"
_DOCTYPE = r"<(?:!DOCTYPE\s+)?"
_SURE_STARTS = {
    "json": re.compile(r'(?:\[\s*+)*+\{\s*+["}]'),
    "feed": re.compile(_PROLOG + _DOCTYPE + r"(?:rss|feed|rdf:RDF)[\s>]", re.DOTALL),
}
_PAGE_START = re.compile(_PROLOG + _DOCTYPE + r"(?:html|nitf)[\s>]", re.DOTALL | re.IGNORECASE)
# Wire copy may start "[Reuters]" or "<Hughes Capital Corp>", and is plain text all the same.
_LIKELY_STARTS = {
    "json": re.compile(r'\{|\[\s*+[\[{"]|\[[^a-zA-Z]*+$|(?s:.*?)\n\[?\{"'),
    "feed": re.compile(r"<\?xml"),
    "html": re.compile(r"<(?:p|div|article|section|body|head|h1)(?:>|\s+[a-z-]+=)"),
}
_FIRST_LINES = re.compile(r"(?:[^\r\n]*+[\r\n]++){0,5}")
_BINARY = re.compile("[\0-\x08\x0e-\x19]")


def looks_binary(text: str) -> bool:
    """Wire services frame a story with control characters, so only the inside counts."""
    return text.startswith("\0") or bool(_BINARY.search(text.strip("\0\1\2\3\4\r\n ")))


def format_of_name(path: PurePath) -> str | None:
    if path.suffix.lower() in SUFFIXES:
        path = path.with_suffix("")
    return _FORMAT_OF.get(path.suffix[1:].lower())


def format_of_content_type(content_type: str) -> str | None:
    media_type = content_type.partition(";")[0].strip().lower()
    return _FORMAT_OF.get(re.split("[/+-]", media_type)[-1])


def detect_format(
    chunks: Iterator[bytes], labelled: str | None, options: ReadOptions
) -> tuple[str, Iterator[bytes]]:
    """The format, and the chunks again. Content that leaves no doubt wins over its label.

    Nothing is read past the first line of a streamed format, so a slow pipe is not held up.
    """
    head = b""
    for chunk in chunks:
        head += chunk
        start = head[:MAX_TEXT_LENGTH].decode(options.encoding or "utf-8", "replace")
        start = start.lstrip("\ufeff \t\r\n")
        if found := start and _format_of_start(start, labelled, options):
            return found, chain([head], chunks)
        if len(head) > MAX_TEXT_LENGTH:
            break
    return labelled or "text", chain([head], chunks)


def _format_of_start(start: str, labelled: str | None, options: ReadOptions) -> str | None:
    if sure := _first_match(_SURE_STARTS, start):
        return sure
    if labelled not in (None, "text"):
        return labelled
    if _PAGE_START.match(start):
        return "html"
    columns, first = article_columns(options.fields), _FIRST_LINES.match(start)
    if first and any(is_header(line, columns) for line in first[0].splitlines()):
        return "csv"
    return None if labelled else _first_match(_LIKELY_STARTS, start)


def _first_match(patterns: dict[str, re.Pattern[str]], start: str) -> str | None:
    return next((name for name, pattern in patterns.items() if pattern.match(start)), None)
