"""Articles from files, folders and standard input."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from io import BufferedIOBase
from pathlib import Path
from typing import cast

from streamlink.articles.errors import Rejected
from streamlink.articles.formats.detection import format_of_name
from streamlink.articles.options import DEFAULT_OPTIONS, ReadOptions
from streamlink.articles.reader import Reader
from streamlink.text.chunks import read_chunks
from streamlink.values.article import Article

STDIN = "-"

_LITTER = ("Thumbs.db", "desktop.ini", "__MACOSX", "_SUCCESS")
_DIGITS = re.compile("([0-9]+)")


def read_articles(
    paths: Iterable[str | os.PathLike[str]], options: ReadOptions = DEFAULT_OPTIONS
) -> Iterator[Article | Rejected]:
    """Streams files, folders and "-" (standard input) in order. Bad input never raises."""
    for path in paths:
        if os.fspath(path) == STDIN:
            stdin = sys.stdin  # held, since Python aborts if it closes this under a reading thread
            chunks = read_chunks(cast(BufferedIOBase, stdin.buffer))
            yield from Reader(options, "stdin").read(chunks)
        else:
            yield from _read_path(Path(path), options, ())


def _read_path(
    path: Path, options: ReadOptions, folders_above: tuple[Path, ...]
) -> Iterator[Article | Rejected]:
    try:
        if not path.is_dir():
            reader = Reader(options, str(path), format_of_name(path), meta={"file": path.name})
            with path.open("rb") as stream:
                yield from reader.read(read_chunks(stream))
        elif (folder := path.resolve()) not in folders_above:  # a link may lead back up
            for entry in _entries(path):
                yield from _read_path(entry, options, (*folders_above, folder))
    except OSError as error:
        yield Rejected(str(path), error.strerror or str(error))


def _entries(folder: Path) -> list[Path]:
    """By name, with 2.json before 10.json. Hidden files and those of file managers are left out."""
    names = [entry.name for entry in folder.iterdir()]
    names = [name for name in names if not name.startswith((".", "~$")) and name not in _LITTER]
    return [folder / name for name in sorted(names, key=_natural_order)]


def _natural_order(name: str) -> tuple[list[str | int], str]:
    return [int(part) if n % 2 else part for n, part in enumerate(_DIGITS.split(name))], name
