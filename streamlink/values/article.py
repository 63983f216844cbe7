from typing import Any

import msgspec

from streamlink.values.revision import FIRST


class Article(msgspec.Struct, kw_only=True):
    """One input article, checked and in plain text. `streamlink.articles` makes them."""

    id: str
    text: str
    title: str = ""
    revision: str = FIRST
    versioned: bool = False  # the source stated the revision, so Kafka's must not replace it
    published: str | None = None  # ISO 8601 in UTC
    time: float | None = None  # event time in epoch seconds; None means the latest time seen
    url: str | None = None
    meta: Any = None
    kept: dict[str, Any] = {}  # fields named by --keep
    spans: list[tuple[int, int]] | None = None  # given spans of `text`; the recogniser is skipped
    extracted: bool = False  # the text came out of markup or a file, so the record must carry it
    language: str | None = None  # declared, or detected where the text leaves no doubt
    warnings: list[str] = []
    withdrawn: bool = False
    partition: int = 0  # the input partition, whose progress moves the memory's window
