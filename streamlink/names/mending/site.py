"""A name in its text, as a rule sees it."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import msgspec

from streamlink.names.known_names import KnownNames
from streamlink.values.records import NameType

# Whether a new span has the old one's type, is typed as if it stood alone, or must be a place.
Typing = Literal["inherited", "alone", "place"]


@dataclass(eq=False)
class Field:
    """A title or a body, with the names that the tagger found in it."""

    text: str
    starts: list[int]
    ends: list[int]
    types: list[NameType]
    known: KnownNames

    @cached_property
    def names(self) -> set[str]:
        return {self.text[start:end] for start, end in zip(self.starts, self.ends, strict=True)}

    @cached_property
    def surnames(self) -> set[str]:
        """The last word of each name of several words."""
        return {name.rpartition(" ")[2] for name in self.names if " " in name}

    @cached_property
    def heads_sought(self) -> set[str]:
        """The nouns whose later uses are already found, so that the text is read once for each."""
        return set()

    def is_in_name(self, at: int) -> bool:
        index = bisect_right(self.starts, at) - 1
        return index >= 0 and at < self.ends[index]

    def name_from(self, at: int) -> "Site | None":
        """The first name that starts at or after an offset."""
        index = bisect_left(self.starts, at)
        if index == len(self.starts):
            return None
        return Site(self, self.starts[index], self.ends[index], self.types[index])


class Site(msgspec.Struct, gc=False):
    field: Field
    start: int
    end: int
    type: NameType
    typing: Typing = "inherited"

    @property
    def name(self) -> str:
        return self.field.text[self.start : self.end]


class Cue(msgspec.Struct, gc=False):
    """Where a rule's patterns matched, as offsets into the field."""

    before: int  # the start of the words before the name
    inner_start: int
    inner_end: int
    then: int  # the end of the words after the name
