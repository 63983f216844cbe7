"""Articles from files, folders and standard input."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from streamlink.articles.errors import BadArticle, Rejected
from streamlink.articles.formats.document import Item
from streamlink.articles.formats.table import format_of_label
from streamlink.articles.options import DEFAULT_OPTIONS, ReadOptions
from streamlink.articles.reader import ReadItem, articles_of, items_of
from streamlink.articles.spreading import spread
from streamlink.values.article import Article

STDIN = "-"

_LITTER = ("Thumbs.db", "desktop.ini", "__MACOSX", "_SUCCESS")
_COMPRESSED = re.compile(r"\.(?:gz|bz2|xz|zstd?)$", re.IGNORECASE)
_DIGITS = re.compile("([0-9]+)")


def read_articles(
    paths: Iterable[str | os.PathLike[str]], options: ReadOptions = DEFAULT_OPTIONS, jobs: int = 1
) -> Iterator[Article | Rejected]:
    """Streams files, folders and "-" (standard input) in order. Bad input never raises.

    With `jobs` above 1, that many processes extract the articles of web pages.
    """
    items = (item for path in paths for item in items_at(os.fspath(path), options))
    return articles_of(spread(items, jobs), options)


def items_at(path: str, options: ReadOptions) -> Iterator[ReadItem]:
    if path == STDIN:
        stdin = sys.stdin  # held, since Python aborts if it closes this under a reading thread
        yield from items_of(stdin.buffer, options, "stdin", None)
    else:
        yield from _items_in(Path(path), options, ())


def _items_in(path: Path, options: ReadOptions, above: tuple[Path, ...]) -> Iterator[ReadItem]:
    try:
        if not path.is_dir():
            labelled = format_of_label(Path(_COMPRESSED.sub("", path.name)).suffix)
            with path.open("rb") as stream:
                yield from items_of(stream, options, str(path), labelled, {"file": path.name})
        elif (folder := path.resolve()) not in above:  # a link may lead back up
            for entry in _entries(path):
                yield from _items_in(entry, options, (*above, folder))
    except OSError as error:
        yield ReadItem(Item(str(path), BadArticle(error.strerror or str(error))), None)


def _entries(folder: Path) -> list[Path]:
    """By name, with 2.json before 10.json. Hidden files and those of file managers are left out."""
    names = [entry.name for entry in folder.iterdir()]
    names = [name for name in names if not name.startswith((".", "~$")) and name not in _LITTER]
    return [folder / name for name in sorted(names, key=_natural_order)]


def _natural_order(name: str) -> tuple[list[str | int], str]:
    return [int(part) if n % 2 else part for n, part in enumerate(_DIGITS.split(name))], name
