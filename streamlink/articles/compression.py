"""Undoes gzip, bzip2, xz and zstd, which are told by their first bytes."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import Any, BinaryIO, cast

from streamlink.articles.errors import BadArticle
from streamlink.articles.limits import FREELY_EXPANDED_BYTES, MAX_EXPANSION
from streamlink.text.zstd import zstd

_CHUNK_BYTES = 1 << 16
_CODECS: dict[bytes, Any] = {b"\x1f\x8b": gzip, b"BZh": bz2, b"\xfd7zXZ": lzma, b"(\xb5/\xfd": zstd}
_CODECS[b"P*M\x18"] = zstd  # as pzstd writes it


def decompressed(stream: Any, most: float) -> Iterator[bytes]:
    """The bytes as they arrive. Raises BadArticle past `most` of them, or at any damage."""
    first = stream.read1(_CHUNK_BYTES)
    source = _Chunks(chain([first], _chunks(stream)))
    codec = next((codec for magic, codec in _CODECS.items() if first.startswith(magic)), None)
    size = 0
    try:
        for chunk in _chunks(codec.open(source)) if codec else source.chunks:
            size += len(chunk)
            if size > most:
                raise BadArticle(f"the input is larger than the limit of {most:,} bytes")
            if codec and size > max(FREELY_EXPANDED_BYTES, MAX_EXPANSION * source.bytes_read):
                advice = "if that is right, decompress it first"
                raise BadArticle(f"it expands past the limit of {MAX_EXPANSION} times; {advice}")
            yield chunk
    except (EOFError, OSError, zlib.error, lzma.LZMAError, zstd.ZstdError) as error:
        raise BadArticle(f"the data is damaged or cut short: {error}") from None


def as_stream(chunks: Iterator[bytes]) -> BinaryIO:
    return cast(BinaryIO, io.BufferedReader(_Chunks(chunks), _CHUNK_BYTES))


def _chunks(stream: Any) -> Iterator[bytes]:
    return iter(lambda: stream.read1(_CHUNK_BYTES), b"")


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.chunks, self.bytes_read, self._rest = filter(None, chunks), 0, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self.chunks, b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        self.bytes_read += size
        return size
