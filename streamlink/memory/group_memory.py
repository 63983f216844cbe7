"""The memory of one worker in a group. It knows messages and offsets, but not Kafka."""

import logging
import uuid
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from streamlink.memory.change_log import ChangeLog
from streamlink.memory.cluster import Cluster
from streamlink.memory.cluster_book import ClusterBook
from streamlink.memory.memory import Arrival, Memory, note_revision
from streamlink.memory.messages import (
    MOST_ITEMS,
    Checkpoint,
    Item,
    Message,
    Report,
    SeedArticle,
    SeedCluster,
    pack,
    unpack,
)
from streamlink.memory.settings import MemorySettings
from streamlink.memory.window import Similar, trimmed
from streamlink.values.evidence import Evidence, NameEvidence

_AFTER_ALL = 2**62  # the position of an unconfirmed article
_log = logging.getLogger(__name__)


class GroupMemory(Memory):
    """Only messages that came back from the evidence topic change the saved state.

    All workers apply them in the same order, and so agree. Until its own reports come back,
    a worker sees them in a draft on top of that state.
    """

    def __init__(self, settings: MemorySettings, state: Path | None, topic: str) -> None:
        self._topic = topic
        super().__init__(settings, state)
        self._sender = uuid.uuid4().hex
        self._draft: ClusterBook | None = None
        self._unsent: list[Report] = []
        self._unconfirmed: deque[tuple[Arrival, Report]] = deque()
        self.sent = 0  # reports handed out by `take_messages`
        self.confirmed = 0  # those of them that have come back
        self._changes = ChangeLog(self._state.clusters, self.checkpoint.position)

    @property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self._state.progress.base, self._state.progress.offset)

    @property
    def stamp(self) -> int:
        """The timestamp of the last message applied."""
        return self._state.progress.stamp

    @property
    def has_joined(self) -> bool:
        return self._state.progress.topic is not None

    def seed_messages(self) -> Iterator[bytes]:
        """What a backfill left in the state, for the whole group. Then call `join`."""
        state = self._state
        yield from pack((SeedCluster(row) for _, row in state.clusters.items()), self._sender, 0)
        articles = (SeedArticle(held, state.articles.get(held.article)) for held in state.window)
        yield from pack(articles, self._sender, 0)

    def join(self) -> None:
        """Empties the state and binds it to the group, whose topics then fill it."""
        self._state.restart(self._topic)
        self._changes = ChangeLog(self._state.clusters, 0)

    def restore(self, clusters: dict[str, Cluster | None]) -> None:
        """Takes clusters from their published records. Then call `restored`."""
        for identifier, cluster in clusters.items():
            self._state.book.replace(identifier, cluster)
        self._after_batch()

    def restored(self, checkpoint: Checkpoint) -> None:
        """Evidence from before `checkpoint` will fill the window, but not be counted again."""
        progress = self._state.progress
        progress.base, progress.counted = checkpoint.base, checkpoint.position
        self._draft = None
        self.save()
        self._changes.forget_before(checkpoint.position)

    def take_messages(self) -> list[bytes]:
        """The reports made since the last call. Each must be sent."""
        messages = list(pack(self._unsent, self._sender, self.sent))
        self.sent += len(self._unsent)
        self._unsent = []
        return messages

    def absorb(self, offset: int, stamp: int, data: bytes | None) -> None:
        """Applies one record of the evidence topic."""
        progress = self._state.progress
        message = unpack(data, Message[Item])
        if message is None:
            _log.warning("Skipped record %d of the evidence topic: it is not evidence.", offset)
        else:
            first = Checkpoint(progress.base, offset).position
            for position, item in enumerate(message.items[:MOST_ITEMS], first):
                self._apply(item, position, counts=position >= progress.counted)
            while message.sender == self._sender and self.confirmed < message.serial:
                self._unconfirmed.popleft()
                self.confirmed += 1
        progress.offset, progress.stamp = offset + 1, stamp
        self._draft = None
        self._after_batch()

    def save(self) -> None:
        changed = list(self._state.clusters.changed.values())
        self._changes.note(changed, self._state.save())

    def changes_since(self, offset: int) -> Iterator[tuple[str, Cluster | None]]:
        """The clusters that evidence from `offset` on has changed. None stands for a deletion."""
        self.save()
        return self._changes.since(self.checkpoint._replace(offset=offset).position)

    def _apply(self, item: Item, position: int, *, counts: bool) -> None:
        state, book = self._state, self._state.book
        if isinstance(item, SeedCluster):
            cluster = item.cluster
            if counts and book.clusters.get(cluster.id) is None:
                cluster.founded, cluster.revision = -1, position
                book.add(cluster)
            return
        if (
            isinstance(item, SeedArticle)
            and item.row
            and not book.articles.get(item.evidence.article)
        ):
            book.articles.put(item.evidence.article, item.row)
        arrival, _ = self._admit(item.evidence, book, confirmed=True)
        state.expire_clusters(arrival.horizon)
        if isinstance(item, Report) and not arrival.stale:
            if counts:
                _enter(book, arrival, item, position)
            elif arrival.duplicate_of is None:
                book.note_counted(item.evidence.article, item.nils, item.clusters)

    @property
    def _book(self) -> ClusterBook:
        if self._draft is None:
            self._draft = draft = self._state.draft()
            for arrival, report in self._unconfirmed:
                if note_revision(draft, arrival.evidence, arrival.touched):
                    _enter(draft, arrival, report, _AFTER_ALL)
        return self._draft

    def _check_owner(self, topic: str | None) -> None:
        if topic != self._topic:
            super()._check_owner(topic)

    def _arrive(self, evidence: Evidence) -> tuple[Arrival, Similar]:
        return self._admit(evidence, self._book, confirmed=False)

    def _assign(
        self, arrival: Arrival, nils: list[NameEvidence], links: tuple[str, ...]
    ) -> list[Cluster]:
        clusters = arrival.clusters_in(self._book, _AFTER_ALL, nils, links)
        if not arrival.stale:
            identifiers = [cluster.id for cluster in clusters]
            report = Report(trimmed(arrival.evidence), nils, identifiers, links)
            self._unsent.append(report)
            self._unconfirmed.append((arrival, report))
        return clusters


def _enter(book: ClusterBook, arrival: Arrival, report: Report, position: int) -> None:
    arrival.clusters_in(book, position, report.nils, report.links, report.clusters)
