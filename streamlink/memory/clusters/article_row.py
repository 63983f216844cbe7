"""What is kept of an article after it has left the window."""

import re

from msgspec import field

from streamlink.memory.storage.table import Row
from streamlink.values.revision import History, Revision, admit

_FORMAT_1 = re.compile(r"(.+) (until|since) (kafka:\d+:\d+|withdrawn)", re.DOTALL)


class ArticleRow(Row):
    """Enough to know an outdated revision, and to take the article out of its clusters again."""

    revisions: History | str  # format 1 stored a string, which is converted as it is read
    clusters: dict[str, str] = field(default_factory=dict)  # a name's core -> its cluster
    spellings: dict[str, tuple[str, ...]] = field(default_factory=dict)  # core -> those counted
    links: tuple[str, ...] = ()
    time: float | None = None
    # If this row's id is a Kafka key: the offset and id of the last other articles that had it.
    under_key: tuple[tuple[int, str], ...] = ()
    story: int | None = None
    story_digest: int = 0  # of the terms that its story last took from it

    @property
    def history(self) -> History:
        return _from_format_1(self.revisions) if isinstance(self.revisions, str) else self.revisions


def _from_format_1(held: str) -> History:
    """Reads a label, "3 until TOMBSTONE" or "4 since TOMBSTONE"."""
    both = _FORMAT_1.fullmatch(held)
    if both is None:
        return (Revision.from_label(held),)
    version, tombstone = Revision(both[1]), Revision.from_label(both[3], "withdrawn")
    first, last = (version, tombstone) if both[2] == "until" else (tombstone, version)
    return admit((first,), last) or (first,)
