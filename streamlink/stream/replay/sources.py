"""What a replay reads. A source can be read again from the position of any of its items."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Protocol

from streamlink.articles.files import STDIN, read_articles
from streamlink.articles.options import ReadOptions
from streamlink.stream.inputs import Input
from streamlink.stream.kafka.blocking import Sender
from streamlink.values.article import Article
from streamlink.values.revision import Revision

Position = tuple[int, ...]

_RECENT_IDS = 250_000


class ReplayItem(NamedTuple):
    input: Input
    position: Position  # reading from here yields this item first


class ReplaySource(Protocol):
    def identity(self) -> str | None:
        """Equal for two sources that hold the same items. None if it cannot be read twice."""

    def start(self, sender: Sender) -> Position:
        """The position of the first item."""

    def read(self, sender: Sender, position: Position, *, now: float) -> Iterator[ReplayItem]:
        """Embargoes are judged as of `now`, so that a second reading yields the same items."""


@dataclass(frozen=True)
class Files:
    """Files or folders. The position of an item is the number of items before it."""

    paths: Sequence[str]
    options: ReadOptions
    jobs: int = 1  # processes that extract web pages

    def identity(self) -> str | None:
        paths = [Path(path).resolve() for path in self.paths]
        if STDIN in self.paths or not all(path.is_file() or path.is_dir() for path in paths):
            return None
        files = [file for path in paths for file in [path, *sorted(path.rglob("*"))]]
        stats = [(file, file.stat()) for file in files if file.is_file()]
        versions = [(str(file), stat.st_size, stat.st_mtime_ns) for file, stat in stats]
        return repr((versions, self.options))

    def start(self, sender: Sender) -> Position:
        return (0,)

    def read(self, sender: Sender, position: Position, *, now: float) -> Iterator[ReplayItem]:
        recent = _RecentIds()
        options = replace(self.options, clock=lambda: now)
        for number, content in enumerate(read_articles(self.paths, options, self.jobs)):
            if isinstance(content, Article) and recent.repeats(content.id):
                _mark_as_correction(content, number)
            if number >= position[0]:
                yield ReplayItem(Input.of_items([content], None), (number,))


def _mark_as_correction(article: Article, number: int) -> None:
    """Gives a repeated id a later revision. Otherwise both texts would be revision 1."""
    if article.revision == Revision():
        article.revision = Revision(f"item-{number}")


class _RecentIds:
    def __init__(self) -> None:
        self._newer: set[int] = set()
        self._older: set[int] = set()

    def repeats(self, article_id: str) -> bool:
        if len(self._newer) == _RECENT_IDS:
            self._older, self._newer = self._newer, set()
        code = hash(article_id)
        seen = code in self._newer or code in self._older
        self._newer.add(code)
        return seen
