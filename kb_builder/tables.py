"""Reads the aggregated tables in batches of bounded size."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb
from numpy.typing import NDArray

_READER_MEMORY = 400 << 20

ColumnArrays = dict[str, NDArray[Any]]


def connect(
    database: Path, threads: int, memory: int, *, read_only: bool = False
) -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(
        database,
        read_only,
        {"threads": threads, "memory_limit": f"{memory}B", "autoinstall_known_extensions": False},
    )
    connection.execute("SET enable_progress_bar = false")
    return connection


class Tables:
    """The finished database, which any number of processes may read at once."""

    def __init__(self, database: Path) -> None:
        self._connection = connect(database, 1, _READER_MEMORY, read_only=True)

    def columns(self, query: str) -> ColumnArrays:
        return self._connection.execute(query).fetchnumpy()

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        return self._connection.execute(query).fetchall()

    def count(self, rows: str) -> int:
        return int(self.rows(f"SELECT count(*) FROM {rows}")[0][0])

    def batches(self, table: str, fields: str, rows: range, size: int) -> Iterator[ColumnArrays]:
        for start in range(rows.start, rows.stop, size):
            yield self.between(table, fields, start, min(start + size, rows.stop))

    def between(self, table: str, fields: str, start: int, end: int) -> ColumnArrays:
        """The rows from `start` up to `end`, in the table's order."""
        return self.columns(
            f"SELECT {fields} FROM {table} WHERE rowid >= {start} AND rowid < {end}"
        )

    def close(self) -> None:
        self._connection.close()
