"""Text with its names marked, in a form that is easy to rewrite."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from streamlink.names.recogniser import TypedSpan
from streamlink.values.records import NAME_TYPES

PER, ORG, LOC, MISC = range(len(NAME_TYPES))
PLAIN, UNTYPED = -1, -2

Segment = tuple[str, int]  # a name and its type, or the text between names and PLAIN
Segments = list[Segment]


class WeightedText(NamedTuple):
    """A few paragraphs of training text, which are drawn in proportion to `weight`."""

    title: str
    text: str
    weight: int


class Document(NamedTuple):
    title: Segments
    body: Segments


def to_segments(text: str, names: Iterable[TypedSpan]) -> Segments:
    """`names` must be in order and must not overlap."""
    segments, at = [], 0
    for start, end, name_type in names:
        segments += [(text[at:start], PLAIN), (text[start:end], name_type)]
        at = end
    return [*segments, (text[at:], PLAIN)]


def text_of(segments: Segments) -> str:
    return "".join([text for text, _ in segments])


def spans_of(segments: Segments) -> Iterator[TypedSpan]:
    at = 0
    for text, name_type in segments:
        if name_type != PLAIN:
            yield at, at + len(text), name_type
        at += len(text)
