"""What a user can say about the input."""

import time
from collections.abc import Callable
from dataclasses import dataclass

KEEP_ALL = "*"


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    format: str | None = None  # from `formats.table`; None tells it from the name and the content
    encoding: str | None = None  # None is UTF-8, or what a feed or a page declares
    fields: tuple[tuple[str, str], ...] = ()  # (our field, the source's name or dotted path)
    keep: tuple[str, ...] = ()  # source fields to pass through; KEEP_ALL is all but the text
    language: str | None = None  # of every article that declares none; nothing is then detected
    clock: Callable[[], float] = time.time  # tells whether an embargo has ended


DEFAULT_OPTIONS = ReadOptions()
