"""A page's first infobox."""

import re
from typing import NamedTuple

from streamlink.text.english import wikipedia as english

TOP_OF_PAGE = 8000  # characters in which to look for an infobox, and then for its fields
_MAX_VALUE = 400
_FIELD = re.compile(r"\n *+\| *+([\w ]{1,40}+)=")
_BRACES = re.compile(r"\{\{|\}\}")
_INLINE_FIELD = re.compile(r"\| *+(\w{1,40}+) *+=")


class Infobox(NamedTuple):
    name: str  # in lower case, without the word "Infobox"
    fields: dict[str, str]  # names in lower case with underscores; values as wikitext

    def first(self, names: tuple[str, ...]) -> str:
        """The value of the first of these fields that has one."""
        return next(filter(None, map(self.fields.get, names)), "")

    def packed_fields(self, first: str) -> dict[str, str]:
        """The fields that share a line with `first`, as the parts of a coordinate do."""
        pieces = _INLINE_FIELD.split(f"|{first}={self.fields.get(first, '')}")
        return {n.lower(): v.strip() for n, v in zip(pieces[1::2], pieces[2::2], strict=True)}


def read_infobox(text: str) -> Infobox:
    """An infobox with no name and no fields, if the page has none."""
    start = english.INFOBOX.search(text, 0, TOP_OF_PAGE)
    if not start:
        return Infobox("", {})
    pieces = _FIELD.split(text[start.end() : _end(text, start.end())])
    fields: dict[str, str] = {}
    for name, value in zip(pieces[1::2], pieces[2::2], strict=True):
        if value := value[:_MAX_VALUE].strip():
            fields.setdefault(name.strip().lower().replace(" ", "_"), value)
    return Infobox(start[1].strip().lower().replace("_", " "), fields)


def _end(text: str, start: int) -> int:
    depth = 1
    for braces in _BRACES.finditer(text, start, start + TOP_OF_PAGE):
        depth += 1 if braces[0] == "{{" else -1
        if not depth:
            return braces.start()
    return start + TOP_OF_PAGE
