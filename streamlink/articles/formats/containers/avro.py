"""Avro container files, streamed: one article a record.

fastavro's own file reader expands a block to any size, so the blocks are taken apart here.
"""

import io
import zlib
from collections.abc import Iterator
from typing import Any, BinaryIO

import fastavro

from streamlink.articles.errors import BadArticle
from streamlink.articles.formats.containers.avro_schema import AvroSchema
from streamlink.articles.formats.containers.blocks import expanded
from streamlink.articles.formats.containers.rows import row_record
from streamlink.articles.formats.document import Document, Item
from streamlink.articles.limits import MAX_RECORD_SIZE

_CODECS = ("null", "deflate", "snappy", "zstandard", "bzip2", "xz", "lz4")
_DAMAGED = "the Avro file is damaged or cut short"


def read(document: Document) -> Iterator[Item]:
    stream, size, number = document.stream, 0, 0
    schema, codec, sync = _header(stream)
    while stream.peek(1):  # type: ignore[attr-defined]
        count, length = _next(stream, "long"), _next(stream, "long")
        stored = _block(stream, length)
        if count < 0 or stream.read(len(sync)) != sync:
            raise BadArticle(f"{_DAMAGED} after record {number}")
        last = number + count
        try:
            data = _decompressed(stored, codec)
            if count > len(data):
                raise BadArticle("the block has more records than bytes")
            size += len(data)
            values = io.BytesIO(data)
            while number < last and size <= document.most:
                record = row_record(schema.read(values), document.options)
                number += 1
                yield Item(f"record {number}", record)
        except BadArticle as error:
            yield Item(f"records {number + 1} to {last}", error)
        document.check_expanded(size)
        number = last


def _header(stream: BinaryIO) -> tuple[AvroSchema, str, bytes]:
    header = _next(stream, fastavro.read.HEADER_SCHEMA)
    if header["magic"] != b"Obj\x01" or "avro.schema" not in header["meta"]:
        raise BadArticle("this is not an Avro container file")
    codec = header["meta"].get("avro.codec", b"null").decode(errors="replace")
    if codec not in _CODECS:
        raise BadArticle(f"the Avro codec {codec!r:.40} is not one of {', '.join(_CODECS)}")
    return AvroSchema(header["meta"]["avro.schema"]), codec, header["sync"]


def _next(stream: BinaryIO, schema: Any) -> Any:
    try:
        return fastavro.schemaless_reader(_Limited(stream), schema)  # type: ignore[arg-type]
    except (EOFError, ValueError, OverflowError, IndexError):
        raise BadArticle(_DAMAGED) from None


class _Limited:
    """Caps the bytes that are read, so that a damaged length cannot allocate a huge buffer."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self._left = stream, MAX_RECORD_SIZE

    def read(self, size: int) -> bytes:
        self._left -= size
        return self._stream.read(size) if size >= 0 and self._left >= 0 else b""


def _block(stream: BinaryIO, length: int) -> bytes | None:
    """The block's stored bytes. One that is too large is skipped, and gives None."""
    if 0 <= length <= MAX_RECORD_SIZE:
        return stream.read(length)
    while length > 0 and (part := stream.read(min(length, 1 << 20))):
        length -= len(part)
    return None


def _decompressed(stored: bytes | None, codec: str) -> bytes:
    if stored is None:
        raise BadArticle(f"the block is larger than the limit of {MAX_RECORD_SIZE:,} bytes")
    if codec != "snappy":
        return stored if codec == "null" else expanded(stored, codec.replace("zstandard", "zstd"))
    data = expanded(stored[:-4], codec)
    if zlib.crc32(data) != int.from_bytes(stored[-4:]):
        raise BadArticle("the block is damaged: its checksum is wrong")
    return data
