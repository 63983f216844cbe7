"""Makes a generation from entries alone, as for the bundled starter KB."""

import atexit
import hashlib
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from streamlink.compiled.user_cache import user_cache
from streamlink.kb.edits.added import AddedEntities
from streamlink.kb.entries import Entry
from streamlink.kb.records import KbInfo
from streamlink.kb.storage import keys, spellings
from streamlink.kb.storage.database import Record, create_database, write_sorted
from streamlink.kb.storage.folder import DATABASE, FORMAT, KbFolder, write_info
from streamlink.kb.titles import wiki_id

STARTER = "starter"
UNCHANGEABLE = (
    "The bundled KB cannot be changed. Make your own from it with "
    "`streamlink kb build starter --out DIR`, then pass `--kb DIR`."
)
_WIKI = "enwiki"
_FILES = sorted(Path(__file__).parent.glob("*.jsonl"))


def cached_starter() -> Path:
    """The starter KB's folder. The first call builds it.

    It lies in the user's cache, or if that cannot be written, in a folder of this process's own.
    """
    if folder := user_cache():
        with suppress(OSError):
            return _starter_in(folder)
    return _starter_in(Path(_folder_until_exit().name))


@cache
def _folder_until_exit() -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory(prefix="streamlink-")
    atexit.register(folder.cleanup)
    return folder


def _starter_in(folder: Path) -> Path:
    digest = hashlib.sha256()
    for file in (*_FILES, *_source_files()):
        digest.update(file.read_bytes())
    content = digest.hexdigest()[:12]
    path = folder / f"{STARTER}-{content}"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            build_from_entries(starter_entries(), Path(scratch, STARTER), STARTER, content)
            try:
                Path(scratch, STARTER).rename(path)
            except OSError:
                if not path.exists():  # else another process got there first
                    raise
    return path


def _source_files() -> list[Path]:
    """The code and the lexicon that shape the records."""
    package = Path(__file__).parents[2]
    patterns = ("kb/**/*.py", "text/**/*.py", "text/*.npz")
    return sorted(file for pattern in patterns for file in package.glob(pattern))


def starter_entries() -> list[Entry]:
    decoder = msgspec.json.Decoder(Entry)
    return [entry for file in _FILES for entry in decoder.decode_lines(file.read_bytes())]


def build_from_entries(
    entries: Sequence[Entry], out: Path, name: str, generation_name: str | None = None
) -> KbInfo:
    """Entries stand for articles of the English Wikipedia, and take their ids and URLs."""
    added = AddedEntities(map(_with_public_id, entries), None)
    with KbFolder(out).building(generation_name) as generation:
        write_sorted(generation / "records.sst", sorted(_records(added)))
        create_database(generation / DATABASE, [generation / "records.sst"])
        links = sum(entry.popularity or 1 for entry in entries)
        info = KbInfo(
            format=FORMAT,
            name=name,
            wiki=_WIKI,
            generation=generation.name,
            language="en",
            article_url="https://en.wikipedia.org/wiki/",
            entities=len(added.entries),
            names=len(added.names),
            links=links,  # what the entries' popularity implies
            link_sources=links,
        )
        write_info(generation, info)
    return info


def _with_public_id(entry: Entry) -> Entry:
    return msgspec.structs.replace(entry, id=entry.qid or entry.id or wiki_id(_WIKI, entry.title))


def _records(added: AddedEntities) -> Iterator[Record]:
    for number in added.entries:
        yield keys.entity_key(number), msgspec.msgpack.encode(added.entity(number))
    for key in added.names:
        yield keys.text_key(keys.NAME, key), added.candidates(key).tobytes()
    by_popularity = sorted(added.entries.items(), key=lambda item: item[1].popularity or 0)
    aliases = {alias: number for number, entry in by_popularity for alias in entry.aliases}
    for kind, numbers in ((keys.ID, added.ids), (keys.TITLE, aliases | added.titles)):
        for text, number in numbers.items():
            yield keys.text_key(kind, text), keys.UINT32.pack(number)
    names = added.spelled_names()
    for order, sort_key in enumerate(spellings.ORDERS):
        yield from spellings.spelling_records(order, sorted(names, key=sort_key))
