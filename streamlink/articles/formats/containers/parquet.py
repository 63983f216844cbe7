"""Parquet, through DuckDB: one article a row, read in batches of a bounded size."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import duckdb

from streamlink.articles.errors import BadArticle
from streamlink.articles.formats.containers.rows import row_record
from streamlink.articles.formats.document import Document, Item
from streamlink.articles.limits import MAX_RECORD_SIZE

MEMORY_MB = 512  # for DuckDB to decode in

_BATCH_BYTES = 64_000_000
_ROW_OVERHEAD = 100  # so that empty rows fill a batch too
_SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "memory_limit": f"{MEMORY_MB}MB",
    "temp_directory": "",
    "threads": 1,
}
_TABLE = "read_parquet($file, file_row_number = true, hive_partitioning = false)"
_COLUMNS = f"SELECT * EXCLUDE (file_row_number) FROM {_TABLE}"


def read(document: Document) -> Iterator[Item]:
    with _descriptor(document) as descriptor, duckdb.connect(config=_SETTINGS) as database:
        file = f"/dev/fd/{descriptor}"  # DuckDB would take a file's own name for a pattern
        try:
            database.execute("SET enable_progress_bar = false")
            columns = database.execute(f"DESCRIBE {_COLUMNS}", {"file": file}).fetchall()
            names, types = [each[0] for each in columns], [each[1] for each in columns]
            for batch in _batches(_row_sizes(database.cursor(), file, types), document):
                if isinstance(batch, Item):
                    yield batch
                    continue
                bounds = {"file": file, "first": batch[0], "last": batch[-1]}
                database.execute(
                    f"{_COLUMNS} WHERE file_row_number BETWEEN $first AND $last", bounds
                )
                for number, row in enumerate(iter(database.fetchone, None), batch.start + 1):
                    fields = dict(zip(names, row, strict=True))
                    yield Item(f"row {number}", row_record(fields, document.options))
        except (duckdb.Error, MemoryError, ValueError, OverflowError, RecursionError) as error:
            raise BadArticle(_reason(error, file)) from None


@contextmanager
def _descriptor(document: Document) -> Iterator[int]:
    """Parquet's index is at its end, so a pipe or a compressed file is copied to disk first."""
    in_place = None
    with suppress(OSError):
        if document.source and os.pread(document.source.fileno(), 4, 0) == b"PAR1":
            in_place = document.source.fileno()
    if in_place is not None:
        yield in_place
        return
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(document.stream, copy)
        copy.flush()
        yield copy.fileno()


def _row_sizes(cursor: duckdb.DuckDBPyConnection, file: str, types: list[str]) -> Iterator[int]:
    """Each row's bytes. DuckDB's memory limit does not cover the rows that Python fetches."""
    lengths = (
        f"octet_length(#{number})" if kind == "BLOB" else f"strlen(#{number}::VARCHAR)"
        for number, kind in enumerate(types, 1)
    )
    cursor.execute("SET enable_progress_bar = false")
    cursor.execute(f"SELECT list_sum([0, {', '.join(lengths)}]) FROM {_TABLE}", {"file": file})
    return (size for (size,) in iter(cursor.fetchone, None))


def _batches(sizes: Iterator[int], document: Document) -> Iterator[range | Item]:
    """Runs of rows to fetch together, and between them the rows that are too large."""
    batch, held, total = range(0), 0, 0
    for number, size in enumerate(sizes):
        total += size
        document.check_expanded(total)
        if size > MAX_RECORD_SIZE or held + size > _BATCH_BYTES:
            if batch:
                yield batch
            batch, held = range(0), 0
        if size > MAX_RECORD_SIZE:
            reason = f"the row is larger than the limit of {MAX_RECORD_SIZE:,} bytes"
            yield Item(f"row {number + 1}", BadArticle(reason))
        else:
            batch = range(batch.start if batch else number, number + 1)
            held += size + _ROW_OVERHEAD
    if batch:
        yield batch


def _reason(error: Exception, file: str) -> str:
    if isinstance(error, MemoryError) or "Out of Memory" in str(error):
        return (
            f"the Parquet file takes more than the limit of {MEMORY_MB} MB to decode; "
            "write it with smaller row groups, or without its largest columns"
        )
    detail = str(error).partition("\n")[0].replace(f" '{file}'", "").replace(f' "{file}"', "")
    return f"the Parquet file is damaged or cannot be read: {detail:.200}"
