"""Everything that a memory knows, and its saving."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path

import msgspec

from streamlink.memory.clock import Clock
from streamlink.memory.clusters.article_row import ArticleRow
from streamlink.memory.clusters.cluster import Cluster
from streamlink.memory.clusters.index import IndexEntry
from streamlink.memory.clusters.store import ClusterStore
from streamlink.memory.editing.operations import ClusterEditor
from streamlink.memory.settings import DAY, MemorySettings
from streamlink.memory.storage.database import Database, new_batch, write_note
from streamlink.memory.storage.table import Row, Table
from streamlink.memory.stories.detection import Newcomer, Stories
from streamlink.memory.stories.window import Window

_MOST_UNSAVED_ROWS = 40_000

Turn = tuple[int, int, float, int]  # sorts articles in the order of the input
Newcomers = dict[str, tuple[Turn, Newcomer]]


class StatePosition(msgspec.Struct):
    """How far the state has come in its stream. It is saved in the same write as the rows."""

    position: int = -1  # of the last article that was clustered
    topic: str | None = None  # the output topic of the group that the state belongs to
    base: int = 0  # the position of that group's first evidence
    counted: int = 0  # clusters were restored from records that count all before this position
    offset: int = 0  # the next record of that group's evidence topic
    stamp: int = 0  # the timestamp of the record before it, which tells a recreated topic apart
    lacks_revisions: bool = False  # evidence was missed, and the revisions topic is not read yet
    kb: tuple[str, int] | None = None  # the generation and edits that the ids were checked against
    renew_at: float = math.inf  # the watermark after which marked clusters are renewed


def _saved_settings(database: Database) -> MemorySettings:
    """Format 1 did not save the expiry, so nothing expires."""
    size = database.read_note("window size", int) or MemorySettings.size
    saved = database.read_note("settings", MemorySettings)
    return saved or MemorySettings(size=size, expiry=math.inf)


class State:
    """Without `settings`, it takes those that it was last saved with."""

    def __init__(self, settings: MemorySettings | None, folder: Path | None) -> None:
        self.database = Database(folder)
        self.settings = settings or _saved_settings(self.database)
        self._load()

    def _load(self) -> None:
        database = self.database
        self.progress = database.read_note("progress", StatePosition) or StatePosition()
        self.clock = database.read_note("clock", Clock) or Clock()
        self.window = Window(self.settings, database)
        self.stories = Stories(self.settings, database)
        # In a group, the articles that have no story yet.
        self.newcomers = database.read_note("newcomers", Newcomers) or {}
        self.articles = Table(database, b"a", ArticleRow)
        self.clusters = Table(database, b"c", Cluster)
        self.index_entries = Table(database, b"n", IndexEntry)
        self.linked_ids = Table(database, b"e", Row)  # of the entities that records have named
        self._tables = (self.articles, self.clusters, self.index_entries, self.linked_ids)
        self.cluster_count = database.read_note("clusters", int) or 0
        self._set_cutoffs()

    def _set_cutoffs(self) -> None:
        self.articles.cutoff = self._article_cutoff()
        self.expire_clusters(self.cluster_cutoff)

    @property
    def cluster_cutoff(self) -> float:
        return self.clock.cutoff(self.settings.expiry)

    def _article_cutoff(self) -> float:
        """A short --cluster-expiry must not make the memory forget that a story was withdrawn."""
        return self.clock.cutoff(max(self.settings.expiry, MemorySettings.expiry))

    def date(self, time: float | None, partition: int | None) -> float | None:
        """Returns the time at which an article counts. With a partition, it moves the clock."""
        if time is None:
            return self.clock.latest(self.settings.window)
        if partition is not None:
            self.clock.observe(time, partition, self.settings.expiry)
            self.articles.cutoff = self._article_cutoff()
        return time

    def expire_clusters(self, cutoff: float) -> None:
        self.clusters.cutoff = cutoff
        self.index_entries.cutoff = cutoff - DAY  # a cluster is filed again only once a day

    def note_linked(self, ids: Iterable[str]) -> None:
        """It is outside the transaction, since an id too many does no harm."""
        self.linked_ids.changed.update(dict.fromkeys(ids, Row(self.clock.watermark)))

    def editor(self, store: ClusterStore, position: int, watermark: float) -> ClusterEditor:
        self.progress.renew_at = min(self.progress.renew_at, watermark)
        return ClusterEditor(store, self.window, position, watermark)

    @property
    def has_marks(self) -> bool:
        """Whether a decision may have marked a cluster."""
        return self.progress.renew_at < math.inf

    def renew_marked(self, store: ClusterStore, position: int, watermark: float) -> None:
        """Keeps the clusters that decisions have marked from expiring."""
        if watermark > self.progress.renew_at:
            marked = [key for key, cluster in self.clusters.items() if cluster.mark]
            self.editor(store, position, watermark).renew(marked)
            self.progress.renew_at = watermark + self.settings.expiry / 4

    def overlay(self) -> ClusterStore:
        return ClusterStore(self.articles, self.clusters, self.index_entries)

    @contextmanager
    def transaction(self) -> Iterator[ClusterStore]:
        """If the block raises, the state is as it was before it."""
        clock, progress, clusters = copy(self.clock), copy(self.progress), self.overlay()
        newcomers = self.newcomers.copy()
        try:
            yield clusters
        except BaseException:
            self.clock, self.progress, self.newcomers = clock, progress, newcomers
            self.window.roll_back()
            self.stories.roll_back()
            self._set_cutoffs()
            raise
        clusters.commit()
        self.window.commit()
        self.stories.commit()
        self.cluster_count += clusters.growth

    @property
    def is_buffer_full(self) -> bool:
        return sum(len(table.changed) for table in self._tables) > _MOST_UNSAVED_ROWS

    def save(self) -> list[Cluster]:
        """Writes all changes at once. Returns the expired clusters that it deleted."""
        batch, expired = new_batch(), []
        if self.clusters.cutoff > self.clock.started:
            watermark = self.clock.watermark
            self.articles.sweep(batch, watermark)
            self.index_entries.sweep(batch, watermark)
            expired = self.clusters.sweep(batch, watermark)
            self.cluster_count -= sum(cluster.articles > 0 for cluster in expired)
        for table in self._tables:
            table.save(batch)
        if self.database.folder is not None:
            self.window.save(batch)
            self.stories.save(batch)
            write_note(batch, "newcomers", self.newcomers)
            write_note(batch, "clock", self.clock)
            write_note(batch, "clusters", self.cluster_count)
            write_note(batch, "progress", self.progress)
            write_note(batch, "settings", self.settings)
        self.database.write(batch)
        return expired

    def restart(self, topic: str) -> None:
        """Forgets everything, to follow that group's evidence from its start."""
        batch = new_batch()
        batch.delete_range(b"a", b"\xff")
        write_note(batch, "clock", Clock())
        write_note(batch, "clusters", 0)
        write_note(batch, "newcomers", {})
        write_note(batch, "progress", StatePosition(topic=topic))
        self.database.write(batch)
        self._load()

    def close(self) -> None:
        try:
            if self.database.folder is not None and self.database.db is not None:
                self.save()
        finally:
            self.database.close()
