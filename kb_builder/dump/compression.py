"""Reads a dump file, compressed or not, in blocks that end at a record's end."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import indexed_bzip2

from streamlink.values.errors import StreamlinkError

BLOCK_SIZE = 8 << 20
_MAX_RECORD = 256 << 20


class BadDump(StreamlinkError):
    def __init__(self, file: Path, cause: str) -> None:
        super().__init__(f"{file} {cause}")


def read_blocks(
    file: Path, end: bytes, *, threads: int = 1, size: int = BLOCK_SIZE
) -> Iterator[tuple[bytes, int]]:
    """Yields blocks that close with `end`, then the rest, each with the bytes read so far."""
    with ExitStack() as stack:
        raw = stream = stack.enter_context(file.open("rb"))
        position = raw.tell
        try:
            if file.suffix == ".bz2":
                stream = bz2 = stack.enter_context(indexed_bzip2.open(str(file), threads))
                position = lambda: bz2.tell_compressed() // 8  # noqa: E731
            elif file.suffix == ".gz":
                stream = stack.enter_context(gzip.open(raw))  # type: ignore[arg-type]
            rest = b""
            while data := stream.read(size):
                block, found, rest = (rest + data).rpartition(end)
                if found:
                    yield block + found, position()
                elif len(rest) > _MAX_RECORD:
                    raise BadDump(file, "is not a Wikimedia dump of current pages.")
        except (EOFError, ValueError, RuntimeError, zlib.error, gzip.BadGzipFile) as error:
            raise BadDump(file, "is truncated or corrupt. Download it again.") from error
    yield rest, file.stat().st_size
