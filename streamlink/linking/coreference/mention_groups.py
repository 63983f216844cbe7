"""An article as rankers see it."""

import msgspec
import numpy as np
from numpy.typing import NDArray

from streamlink.values.evidence import Story
from streamlink.values.records import EntityRef, Explanation, NameType

SURE_TYPE = 0.85


class Name(msgspec.Struct, gc=False):
    """A full name with the short ones that stand for it, and what the ranker decided."""

    text: str
    key: str
    type: NameType
    count: int = 0
    aliases: tuple[str, ...] = ()
    region: str = ""  # the key of "Texas" in "Paris, Texas"
    homes: tuple[str, ...] = ()  # for "Senate", the keys of the places that it may belong to
    entity: EntityRef | None = None
    confidence: float = 0.0
    settled: bool = False  # a second pass keeps the decision, and uses it as context
    part_of: int | None = None  # a longer name that this may be short for
    nil_label: str | None = None  # set by a ranker that has its own rule for NIL clusters
    explanation: Explanation | None = None


class ArticleNames(msgspec.Struct):
    """An article's names and mentions. The mentions of the title come first."""

    title: str
    text: str
    names: list[Name]
    title_mentions: int
    starts: list[int]
    ends: list[int]
    name_of: list[int]
    types: NDArray[np.float32]  # (mentions, 4)
    year: int = 0  # of publication, if known
    story: Story | None = None  # set for a second pass

    @property
    def whole_text(self) -> str:
        return f"{self.title}\n{self.text}"

    def whole_text_starts(self) -> list[int]:
        shift, first = len(self.title) + 1, self.title_mentions
        return self.starts[:first] + [start + shift for start in self.starts[first:]]
