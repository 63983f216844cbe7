"""Text as a stream of pieces, for readers that must not hold a whole file."""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import partial
from io import BufferedIOBase
from typing import NamedTuple

CHUNK_BYTES = 1 << 16
MAX_RECORD_SIZE = 16_000_000  # characters in one JSON object or table row
TOO_LARGE = f"the record is larger than the limit of {MAX_RECORD_SIZE:,} characters"
NOT_DECODED = "the text is not UTF-8; save it as UTF-8 or name its encoding with --encoding"

_SUPERSETS = {"utf-8": "utf-8-sig", "iso8859-1": "cp1252"}  # what those labels mean in practice
_NOT_FOR_TEXT = ("idna", "punycode", "undefined")
_SURROGATE = re.compile("[\ud800-\udfff]")


class BadLine(NamedTuple):
    """A record that could not be read. The records after it still can."""

    line: int
    reason: str


def read_chunks(stream: BufferedIOBase) -> Iterator[bytes]:
    """Yields bytes as soon as they arrive, so that a slow pipe holds nothing back."""
    return iter(partial(stream.read1, CHUNK_BYTES), b"")


def decode_chunks(chunks: Iterable[bytes], encoding: str | None = None) -> Iterator[str]:
    """Bytes that do not decode become surrogates, so that they spoil only their own record."""
    return codecs.iterdecode(chunks, encoding or "utf-8-sig", "surrogateescape")


def known_encoding(name: str) -> str:
    """The codec for a name that a user or a document gave. Raises LookupError."""
    codec = codecs.lookup(name).name
    if codec in _NOT_FOR_TEXT:
        raise LookupError(name)
    "".encode(codec)  # refuses codecs such as zlib
    return _SUPERSETS.get(codec, codec)


def has_surrogates(text: str) -> bool:
    if text.isascii():
        return False
    try:
        text.encode("utf-16")  # several times faster than a search or than UTF-8
    except UnicodeEncodeError:
        return True
    return False


def replace_surrogates(text: str) -> str:
    """Each lone surrogate becomes one U+FFFD, so offsets stay as they were."""
    return _SURROGATE.sub("\ufffd", text) if has_surrogates(text) else text
