"""Turns a TAC source document and its queries into a gold document."""

import html
import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from streamlink.evaluation.alignment import Span
from streamlink.evaluation.gold import GoldDocument, GoldMention
from streamlink.evaluation.text_files import BadGold, read_text

_TAG = re.compile(r"<[/!?]?[A-Za-z][^<>]*>")
_TAG_FILLER = "\0"
_BREAK = re.compile(r"\s*(?:\0|\n\s*\n)[\s\0]*")
_SPACE = re.compile(r"\s+")


class TacQuery(NamedTuple):
    """A name in a source document. Offsets count markup; 2009 and 2010 have none."""

    id: str
    name: str
    document: str
    begin: int | None
    end: int | None


def read_source(path: Path, asked: Sequence[TacQuery]) -> GoldDocument:
    """The document's plain text, with one mention, as yet unanswered, for each query."""
    source = read_text(path)
    untagged = _TAG.sub(lambda tag: _TAG_FILLER * len(tag[0]), source)
    spans = [
        _first_span(query, untagged, path) if query.begin is None else _span(query, source, path)
        for query in asked
    ]
    for start, end in spans:  # a forum's author is a name inside a tag
        untagged = untagged[:start] + source[start:end] + untagged[end:]
    text, moved = _plain_text(untagged, spans)
    mentions = [
        GoldMention(start=moved[start], end=moved[end], query=query.id)
        for query, (start, end) in zip(asked, spans, strict=True)
    ]
    return GoldDocument(id=asked[0].document, text=text, mentions=mentions, queries_only=True)


def _span(query: TacQuery, source: str, path: Path) -> Span:
    begin, last = query.begin or 0, query.end or 0
    for end in (last + 1, last):  # the end is inclusive, except in the data of 2011
        if _words(html.unescape(source[begin:end])) == _words(query.name):
            return begin, begin + len(source[begin:end].rstrip())
    raise BadGold(
        f"Query {query.id} names {query.name!r}, but characters {begin} to {last} of {path} are "
        f"{source[begin : last + 1][:80]!r}. Offsets count every character of the source file, "
        "so its markup and line ends must be as they were distributed."
    )


def _words(name: str) -> list[str]:
    return normalize("NFC", name).casefold().split()


def _first_span(query: TacQuery, untagged: str, path: Path) -> Span:
    name = r"\s+".join(re.escape(word).replace(r"\&", "&(?:amp;)?") for word in query.name.split())
    for pattern in (rf"(?<!\w){name}(?!\w)", f"(?i){name}"):
        if found := re.search(pattern, untagged):
            return found.span()
    raise BadGold(f"Query {query.id} names {query.name!r}, which does not occur in {path}.")


def _plain_text(untagged: str, spans: Sequence[Span]) -> tuple[str, dict[int, int]]:
    """The text with wrapped lines joined, and where each span's ends have moved to."""
    cuts = sorted({0, len(untagged), *(offset for span in spans for offset in span)})
    text, moved = "", {0: 0}
    for start, end in pairwise(cuts):
        paragraphs = _BREAK.split(untagged[start:end])
        text += html.unescape("\n\n".join(_SPACE.sub(" ", piece) for piece in paragraphs))
        moved[end] = len(text)
    return text, moved
