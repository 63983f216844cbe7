"""The third stage: turns ranges of the sorted tables into a generation's RocksDB."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from kb_builder.dump.files import Dump
from kb_builder.records.entities import entity_records
from kb_builder.records.names import name_records, number_records, spelling_records
from kb_builder.records.passages import passage_records
from kb_builder.resources import Pool, ProgressCallback
from kb_builder.tables import Tables
from streamlink.kb.records import KbInfo
from streamlink.kb.storage import keys, spellings
from streamlink.kb.storage.database import Record, create_database, write_sorted
from streamlink.kb.storage.folder import DATABASE, FORMAT, write_info
from streamlink.values.errors import StreamlinkError

_ROWS_PER_FILE = 500_000
_MAX_FILES = 32  # of one table, since a reader keeps every file open

Records = Callable[[Tables, range], Iterator[Record]]


class NoArticles(StreamlinkError):
    pass


def write_generation(
    dump: Dump,
    parts_folder: Path,
    database: Path,
    generation: Path,
    pool: Pool,
    progress: ProgressCallback,
) -> None:
    builders = _record_builders(parts_folder, dump.site.wiki)
    with closing(Tables(database)) as tables:
        info = _describe(dump, tables, generation.name)
        files = [
            (table, rows) for table in builders for rows in _ranges(table, tables.count(table))
        ]
    if not info.entities:
        raise NoArticles(f"The dump of {dump.site.wiki} holds no articles.")
    calls = [
        (database, builders[table], rows, generation / f"{number}.sst")
        for number, (table, rows) in enumerate(files)
    ]
    written: Counter[str] = Counter()
    progress("Writing records", 0, len(calls))
    for number, count in enumerate(pool.run(_write_file, calls)):
        written[files[number][0]] += count
        progress("Writing records", number + 1, len(calls))
    create_database(generation / DATABASE, sorted(generation.glob("*.sst")))
    info.names = written["names"]
    write_info(generation, info)


def _record_builders(parts_folder: Path, wiki: str) -> dict[str, Records]:
    return {
        "entities": partial(entity_records, parts_folder=parts_folder, wiki=wiki),
        "names": name_records,
        "titles": partial(number_records, table="titles", field="title", kind=keys.TITLE),
        "ids": partial(number_records, table="ids", field="id", kind=keys.ID),
        "passages": passage_records,
        **{
            f"spellings_{order}": partial(spelling_records, order=order)
            for order in range(len(spellings.ORDERS))
        },
    }


def _ranges(table: str, rows: int) -> list[range]:
    """The rows of each file. A table of spellings takes one file, to keep its keys in order."""
    size = max(_ROWS_PER_FILE, -(-rows // (1 if table.startswith("spellings") else _MAX_FILES)))
    return [range(start, min(start + size, rows)) for start in range(0, rows, size)]


def _write_file(database: Path, records: Records, rows: range, file: Path) -> int:
    with closing(Tables(database)) as tables:
        return write_sorted(file, records(tables, rows))


def _describe(dump: Dump, tables: Tables, generation: str) -> KbInfo:
    entities = tables.count("entities")
    return KbInfo(
        format=FORMAT,
        name=dump.name,
        wiki=dump.site.wiki,
        generation=generation,
        language=dump.site.language,
        article_url=dump.site.article_url,
        entities=entities,
        names=0,
        links=tables.count("links"),
        link_sources=tables.count("(SELECT DISTINCT idx FROM out_links)"),
        details={
            "redirects": tables.count("titles WHERE idx IS NOT NULL") - entities,
            "disambiguation_pages": tables.count("others WHERE kind = 'list'"),
            "qids": tables.count("ids"),
            "news_items": tables.count("pages WHERE kind = 'news'"),
            "news_links": tables.count("links WHERE is_news"),
            "examples": tables.count("passages"),
        },
    )
