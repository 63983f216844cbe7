"""An article as it enters the linker, and the linker's answer for it."""

from typing import Any, NamedTuple

import msgspec

from streamlink.values.records import LinkedArticle
from streamlink.values.revision import Revision


class Article(msgspec.Struct, kw_only=True):
    """One input article, checked and in plain text. `streamlink.articles` makes them.

    Unless its revision's status is "usable", it has no text: it only gives notice of that status.
    """

    id: str
    text: str
    title: str = ""
    revision: Revision = Revision()
    published: str | None = None  # ISO 8601 in UTC
    time: float | None = None  # event time in epoch seconds; None means the latest time seen
    url: str | None = None
    meta: Any = None
    kept: dict[str, Any] = {}  # fields named by --keep
    spans: list[tuple[int, int]] | None = None  # given spans of `text`; the recogniser is skipped
    extracted: bool = False  # the text came out of markup or a file, so the record must carry it
    language: str | None = None  # declared, or detected where the text leaves no doubt
    warnings: list[str] = []
    key: str | None = None  # its Kafka key, if that is not its id or if it is a tombstone
    sequence: int = 0  # its publisher's count, which orders the records of one millisecond

    @property
    def withdrawn(self) -> bool:
        return self.revision.retracts


class Outcome(NamedTuple):
    """The linker's answer for one article: a record, or the error that the article caused."""

    article: str  # its id
    revision: Revision  # as the memory admitted it
    record: LinkedArticle | None = None
    encoded: bytes | None = None  # the record as JSON, in place of `record`
    error: Exception | None = None
    outdated: bool = False  # a newer revision is known, so the record must not be published

    @property
    def is_public(self) -> bool:
        return not self.outdated and self.revision.status != "embargoed"
