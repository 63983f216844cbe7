"""The first stage: reads a dump into parts, skipping what an earlier run has finished."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from kb_builder import parts
from kb_builder.dump import page_props
from kb_builder.dump.compression import BadDump
from kb_builder.dump.files import Dump, fingerprint
from kb_builder.dump.pages import BadPage, page_blocks
from kb_builder.extract import Extraction, extract_part
from kb_builder.resources import Pool, ProgressCallback

PROPS_TABLE = "props"
PROPS_COLUMNS = "id BIGINT, is_qid BOOLEAN, value VARCHAR"
_PROPS_PER_PART = 500_000
_BYTES_PER_PARAGRAPH_STEP = 200 << 20


def read_dump(dump: Dump, folder: Path, pool: Pool, progress: ProgressCallback) -> None:
    folder.mkdir(exist_ok=True)
    marked = folder / "disambiguation.npy"
    if not (folder / "props.done").exists():
        progress("Reading page_props", 0, 0)
        np.save(marked, np.array(_read_props(dump.page_props, folder), np.int64))
        (folder / "props.done").touch()
    extraction = Extraction(dump.site, folder, marked, paragraph_step(dump))
    extract_part(extraction, parts.EMPTY_PART, b"")  # so that no table lacks a file
    before = 0
    for number, shard in enumerate(dump.shards):
        _forget_if_changed(folder, number, shard)
        if not (done := folder / f"shard-{number}.done").exists():
            progress("Reading pages", before, dump.size)
            for position in _read_shard(extraction, number, shard, pool):
                progress("Reading pages", before + position, dump.size)
            done.touch()
        before += shard.stat().st_size


def paragraph_step(dump: Dump) -> int:
    """A large dump has far more paragraphs than the sample needs."""
    return 1 + dump.size // _BYTES_PER_PARAGRAPH_STEP


def has_finished_shard(folder: Path) -> bool:
    return any(folder.glob("shard-*.done"))


def _forget_if_changed(folder: Path, number: int, shard: Path) -> None:
    stamp = folder / f"shard-{number}.source"
    if stamp.exists() and stamp.read_text() != fingerprint(shard):
        (folder / f"shard-{number}.done").unlink(missing_ok=True)
        parts.remove_shard(folder, number)
    stamp.write_text(fingerprint(shard))


def _read_props(file: Path | None, folder: Path) -> list[int]:
    """Writes QIDs and descriptions as a table, and returns the ids of disambiguation pages."""
    rows = page_props.read_page_props(file) if file else iter(())
    marked, part = [], 0
    while (batch := list(islice(rows, _PROPS_PER_PART))) or part == 0:
        marked += [page for page, name, _ in batch if name == page_props.DISAMBIGUATION]
        lines = [
            f"{page}\t{name == page_props.QID}\t{' '.join(value[:500].split())}\n"
            for page, name, value in batch
            if name != page_props.DISAMBIGUATION
        ]
        parts.write_table(parts.table_file(folder, PROPS_TABLE, part), lines)
        part += 1
    return marked


def _read_shard(extraction: Extraction, number: int, shard: Path, pool: Pool) -> Iterator[int]:
    """Yields the shard's bytes read as each part is written."""
    positions: deque[int] = deque()

    def calls() -> Iterator[tuple[Extraction, int, bytes]]:
        blocks = page_blocks(shard, pool.size)
        for part, (block, position) in enumerate(blocks, number << parts.BLOCK_BITS):
            if not parts.is_written(extraction.folder, part):
                positions.append(position)
                yield extraction, part, block

    try:
        for _ in pool.run(extract_part, calls()):
            yield positions.popleft()
    except BadPage as error:
        raise BadDump(shard, f"is corrupt: {error}. Download it again.") from None
