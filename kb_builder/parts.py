"""A part holds what one block of pages yielded, as tables for DuckDB to aggregate."""

from pathlib import Path
from typing import Any

import msgspec

from streamlink.text.zstd import zstd
from streamlink.values.files import replace_file
from streamlink.values.records import NameType

# A page's number packs its shard, block and row, from the high bits to the low.
ROW_BITS = 24
BLOCK_BITS = 20
EMPTY_PART = -1

TABLES = {
    "pages": "page BIGINT, id BIGINT, kind VARCHAR, title VARCHAR, target VARCHAR",
    "links": "page BIGINT, place INTEGER, target VARCHAR, key VARCHAR, is_lowercase BOOLEAN",
    "names": "page BIGINT, key VARCHAR, sources USMALLINT",
    "meanings": "page BIGINT, target VARCHAR",
    "passages": "page BIGINT, kind VARCHAR, date VARCHAR, targets VARCHAR, passage VARCHAR",
}
_SUMMARIES = "subjects"


class PageSummary(msgspec.Struct, array_like=True, gc=False):
    """What an entity takes from its own page. It is most of the data, so it bypasses DuckDB."""

    title: str
    description: str = ""
    type: NameType | None = None
    terms: bytes = b""
    facts: dict[str, Any] = {}  # some of `streamlink.kb.records.FACTS`


_FAST_AND_CHECKED: dict[int, int] = {
    zstd.CompressionParameter.compression_level: 1,
    zstd.CompressionParameter.checksum_flag: 1,
}
_SUMMARIES_DECODER = msgspec.msgpack.Decoder(dict[int, PageSummary])


def table_file(folder: Path, table: str, part: int) -> Path:
    return folder / f"{part}.{table}.zst"


def write_table(file: Path, lines: list[str]) -> None:
    _write(file, "".join(lines).encode())


def write_part(
    folder: Path, part: int, tables: dict[str, list[str]], summaries: dict[int, PageSummary]
) -> None:
    for table, lines in tables.items():
        write_table(table_file(folder, table, part), lines)
    _write(table_file(folder, _SUMMARIES, part), msgspec.msgpack.encode(summaries))


def _write(file: Path, data: bytes) -> None:
    replace_file(file, zstd.compress(data, options=_FAST_AND_CHECKED))


def remove_shard(folder: Path, shard: int) -> None:
    for table in (_SUMMARIES, *TABLES):
        for file in list(folder.glob(f"*.{table}.zst")):
            if int(file.name.partition(".")[0]) >> BLOCK_BITS == shard:
                file.unlink()


def is_written(folder: Path, part: int) -> bool:
    return table_file(folder, _SUMMARIES, part).exists()


def read_summaries(folder: Path, part: int) -> dict[int, PageSummary]:
    data = table_file(folder, _SUMMARIES, part).read_bytes()
    return _SUMMARIES_DECODER.decode(zstd.decompress(data))
