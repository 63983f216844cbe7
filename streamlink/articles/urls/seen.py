"""Remembers what feeds have held, to tell which items are new or changed.

It stores digests only: no URL, id or text.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path

import msgspec

from streamlink.articles.content_version import DIGEST_BYTES, content_digest
from streamlink.articles.limits import MAX_MESSAGE_ITEMS
from streamlink.articles.options import KEEP_ALL, ReadOptions
from streamlink.articles.urls.address import Address
from streamlink.articles.urls.fetch import Download
from streamlink.articles.urls.reading import Snapshot, snapshot_of
from streamlink.values.article import Article
from streamlink.values.errors import StreamlinkError
from streamlink.values.formats import check_format

FORMAT = 1
ITEMS_PER_FEED = 2 * MAX_MESSAGE_ITEMS  # beyond those that it holds now
_VERSIONS_PER_ITEM = 8
_FEED_EXPIRY = 180 * 24 * 3600  # seconds after its last answer
_TABLES = f"""
    CREATE TABLE IF NOT EXISTS feeds (feed BLOB PRIMARY KEY, answered_at REAL, last_read BLOB);
    CREATE TABLE IF NOT EXISTS items (
        item BLOB, feed BLOB REFERENCES feeds ON DELETE CASCADE,
        versions BLOB,  -- the digests that it has had in this feed, the latest last
        sent BLOB,  -- the digest that was last sent from any feed
        seen_at REAL, PRIMARY KEY (item, feed)
    ) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS items_by_age ON items (feed, seen_at);
    CREATE TABLE IF NOT EXISTS destination (one PRIMARY KEY, mark BLOB);
    PRAGMA user_version = {FORMAT};
    PRAGMA foreign_keys = ON;
"""


class _LastRead(msgspec.Struct):
    asked_at: float = 0
    is_list: bool = False
    conditions: dict[str, str] = {}
    embargo_ends: float | None = None
    options: str = ""  # other options may find other articles in the same body


_decode = msgspec.json.Decoder(_LastRead).decode


class SeenItems:
    """Only `conditions` may be called from another thread."""

    def __init__(self, file: Path | None, options: ReadOptions) -> None:
        """With no `file`, it lasts as long as the process."""
        self._file, self._options = file, options
        self._options_key = repr([v for v in vars(options).values() if not callable(v)])
        self._last_reads: dict[bytes, _LastRead] = {}
        with self._explaining_errors():
            self._db = sqlite3.connect(file or "")
            check_format(str(file), self._db.execute("PRAGMA user_version").fetchone()[0], FORMAT)
            self._db.executescript(_TABLES)
        with self.transaction():
            self._db.execute(
                "DELETE FROM feeds WHERE answered_at < ?", [time.time() - _FEED_EXPIRY]
            )

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """What is noted inside is stored only if the block ends well, and then all at once."""
        with self._explaining_errors():
            with self._db:
                yield
            rows = self._db.execute("SELECT feed, last_read FROM feeds")
            self._last_reads = {feed: _decode(last_read) for feed, last_read in rows}

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, msgspec.DecodeError) as error:
            raise StreamlinkError(
                f"Cannot use {self._file or 'a temporary file'}: {error}. "
                "If it is damaged, delete it; the feeds' present items are then sent again."
            ) from None

    def conditions(self, address: Address) -> dict[str, str]:
        """Headers for a conditional request. An ended embargo makes the request unconditional."""
        last = self._last_reads.get(address.key, _LastRead())
        is_due = last.embargo_ends is not None and last.embargo_ends <= self._options.clock()
        return {} if is_due or last.options != self._options_key else last.conditions

    def read(self, address: Address, download: Download) -> Snapshot:
        was_list = self._last_reads.get(address.key, _LastRead()).is_list
        return snapshot_of(address, download, self._options, was_list)

    def note_unchanged(self, address: Address) -> None:
        self._db.execute(
            "UPDATE feeds SET answered_at = ? WHERE feed = ?", [time.time(), address.key]
        )

    def news(self, snapshot: Snapshot) -> list[Article]:
        """The articles that are new or changed. Nothing is noted until `note` is called."""
        if self._is_overtaken(snapshot):
            return []
        return [each for each in snapshot.articles if self._look_up(snapshot, each)[0]]

    def note(self, snapshot: Snapshot) -> None:
        """Call this once the snapshot's news has reached its destination."""
        if self._is_overtaken(snapshot):
            return
        feed, now = snapshot.address.key, time.time()
        last = _LastRead(
            snapshot.asked_at,
            snapshot.is_list,
            snapshot.conditions,
            snapshot.embargo_ends,
            self._options_key,
        )
        self._db.execute(
            "INSERT INTO feeds VALUES (:feed, :now, :last) "
            "ON CONFLICT (feed) DO UPDATE SET answered_at = :now, last_read = :last",
            {"feed": feed, "now": now, "last": msgspec.json.encode(last)},
        )
        for article in snapshot.articles:
            is_news, versions, sent = self._look_up(snapshot, article)
            item = _key(article)
            self._db.execute(
                "REPLACE INTO items VALUES (?, ?, ?, ?, ?)",
                [item, feed, b"".join(versions), sent, now],
            )
            if is_news:
                self._db.execute("UPDATE items SET sent = ? WHERE item = ?", [versions[-1], item])
        self._db.execute(
            "DELETE FROM items WHERE feed = :feed AND item IN (SELECT item FROM items "
            "WHERE feed = :feed ORDER BY seen_at DESC LIMIT -1 OFFSET :kept)",
            {"feed": feed, "kept": ITEMS_PER_FEED + len(snapshot.articles)},
        )

    @property
    def mark(self) -> bytes | None:
        """Whatever the caller needs to recognise the destination that the items went to."""
        return self._db.execute("SELECT max(mark) FROM destination").fetchone()[0]

    @mark.setter
    def mark(self, mark: bytes) -> None:
        self._db.execute("REPLACE INTO destination VALUES (1, ?)", [mark])

    def forget_all(self) -> None:
        self._db.execute("DELETE FROM feeds")
        self._db.execute("DELETE FROM destination")

    def _is_overtaken(self, snapshot: Snapshot) -> bool:
        """Whether another publisher has dealt with a later state of the feed."""
        rows = self._db.execute(
            "SELECT last_read FROM feeds WHERE feed = ?", [snapshot.address.key]
        )
        now = time.time()  # a time after this means that the clock was put back
        return any(snapshot.asked_at < _decode(last).asked_at <= now for (last,) in rows.fetchall())

    def _look_up(self, snapshot: Snapshot, article: Article) -> tuple[bool, list[bytes], bytes]:
        """Whether it is news, its versions in this feed with this one, and the last one sent."""
        kept = None if KEEP_ALL in self._options.keep else article.kept
        digest = content_digest(article, article.revision.version, article.revision.status, kept)
        rows = self._db.execute(
            "SELECT feed, versions, sent FROM items WHERE item = ?", [_key(article)]
        ).fetchall()
        by_feed = {feed: _split(versions) for feed, versions, _ in rows}
        own, sent = by_feed.pop(snapshot.address.key, []), rows[0][2] if rows else b""
        # A feed that lags behind another must not bring an old version back.
        is_echo = digest not in own and any(digest in versions for versions in by_feed.values())
        is_news = own[-1:] != [digest] and digest != sent and not is_echo
        versions = [*(each for each in own if each != digest), digest]
        return is_news, versions[-_VERSIONS_PER_ITEM:], sent


def _key(article: Article) -> bytes:
    return blake2b(article.id.encode(), digest_size=12).digest()


def _split(digests: bytes) -> list[bytes]:
    return [digests[start : start + DIGEST_BYTES] for start in range(0, len(digests), DIGEST_BYTES)]
