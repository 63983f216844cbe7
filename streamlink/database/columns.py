"""Types of columns that give the same values, in the same order, on both databases."""

import hashlib
import re
from datetime import UTC, date, datetime

from sqlalchemy import JSON, Date, DateTime, Dialect, Text, TypeDecorator
from sqlalchemy.dialects.postgresql import JSONB

UNDATED = "0001-01-01T00:00:00Z"  # the `time` of an article that has none, so that it sorts first
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_LONGEST_KEY_BYTES = 1000  # a row of a PostgreSQL index takes 2,704, and some hold two ids


class _Timestamp(TypeDecorator[str]):
    impl, cache_ok = DateTime(timezone=True), True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> str | None:
        return None if value is None else as_time(value)


class _Date(TypeDecorator[str]):
    impl, cache_ok = Date(), True

    def process_result_value(self, value: date | None, dialect: Dialect) -> str | None:
        return None if value is None else value.isoformat()


KEY = Text().with_variant(Text(collation="C"), "postgresql")
TIME = Text().with_variant(_Timestamp(), "postgresql")
DAY = Text().with_variant(_Date(), "postgresql")
DOCUMENT = JSON().with_variant(JSONB(), "postgresql")


def as_time(moment: datetime) -> str:
    """Of one width, so that SQLite can compare times as text."""
    return moment.astimezone(UTC).isoformat(timespec="seconds")[:19] + "Z"


def as_text(text: str) -> str:
    """PostgreSQL takes no NUL, and neither database a lone surrogate. Each becomes one U+FFFD."""
    return _UNSTORABLE.sub("\ufffd", text)


def as_key(identifier: str) -> str:
    """An id that is too long for an index is cut, and ends in a hash of the whole."""
    if 4 * len(identifier) <= _LONGEST_KEY_BYTES or len(identifier.encode()) <= _LONGEST_KEY_BYTES:
        return identifier
    return f"{identifier[:200]}…{hashlib.blake2b(identifier.encode(), digest_size=16).hexdigest()}"


def stored_id(identifier: str) -> str:
    return as_key(as_text(identifier))


def as_time_of_epoch(milliseconds: int) -> str:
    try:
        return as_time(datetime.fromtimestamp(milliseconds // 1000, UTC))
    except (ValueError, OverflowError, OSError):
        return UNDATED
