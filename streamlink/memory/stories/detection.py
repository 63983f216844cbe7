"""Gives each article the id of its story."""

from collections import deque
from hashlib import blake2b
from zlib import crc32

import msgspec
import numpy as np
from rocksdict import WriteBatch

from streamlink.memory.clusters.article_row import ArticleRow
from streamlink.memory.settings import MemorySettings
from streamlink.memory.storage.database import Database
from streamlink.memory.storage.table import Overlay
from streamlink.memory.stories import centroids
from streamlink.memory.stories.centroids import CENTROID_TERMS, FACTS, HASHES, POSTED_TERMS, UNDATED

MOST_UNCOMMITTED = 2048  # articles that can be undone
_PREFIX = b"s"
_LONGEST_WINDOW = 2**50


class Newcomer(msgspec.Struct, array_like=True, gc=False):
    """What decides an article's story."""

    article: str
    time: float | None
    terms: bytes  # its story terms
    original: str | None  # the article that it is a copy of

    def __post_init__(self) -> None:
        """Damaged evidence must fail while it can be skipped, not when its turn comes."""
        if len(self.terms) % 4 or not abs(self.time or 0) < _LONGEST_WINDOW:
            raise ValueError("its story terms or its time are damaged")


class _SavedRows(msgspec.Struct, array_like=True):
    facts: bytes
    centroids: bytes


def founded_by(article: str) -> int:
    """A story is named after its first article, so its id never comes to mean another."""
    return int.from_bytes(blake2b(article.encode(), digest_size=8).digest()) >> 1


def story_id(story: int) -> str:
    return f"story-{story:016x}"


class Stories:
    """The stories of the last `size` articles. An article's own is kept in its row."""

    def __init__(self, settings: MemorySettings, database: Database) -> None:
        self._size = settings.size
        self._window = int(min(settings.window, _LONGEST_WINDOW))
        rows = settings.size + MOST_UNCOMMITTED
        self._facts = np.zeros((rows, FACTS), np.int64)
        self._centroids = np.zeros((rows, CENTROID_TERMS), np.uint32)
        postings = np.zeros((rows, POSTED_TERMS), np.int64)
        self._ring = self._facts, self._centroids, postings, np.zeros((HASHES + 1, 2), np.int64)
        self._saved_ends: deque[int] = deque()  # the keys of the saved runs of rows
        self._next = self._committed = self._saved = self._load(database)

    def assign(self, new: Newcomer, articles: Overlay[ArticleRow], given: int | None = None) -> int:
        """An article keeps its story, and a copy takes its original's. Else `given` is taken.

        A correction's terms are added to its story, so that a flash can grow into a full report.
        """
        row = articles.get(new.article)
        if row is None:
            return founded_by(new.article)
        story, digest = given if row.story is None else row.story, crc32(new.terms)
        if row.story is not None and (row.story_digest == digest or not new.terms):
            return row.story
        original = None if new.original is None else articles.get(new.original)
        if new.terms and original is not None and original.story is not None:
            story = original.story if story is None else story
        elif new.terms:
            own = founded_by(new.article)
            story = centroids.assign(
                *self._ring,
                self._next,
                self._size,
                self._window,
                UNDATED if new.time is None else int(new.time),
                new.terms,
                own if story is None else story,
                story is None,
                row.story is not None or story != own,
            )
            self._next += 1
        if story is None:  # it has no text so far
            return founded_by(new.article)
        row.story, row.story_digest = story, digest
        articles.put(new.article, row)
        return story

    def commit(self) -> None:
        self._committed = self._next

    def roll_back(self) -> None:
        centroids.drop_rows(*self._ring, self._committed, self._next, self._size)
        self._next = self._committed

    def save(self, batch: WriteBatch) -> None:
        """Writes the new rows as one value, and deletes those that have left the ring."""
        oldest = self._next - self._size
        if self._next > self._saved:
            slots = np.arange(max(self._saved, oldest), self._next) % len(self._facts)
            rows = _SavedRows(self._facts[slots].tobytes(), self._centroids[slots].tobytes())
            batch.put(_key(self._next), msgspec.msgpack.encode(rows))
            self._saved_ends.append(self._next)
            self._saved = self._next
        while self._saved_ends and self._saved_ends[0] <= oldest:
            batch.delete(_key(self._saved_ends.popleft()))

    def _load(self, database: Database) -> int:
        """Returns the number of the next row."""
        saved = [(int.from_bytes(key), data) for key, data in database.scan(_PREFIX)]
        if not saved:
            return 1
        self._saved_ends.extend(end for end, _ in saved)
        runs = [msgspec.msgpack.decode(data, type=_SavedRows) for _, data in saved]
        facts = np.frombuffer(b"".join(run.facts for run in runs), np.int64).reshape(-1, FACTS)
        terms = np.frombuffer(b"".join(run.centroids for run in runs), np.uint32)
        end, count = saved[-1][0], min(len(facts), self._size)
        slots = np.arange(end - count, end) % len(self._facts)
        self._facts[slots] = facts[-count:]
        self._centroids[slots] = terms.reshape(-1, CENTROID_TERMS)[-count:]
        centroids.file_rows(*self._ring, end - count, end)
        return end


def _key(end: int) -> bytes:
    return _PREFIX + end.to_bytes(8)
