"""What a format's reader takes, and what it gives."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, BinaryIO, NamedTuple

from streamlink.articles.errors import BadArticle
from streamlink.articles.limits import MAX_RECORD_SIZE
from streamlink.articles.options import ReadOptions
from streamlink.text.decoding import NOT_DECODED, known_encoding
from streamlink.text.json_records import BadLine

Record = Mapping[str, Any]  # an article's fields, under our names or the usual others


class Item(NamedTuple):
    """One article of an input, or why it cannot be read.

    A list holds items that belong in time order. A function makes the record when it is called,
    which for slow work lets `--jobs` call it in another process.
    """

    where: str  # such as "line 7", for messages
    content: "Record | BadArticle | list[Item] | Callable[[], Record]"


class Document(NamedTuple):
    """One input, already decompressed. A reader raises BadArticle if the rest is unreadable."""

    stream: BinaryIO
    options: ReadOptions
    meta: Any = None  # the `meta` of an article whose format has no such field
    most: float = math.inf  # bytes that it may expand to
    source: BinaryIO | None = None  # the raw input, for a format that has to seek in a file

    def check_expanded(self, size: int) -> None:
        """For a format that compresses its own parts, with their size so far."""
        if size > self.most:
            raise BadArticle(f"the input expands past the limit of {self.most:,} bytes")

    def whole(self) -> bytes:
        """For a format that cannot be streamed."""
        data = self.stream.read(MAX_RECORD_SIZE + 1)
        if len(data) > MAX_RECORD_SIZE:
            raise BadArticle(f"the input is larger than the limit of {MAX_RECORD_SIZE:,} bytes")
        return data


def decoded(data: bytes, encoding: str | None) -> str:
    try:
        return data.decode(known_encoding(encoding or "utf-8"))
    except LookupError:
        raise BadArticle(f"the declared encoding {encoding!r:.40} is unknown") from None
    except UnicodeError:
        name = (encoding or "UTF-8").removesuffix("-sig")
        raise BadArticle(NOT_DECODED.replace("not UTF-8", f"not {name}")) from None


def decoded_markup(data: bytes, named: str | None, declared: str | None) -> str:
    """Decodes HTML or XML. The user or the server `named` an encoding; the document `declared` one.

    Servers and templates often state a default that is wrong. So valid UTF-8 is always read as
    UTF-8. Other bytes are read as `named`, unless that is UTF-8 or missing, and then as `declared`.
    """
    if b"\0" not in data[:4]:  # UTF-16 can be valid UTF-8 too
        with suppress(UnicodeError):
            return data.decode("utf-8-sig")
    is_other = named and not named.replace("-", "").startswith("utf8")
    return decoded(data, named if is_other else declared)


def by_line(records: Iterable[tuple[int, Record] | BadLine]) -> Iterator[Item]:
    for line, record in records:
        yield Item(f"line {line}", BadArticle(record) if isinstance(record, str) else record)
