"""A generation's RocksDB: written once from sorted files, then only read."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import rocksdict

from streamlink.values.errors import StreamlinkError

Record = tuple[bytes, bytes]


def _options() -> rocksdict.Options:
    table = rocksdict.BlockBasedOptions()
    table.set_bloom_filter(10, False)
    table.disable_cache()
    options = rocksdict.Options(raw_mode=True)
    options.set_block_based_table_factory(table)
    # Uncompressed and mapped, records are read straight from the page cache that processes share.
    options.set_compression_type(rocksdict.DBCompressionType.none())
    options.set_allow_mmap_reads(True)
    # From a cold cache, reading around a record costs far less than a disk request for each.
    options.set_advise_random_on_open(False)
    options.set_max_open_files(-1)
    options.set_max_file_opening_threads(1)
    options.set_disable_auto_compactions(True)
    return options


@contextmanager
def _as_os_error() -> Iterator[None]:
    """rocksdict reports a full disk or a damaged file as a bare Exception."""
    try:
        yield
    except Exception as error:
        if type(error) is Exception:
            raise OSError(str(error)) from None
        raise


def write_sorted(file: Path, records: Iterable[Record]) -> int:
    """Writes records in ascending key order and counts them. No records leave no file."""
    writer = rocksdict.SstFileWriter(_options())
    count = 0
    with _as_os_error():
        for key, value in records:
            if not count:
                writer.open(str(file))
            writer[key] = value
            count += 1
        if count:
            writer.finish()
    return count


def create_database(folder: Path, files: Iterable[Path]) -> None:
    """Moves files made by `write_sorted`, whose key ranges must not overlap, into a database."""
    ingest = rocksdict.IngestExternalFileOptions()
    ingest.set_move_files(True)
    with _as_os_error(), closing(rocksdict.Rdict(str(folder), _options())) as database:
        database.ingest_external_file([str(file) for file in files], ingest)


def open_database(folder: Path) -> rocksdict.Rdict:
    """Writes nothing to the folder, which may be read-only."""
    options = _options()
    # rocksdict rewrites its settings file on every open, so it opens a folder of symlinks.
    with tempfile.TemporaryDirectory(prefix="streamlink-") as view:
        for file in folder.resolve().iterdir():
            if file.name != "rocksdict-config.json":
                Path(view, file.name).symlink_to(file)
        try:
            with _as_os_error():
                return rocksdict.Rdict(
                    view,
                    options,
                    column_families={"default": options},  # else the bloom filters go unused
                    access_type=rocksdict.AccessType.read_only(),
                )
        except OSError as error:
            cause = str(error).replace(view, str(folder))
            raise StreamlinkError(f"The KB is damaged ({cause}). Build it again.") from None
