"""Runs the stages of a build, and makes its result the KB's current generation."""

import contextlib
import errno
import hashlib
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import duckdb

from kb_builder.aggregate import aggregate
from kb_builder.dump.compression import BLOCK_SIZE
from kb_builder.dump.files import Dump, find_dump
from kb_builder.progress import Progress, no_progress
from kb_builder.read import read_dump
from kb_builder.resources import GB, Pool, Resources, usable_cores
from kb_builder.write import write_generation
from streamlink.kb.folder import KbFolder, read_info
from streamlink.kb.records import KbInfo
from streamlink.values.errors import StreamlinkError

_SMALL_DUMP = 4 << 20  # read sooner than a process starts

# Adds to a generation that is written but not yet current, for instance its ranker.
Finisher = Callable[[Path, Dump], None]


def build_kb(
    sources: Sequence[Path],
    out: Path,
    *,
    memory: int = 8 * GB,
    jobs: int | None = None,
    finish: Finisher | None = None,
    progress: Progress = no_progress,
) -> KbInfo:
    """Builds from dump files and folders. After any failure the KB in `out` is as it was."""
    dump = find_dump(sources)
    folder = KbFolder(out)
    with folder.building() as generation:
        cores = jobs or (1 if dump.size < _SMALL_DUMP else usable_cores())
        work = _work_folder(folder, dump)
        _run_stages(dump, work, generation, Resources(cores, memory), progress)
        if finish:
            finish(generation, dump)
    return read_info(generation)


def _work_folder(folder: KbFolder, dump: Dump) -> Path:
    """A folder that only a build of these very files resumes from."""
    files = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in dump.files]
    identity = repr((version("streamlink-news"), BLOCK_SIZE, files))
    work = folder.work / f"tables-{hashlib.sha256(identity.encode()).hexdigest()[:16]}"
    for other in set(folder.work.glob("tables-*")) - {work}:
        shutil.rmtree(other)
    work.mkdir(parents=True, exist_ok=True)
    return work


def _run_stages(
    dump: Dump, work: Path, generation: Path, resources: Resources, progress: Progress
) -> None:
    parts, database = work / "parts", work / "tables.duckdb"
    with closing(Pool(resources)) as pool:
        read_dump(dump, parts, pool, progress)
    aggregate(parts, database, resources, progress)
    with closing(Pool(resources)) as pool:
        write_generation(dump, parts, database, generation, pool, progress)
