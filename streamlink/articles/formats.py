"""Tells the format of an input from its name or content type, and from how it starts."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import PurePath

from streamlink.articles.compression import SUFFIXES
from streamlink.articles.fields import article_columns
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
_STARTS = {
    "json": re.compile(r'(?:\[\s*+)*+\{\s*+["}]|\[\s*+\]\s*+$'),
    "feed": re.compile(_PROLOG + r"<(?:!DOCTYPE\s+)?(?:rss|feed|rdf:RDF)[\s>]", re.DOTALL),
    "html": re.compile(_PROLOG + r"<(?:!DOCTYPE\s+)?(?:html|nitf)[\s>]", re.DOTALL | re.IGNORECASE),
}
_UNLABELLED_STARTS = {
    "json": re.compile(r'\{|\[\s*+[\[{"]|\[[^a-zA-Z]*+$|(?s:.*?)\n\[?\{"'),
    "feed": re.compile(r"<\?xml"),
    "html": re.compile(r"<(?:p|div|article|section|body|head|h1)(?:>|\s+[a-z-]+=)"),
}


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
        start = head.decode(options.encoding or "utf-8", "replace").lstrip("\ufeff \t\r\n")
        found = _format_of_start(start, labelled, options)
        if found and (found != "json" or labelled or "\n" in start or len(start) > 100):
            return found, chain([head], chunks)
        if len(head) > MAX_TEXT_LENGTH:
            break
    else:
        if head and found:
            return found, iter([head])
    return labelled or "text", chain([head], chunks)


def _format_of_start(start: str, labelled: str | None, options: ReadOptions) -> str | None:
    for name, pattern in _STARTS.items():
        if pattern.match(start):
            return name
    if labelled not in (None, "text"):
        return labelled if start else None
    first_line = re.match(r"[^\r\n]*+[\r\n]", start)
    if first_line and is_header(first_line[0], article_columns(options.fields)):
        return "csv"
    if labelled is None:
        return next((name for name, form in _UNLABELLED_STARTS.items() if form.match(start)), None)
    return None
