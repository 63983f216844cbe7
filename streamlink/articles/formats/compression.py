"""Undoes gzip, bzip2, xz and zstd, which are told by their first bytes."""

import io
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from streamlink.articles.errors import BadArticle
from streamlink.articles.limits import FREELY_EXPANDED_BYTES, MAX_EXPANSION
from streamlink.text.chunks import read_chunks

SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zstd")

_MAGIC = re.compile(
    rb"(?P<gzip>\x1f\x8b)|(?P<bzip2>BZh[1-9](?:1AY&SY|\x17rE8))|(?P<xz>\xfd7zXZ)"
    rb"|(?P<zstd>\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)"
)


def decompressed(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The chunks as they are, or decompressed. Raises BadArticle where the data is damaged."""
    first = next(chunks, b"")
    chunks = chain([first] if first else [], chunks)
    magic = _MAGIC.match(first)
    return _expand(_Source(chunks), str(magic.lastgroup)) if magic else chunks


class _Source(io.RawIOBase):
    """The chunks as the file that the decompressors want."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._rest = memoryview(b"")
        self.bytes_read = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        self.bytes_read += size
        return size


def _expand(source: _Source, method: str) -> Iterator[bytes]:
    stream, damage = _open(source, method)
    size = 0
    try:
        for chunk in read_chunks(stream):
            size += len(chunk)
            if size > FREELY_EXPANDED_BYTES and size > MAX_EXPANSION * source.bytes_read:
                raise BadArticle(
                    f"the {method} data expands past the limit of {MAX_EXPANSION} times its size; "
                    "if that is right, decompress it first"
                )
            yield chunk
    except (EOFError, OSError, damage) as error:
        raise BadArticle(f"the {method} data is damaged or cut short: {error}") from None


def _open(source: Any, method: str) -> tuple[Any, type[Exception]]:
    """A decompressing stream, and the error with which it reports damage."""
    if method == "gzip":
        import gzip
        import zlib

        return gzip.open(source), zlib.error
    if method == "bzip2":
        import bz2

        return bz2.open(source), OSError
    if method == "xz":
        import lzma

        return lzma.open(source), lzma.LZMAError
    from streamlink.text.zstd import zstd

    return zstd.open(source), zstd.ZstdError
