"""Rows that live on disk until they expire."""

import heapq
import itertools
import math
from collections.abc import Iterator
from typing import Generic, TypeVar

import msgspec
from msgspec.structs import replace
from rocksdict import WriteBatch

from streamlink.memory.storage.database import Database


class Row(msgspec.Struct, array_like=True, gc=False):
    """Fields are replaced, never changed in place, so a shallow copy is a full one."""

    last_used: float  # the clock's watermark at its last use


R = TypeVar("R", bound=Row)


class Table(Generic[R]):
    """Holds changed rows in RAM until `save`.

    A row last used before `cutoff` counts as absent, so no result depends on when
    `sweep` comes to delete it.
    """

    def __init__(self, database: Database, prefix: bytes, kind: type[R]) -> None:
        self.cutoff = -math.inf
        self.changed: dict[str, R] = {}
        self._database = database
        self._prefix = prefix
        self._decode = msgspec.msgpack.Decoder(kind).decode
        self._sweep_from = b""

    def get(self, key: str) -> R | None:
        row = self.changed.get(key)
        if row is None:
            db = self._database.db
            if db is None or (data := db.get(self._prefix + key.encode())) is None:
                return None
            row = self._decode(data)
        return row if row.last_used >= self.cutoff else None

    def items(self) -> Iterator[tuple[str, R]]:
        """Every row as it was when this was called, by key. It may be read lazily."""
        changed, cutoff = dict(self.changed), self.cutoff
        saved = (
            (key.decode(), self._decode(data))
            for key, data in self._database.scan(self._prefix)
            if key.decode() not in changed
        )
        rows = heapq.merge(saved, sorted(changed.items()))
        return ((key, row) for key, row in rows if row.last_used >= cutoff)

    def save(self, batch: WriteBatch) -> None:
        put, prefix, encode = batch.put, self._prefix, msgspec.msgpack.Encoder().encode
        for key in sorted(self.changed):  # RocksDB inserts sorted keys much faster
            put(prefix + key.encode(), encode(self.changed[key]))
        self.changed.clear()

    def sweep(self, batch: WriteBatch, watermark: float) -> list[R]:
        """Deletes the expired among the next rows on disk, and returns them.

        It looks at more rows than are about to be saved, so it keeps up with any feed.
        """
        quota = 2 * len(self.changed) + 1000
        rows = list(itertools.islice(self._database.scan(self._prefix, self._sweep_from), quota))
        self._sweep_from = rows[-1][0] if len(rows) == quota else b""
        decode = msgspec.msgpack.Decoder(Row).decode
        expired = []
        for key, data in rows:
            last_used = decode(data).last_used
            if self.cutoff <= last_used <= watermark or key.decode() in self.changed:
                continue
            row = self._decode(data)
            if last_used < self.cutoff:
                batch.delete(self._prefix + key)
                expired.append(row)
            else:  # format 1 stored an article's own date here, which may lie centuries ahead
                row.last_used = watermark
                batch.put(self._prefix + key, msgspec.msgpack.encode(row))
        return expired


class Overlay(Generic[R]):
    """Changes on top of a table, which reach it only through `commit`.

    A row that was changed must be put again.
    """

    def __init__(self, table: Table[R]) -> None:
        self._table = table
        self._copies: dict[str, R | None] = {}  # of every row that was put or looked for
        self._changed: dict[str, R] = {}

    def get(self, key: str) -> R | None:
        if key in self._copies:
            row = self._copies[key]
            return row if row is not None and row.last_used >= self._table.cutoff else None
        row = self._table.get(key)
        row = self._copies[key] = None if row is None else replace(row)
        return row

    def put(self, key: str, row: R) -> None:
        self._copies[key] = self._changed[key] = row

    def commit(self) -> None:
        self._table.changed.update(self._changed)
