"""Text with its names marked, in a form that is easy to rewrite."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from streamlink.values.records import NAME_TYPES

PER, ORG, LOC, MISC = range(len(NAME_TYPES))
PLAIN, UNTYPED = -1, -2

Piece = tuple[str, int]  # a name and its type, or the text between names and PLAIN
Passage = list[Piece]
Name = tuple[int, int, int]  # start, end, type


class Excerpt(NamedTuple):
    """A few paragraphs of training text, which are drawn in proportion to `weight`."""

    title: str
    text: str
    weight: int


class Document(NamedTuple):
    title: Passage
    body: Passage


def to_passage(text: str, names: Iterable[Name]) -> Passage:
    """`names` are in order and apart."""
    passage, at = [], 0
    for start, end, name_type in names:
        passage += [(text[at:start], PLAIN), (text[start:end], name_type)]
        at = end
    return [*passage, (text[at:], PLAIN)]


def text_of(passage: Passage) -> str:
    return "".join([text for text, _ in passage])


def names_of(passage: Passage) -> Iterator[Name]:
    at = 0
    for text, name_type in passage:
        if name_type != PLAIN:
            yield at, at + len(text), name_type
        at += len(text)
