"""Runs the stages of a build, and makes its result the KB's current generation."""

import hashlib
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.metadata import version
from pathlib import Path

import duckdb

from kb_builder.aggregate import aggregate
from kb_builder.download.wiki import CHOSEN_DUMP, Wiki
from kb_builder.dump.compression import BadDump
from kb_builder.dump.files import Dump, find_dump, fingerprint
from kb_builder.read import has_finished_shard, paragraph_step, read_dump
from kb_builder.resources import GB, Pool, ProgressCallback, Resources, no_progress
from kb_builder.write import NoArticles, write_generation
from streamlink.kb.records import KbInfo, language_warning
from streamlink.kb.storage.folder import KbFolder, read_info
from streamlink.values.errors import StreamlinkError
from streamlink.values.processes import usable_cores

_SMALL_DUMP = 4 << 20  # bytes; reading this takes less time than starting a process

# Adds to a generation that is written but not yet current, for instance its ranker.
Finisher = Callable[[Path, Dump], None]


def build_kb(
    source: Sequence[Path] | Wiki,
    out: Path,
    *,
    memory: int = 8 * GB,
    jobs: int | None = None,
    finish: Finisher | None = None,
    progress: ProgressCallback = no_progress,
) -> KbInfo:
    """Builds from dump files and folders, or a wiki. A failure leaves the old KB in place."""
    folder = KbFolder(out.absolute())
    with _explained(out), folder.building() as generation:
        files = source.fetch(folder.work, progress) if isinstance(source, Wiki) else source
        try:
            dump = find_dump(files)
            if warning := language_warning(dump.site.language):
                progress(warning, 0, 0)
            cores = jobs or (1 if dump.size < _SMALL_DUMP else usable_cores())
            _run_stages(dump, folder.work, generation, Resources(cores, memory), progress)
        except (BadDump, NoArticles):
            (folder.work / CHOSEN_DUMP).unlink(missing_ok=True)  # a newer dump may be sound
            raise
        if finish:
            finish(generation, dump)
        return read_info(generation)


def _run_stages(
    dump: Dump, work: Path, generation: Path, resources: Resources, progress: ProgressCallback
) -> None:
    # When one shard is replaced, as a corrupt one would be, the other shards' parts are kept.
    names = [shard.name for shard in dump.shards]
    props = dump.page_props and fingerprint(dump.page_props)
    tables = _resumable(work, "tables", names, props, paragraph_step(dump))
    parts = tables / "parts"
    database = _resumable(tables, "joined", *map(fingerprint, dump.shards)) / "tables.duckdb"
    try:
        with closing(Pool(resources)) as pool:
            read_dump(dump, parts, pool, progress)
        aggregate(parts, database, resources, progress)
        with closing(Pool(resources)) as pool:
            write_generation(dump, parts, database, generation, pool, progress)
    except (BadDump, NoArticles) as error:
        if isinstance(error, NoArticles) or not has_finished_shard(parts):
            shutil.rmtree(tables)
        raise


def _resumable(parent: Path, kind: str, *inputs: object) -> Path:
    """A folder that only a run with these inputs resumes from. Those of other runs are deleted."""
    identity = repr((version("streamlink-news"), inputs)).encode()
    folder = parent / f"{kind}-{hashlib.sha256(identity).hexdigest()[:16]}"
    for other in set(parent.glob(f"{kind}-*")) - {folder}:
        shutil.rmtree(other)
    folder.mkdir(exist_ok=True)
    return folder


@contextmanager
def _explained(out: Path) -> Iterator[None]:
    try:
        yield
    except duckdb.OutOfMemoryException as error:
        raise StreamlinkError(
            "The build ran out of memory, or of disk to spill to. "
            "Run it again with a higher --memory or more free space; it will resume."
        ) from error
    except (OSError, duckdb.OperationalError, duckdb.FatalException) as error:
        raise StreamlinkError(
            f"The build stopped: {str(error).splitlines()[0]}. Any KB in {out} is as it was. "
            "Mend the cause, such as a full disk, and run the command again to resume."
        ) from error
