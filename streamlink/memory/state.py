"""Everything that a memory knows, and its saving."""

import math
from pathlib import Path

import msgspec

from streamlink.memory.clock import Clock
from streamlink.memory.cluster import Cluster
from streamlink.memory.cluster_book import ArticleRow, ClusterBook
from streamlink.memory.cluster_index import Listing
from streamlink.memory.settings import MemorySettings
from streamlink.memory.store import Store, new_batch, write_note
from streamlink.memory.table import Draft, Table
from streamlink.memory.window import Window

_MOST_UNSAVED_ROWS = 40_000


class Progress(msgspec.Struct):
    """How far the state has come. It is saved in the same write as the rows."""

    position: int = -1  # of the last article that was clustered
    topic: str | None = None  # the output topic of the group that the state belongs to
    base: int = 0  # the position of that group's first evidence
    counted: int = 0  # clusters were restored from records that count all before this position
    offset: int = 0  # the next record of that group's evidence topic
    stamp: int = 0  # the timestamp of the record before it, which tells a recreated topic apart


class State:
    def __init__(self, settings: MemorySettings, folder: Path | None) -> None:
        self._settings = settings
        self.store = Store(folder)
        self._load()

    def _load(self) -> None:
        store = self.store
        self.progress = store.read_note("progress", Progress) or Progress()
        self.clock = store.read_note("clock", Clock) or Clock()
        self.window = Window(self._settings, store)
        self.articles = Table(store, b"a", ArticleRow)
        self.clusters = Table(store, b"c", Cluster)
        self.listings = Table(store, b"n", Listing)
        self.book = ClusterBook(self.articles, self.clusters, self.listings)
        self.book.count = store.read_note("clusters", int) or 0
        self.articles.horizon = self.horizon
        self.expire_clusters(self.horizon)

    @property
    def horizon(self) -> float:
        return self.clock.settled - self._settings.expiry

    def date(self, time: float | None, partition: int | None) -> float | None:
        """Returns the time at which an article counts. With a partition, it moves the clock."""
        if time is None:
            return self.clock.latest(self._settings.window)
        if partition is not None:
            self.clock.observe(time, partition, self._settings)
            self.articles.horizon = self.horizon
        return time

    def touch_time(self, time: float | None) -> float:
        """A late article is remembered for as long as a timely one."""
        return math.inf if time is None else max(time, self.clock.settled)

    def expire_clusters(self, horizon: float) -> None:
        self.clusters.horizon = self.listings.horizon = horizon

    def draft(self) -> ClusterBook:
        return ClusterBook(Draft(self.articles), Draft(self.clusters), Draft(self.listings))

    @property
    def is_heavy(self) -> bool:
        rows = len(self.articles.changed) + len(self.clusters.changed) + len(self.listings.changed)
        return rows > _MOST_UNSAVED_ROWS

    def save(self) -> list[Cluster]:
        """Writes all changes at once. Returns the expired clusters that it deleted."""
        batch, expired = new_batch(), []
        if self.clusters.horizon > self.clock.started:
            self.articles.sweep(batch)
            self.listings.sweep(batch)
            expired = self.clusters.sweep(batch)
            self.book.count -= sum(cluster.articles > 0 for cluster in expired)
        self.articles.save(batch)
        self.clusters.save(batch)
        self.listings.save(batch)
        if self.store.folder is not None:
            self.window.save(batch)
            write_note(batch, "clock", self.clock)
            write_note(batch, "clusters", self.book.count)
            write_note(batch, "progress", self.progress)
        self.store.write(batch)
        return expired

    def restart(self, topic: str) -> None:
        """Forgets everything, to follow that group's evidence from its start."""
        batch = new_batch()
        batch.delete_range(b"a", b"\xff")
        write_note(batch, "clock", Clock())
        write_note(batch, "clusters", 0)
        write_note(batch, "progress", Progress(topic=topic))
        self.store.write(batch)
        self._load()

    def close(self) -> None:
        try:
            if self.store.folder is not None and self.store.db is not None:
                self.save()
        finally:
            self.store.close()
