"""The state folder: one RocksDB, which one process holds at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar, cast

import msgspec
from rocksdict import BlockBasedOptions, Cache, DBCompressionType, Options, Rdict, WriteBatch

from streamlink.memory.storage.scratch import Scratch
from streamlink.values.errors import StreamlinkError
from streamlink.values.formats import NewerFormat, check_format

FORMAT = 2
_MIB = 2**20
_NOTES = b"."

T = TypeVar("T")


class StateError(StreamlinkError):
    """A state folder cannot be used."""


class Database:
    """Keys start with one byte that names their table.

    Without a folder, what outgrows RAM goes to a temporary one, which `close` removes.
    """

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.db: Rdict | None = None
        self._scratch: Scratch | None = None
        if folder is not None:
            self.db = _open(folder)
            self._check_format()

    def _check_format(self) -> None:
        found = self.read_note("format", int)
        try:
            check_format(f"The state in {self.folder}", found or FORMAT, FORMAT)
        except NewerFormat:
            self.close()
            raise
        if found != FORMAT:
            batch = new_batch()
            write_note(batch, "format", FORMAT)
            self.write(batch)

    def read_note(self, name: str, kind: type[T]) -> T | None:
        """A note is a single value beside the tables, such as the clock."""
        data = None if self.db is None else self.db.get(_NOTES + name.encode())
        return None if data is None else msgspec.msgpack.decode(data, type=kind)

    def scan(self, prefix: bytes, start: bytes = b"") -> Iterator[tuple[bytes, bytes]]:
        """One table's rows in key order, from `start`. Keys come without the prefix."""
        if self.db is not None:
            rows = cast(Iterator[tuple[bytes, bytes]], self.db.items(from_key=prefix + start))
            for key, value in rows:
                if not key.startswith(prefix):
                    return
                yield key[1:], value

    def write(self, batch: WriteBatch) -> None:
        """Writes all of the batch or none of it."""
        if self.db is None:
            self._scratch = Scratch()
            self.db = _open(self._scratch.path)
        try:
            self.db.write(batch)
        except Exception as error:  # rocksdict raises nothing narrower
            raise StateError(f"Cannot write the memory to {self.db.path()}: {error}") from error

    def close(self) -> None:
        db, scratch, self.db, self._scratch = self.db, self._scratch, None, None
        try:
            if db is not None:
                db.close()
        except Exception as error:  # rocksdict raises nothing narrower
            raise StateError(f"Cannot write the memory to {self.folder}: {error}") from error
        finally:
            if scratch is not None:
                scratch.close()


def new_batch() -> WriteBatch:
    return WriteBatch(raw_mode=True)


def write_note(batch: WriteBatch, name: str, value: object) -> None:
    batch.put(_NOTES + name.encode(), msgspec.msgpack.encode(value))


def _open(folder: Path) -> Rdict:
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    options = _options()
    try:
        # Without `column_families`, a reopened database loses its Bloom filters.
        return Rdict(str(folder / "memory"), options, column_families={"default": options})
    except Exception as error:  # rocksdict raises nothing narrower
        if "/LOCK" in str(error) and "Permission denied" not in str(error):
            raise StateError(
                f"The state folder {folder} is in use. Give each process a folder of its own."
            ) from error
        raise StateError(f"Cannot open the state folder {folder}: {error}") from error


def _options() -> Options:
    table = BlockBasedOptions()
    table.set_bloom_filter(10, False)  # most look-ups are for names and ids never seen
    table.set_block_cache(Cache(8 * _MIB))
    options = Options(raw_mode=True)
    options.set_block_based_table_factory(table)
    options.set_compression_type(DBCompressionType.none())  # ids and term hashes do not shrink
    options.set_write_buffer_size(8 * _MIB)
    options.set_memtable_prefix_bloom_ratio(0.02)
    options.set_memtable_whole_key_filtering(True)
    options.set_keep_log_file_num(2)
    return options
