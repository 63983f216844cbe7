"""The memory of one worker in a group. It knows messages and offsets, but not Kafka."""

import itertools
import logging
import math
import uuid
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import compress
from operator import itemgetter
from pathlib import Path

import msgspec
from msgspec.structs import replace

from streamlink.memory.clusters.cluster import Cluster, Observation
from streamlink.memory.clusters.store import ClusterStore, Search, can_count
from streamlink.memory.editing.views import survivor
from streamlink.memory.memory import Memory, Ticket
from streamlink.memory.replication.change_log import ChangeLog
from streamlink.memory.replication.messages import (
    MOST_ITEMS,
    ArticleReport,
    Checkpoint,
    EvidenceItem,
    Message,
    Reached,
    SeedArticle,
    SeedCluster,
    pack,
    pack_stories,
    unpack,
)
from streamlink.memory.revisions import note_revision, restore_revision
from streamlink.memory.settings import MemorySettings
from streamlink.memory.similarity import topic_similarity
from streamlink.memory.storage.state import StatePosition, Turn
from streamlink.memory.stories.detection import MOST_UNCOMMITTED, founded_by
from streamlink.memory.stories.window import trimmed
from streamlink.values.decisions import AUTOMATIC, ClusterChange
from streamlink.values.errors import isolating_failures
from streamlink.values.evidence import Evidence, NameEvidence
from streamlink.values.revision import Place

_AFTER_ALL = 2**62  # an unconfirmed article's position: later than any confirmed one
_MOST_ID_CHARACTERS = 64 * 1024  # in one message with stories
_NO_PLACE = Place(0, 0)
_decode_item = msgspec.msgpack.Decoder(EvidenceItem).decode
_log = logging.getLogger(__name__)


class GroupMemory(Memory):
    """Only messages that came back from the evidence topic change the saved state.

    All workers apply them in the same order, and so agree. Until its own reports come back,
    a worker sees them in an overlay on top of that state.

    A new article's story depends on the articles of all workers. So its ticket has only a
    placeholder, and `story_of` knows the real one once a message from `settle` has come back.
    """

    _confirms = False

    def __init__(self, settings: MemorySettings, state: Path | None, topic: str) -> None:
        self._topic = topic
        super().__init__(settings, state)
        self._sender = uuid.uuid4().hex
        self._overlay: ClusterStore | None = None
        self._unconfirmed: deque[tuple[Ticket, ArticleReport]] = deque()  # oldest first
        self._unsent_changes: list[ClusterChange] = []
        self._sent_decisions: set[tuple[int, str]] = set()
        self.sent = 0  # reports handed out by `take_messages`
        self.confirmed = 0  # those of them that have come back
        self.sent_settlements = self.confirmed_settlements = 0  # likewise, for `settle`
        self.reached: Reached = {}  # replaced, never changed, so any thread may read it
        self.skipped = 0  # items of the evidence topic that could not be applied
        self._changes = ChangeLog(self._state.clusters, self.checkpoint.position)

    @property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self._state.progress.base, self._state.progress.offset)

    @property
    def progress(self) -> StatePosition:
        return self._state.progress

    @contextmanager
    def transaction(self) -> Iterator[None]:
        reports = len(self._unconfirmed)
        try:
            with super().transaction():
                self._store = self._overlay = self._overlay or self._with_unconfirmed()
                yield
        except BaseException:
            while len(self._unconfirmed) > reports:
                self._unconfirmed.pop()
            self._overlay = None
            raise

    def decide(self, changes: Sequence[ClusterChange]) -> None:
        """They count once they come back. Each worker sends each decision, so none is lost."""
        for change in changes:
            identity = change.version, change.decision.key
            if change.version == AUTOMATIC or identity not in self._sent_decisions:
                self._sent_decisions.add(identity)
                self._unsent_changes.append(change)

    def warm_up(self) -> None:
        """Loads the compiled code that linking a few articles does not reach. Nothing changes."""
        self._state.stories.roll_back()
        topic_similarity(b"", b"", "")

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
        with self._changing_state() as store:
            for identifier, cluster in clusters.items():
                store.replace(identifier, cluster)
        self._save_if_buffer_full()

    def restored(self, checkpoint: Checkpoint) -> None:
        """Evidence from before `checkpoint` will fill the window, but not be counted again."""
        progress = self._state.progress
        progress.base, progress.counted = checkpoint.base, checkpoint.position
        progress.lacks_revisions = True
        self._confirm(self.sent, self.sent_settlements)  # they may be among the missing evidence
        if any(cluster.mark for _, cluster in self._state.clusters.items()):
            progress.renew_at = -math.inf
        self.save()
        self._changes.forget_before(checkpoint.position)

    def restore_revisions(self, records: list[bytes | None]) -> None:
        """Takes records of the revisions topic, if `progress.lacks_revisions`.

        Apply all of the evidence topic first, or this worker alone would take it for outdated.
        Afterwards, call `restored_revisions`.
        """
        watermark = self._state.clock.watermark
        messages = (unpack(data, Message[ArticleReport]) for data in records)
        for message in filter(None, messages):
            with self._changing_state() as store:
                for report in message.items:
                    self._state.note_linked(report.links)
                    if restore_revision(store, report.evidence, watermark):
                        article, time = report.evidence.article, report.evidence.time
                        seen = Observation(article, 0, time, watermark, b"", report.links)
                        store.note_counted(seen, report.nils, report.clusters)
                for article, story in message.stories.items():
                    if (row := store.articles.get(article)) and row.story is None:
                        row.story = story
                        store.articles.put(article, row)
            self._save_if_buffer_full()

    def restored_revisions(self) -> None:
        self._state.progress.lacks_revisions = False

    def take_messages(self, reached: Reached | None = None) -> tuple[list[bytes], list[bytes]]:
        """For the evidence topic and for the revisions topic: all since the last call."""
        first = self.sent - self.confirmed
        unsent = list(itertools.islice(self._unconfirmed, first, None))
        evidence = list(pack((report for _, report in unsent), self._sender, self.sent, reached))
        self.sent += len(unsent)
        evidence += pack(self._unsent_changes, self._sender, 0)
        self._unsent_changes = []
        return evidence, list(pack(itertools.starmap(_revision_report, unsent), self._sender, 0))

    def settle(self, articles: Iterable[str]) -> bytes | None:
        """A message for both topics, with the stories of these articles and of all before them.

        Their reports must have come back. Repeat it, after each message, until it gives None.
        """
        state, waiting = self._state, self._state.newcomers
        last = max((waiting[each][0] for each in articles if each in waiting), default=None)
        if last is None:
            return None
        due = sorted((each for each in waiting.values() if each[0] <= last), key=itemgetter(0))
        stories, rows, characters = {}, state.overlay().articles, 0
        try:
            for _, new in due[:MOST_UNCOMMITTED]:
                stories[new.article] = state.stories.assign(new, rows)
                if (characters := characters + len(new.article)) > _MOST_ID_CHARACTERS:
                    break
        finally:
            state.stories.roll_back()
        self.sent_settlements += 1
        return pack_stories(stories, self._sender, self.sent_settlements)

    def story_of(self, article: str) -> int:
        row = self._state.articles.get(article)
        return founded_by(article) if row is None or row.story is None else row.story

    def absorb(self, offset: int, stamp: int, data: bytes | None) -> None:
        """Applies one record of the evidence topic.

        An item that cannot be applied is skipped whole. Every worker skips it, so they still agree.
        """
        message = unpack(data, Message[msgspec.Raw])
        if message is None:
            self._skip(offset, "it is not evidence")
        else:
            first = Checkpoint(self._state.progress.base, offset).position
            items = list(enumerate(message.items[:MOST_ITEMS], first))
            for error in filter(None, isolating_failures(self._apply_all, items)):
                self._skip(offset, f"{type(error).__name__}: {error}")
            if message.stories:
                self._apply_stories(message.stories)
            if message.reached:
                self.reached = self.reached | message.reached
            if message.sender == self._sender:
                self._confirm(message.serial, message.settlement)
        progress = self._state.progress
        progress.offset, progress.stamp = offset + 1, stamp
        self._save_if_buffer_full()

    def save(self) -> None:
        changed = list(self._state.clusters.changed.values())
        self._changes.note(changed, self._state.save())

    def changes_since(self, offset: int) -> Iterator[tuple[str, Cluster | None]]:
        """The clusters that evidence from `offset` on has changed. None stands for a deletion."""
        self.save()
        changes = self._changes.since(self.checkpoint._replace(offset=offset).position)
        return itertools.chain.from_iterable(itertools.starmap(self._with_survivor, changes))

    def _with_survivor(
        self, identifier: str, cluster: Cluster | None
    ) -> Iterable[tuple[str, Cluster | None]]:
        """A cluster's record counts the articles of its members too."""
        other = cluster and survivor(cluster, self._state.clusters.get)
        return ({identifier: cluster} | ({other.id: other} if other else {})).items()

    @contextmanager
    def _changing_state(self) -> Iterator[ClusterStore]:
        self._overlay = None  # it holds copies of rows
        with self._state.transaction() as store:
            yield store

    def _apply_all(self, items: Sequence[tuple[int, msgspec.Raw]]) -> list[None]:
        with self._changing_state() as store:
            for position, item in items:
                self._apply(_decode_item(item), store, position)
        return [None] * len(items)

    def _apply_stories(self, stories: dict[str, int]) -> None:
        state = self._state
        with self._changing_state() as store:
            for article, story in stories.items():
                if waiting := state.newcomers.pop(article, None):
                    state.stories.assign(waiting[1], store.articles, story)

    def _confirm(self, reports: int, settlements: int) -> None:
        while self.confirmed < min(reports, self.sent):
            self._unconfirmed.popleft()
            self.confirmed += 1
        self.confirmed_settlements = max(self.confirmed_settlements, settlements)

    def _skip(self, offset: int, reason: str) -> None:
        self.skipped += 1
        _log.warning("Evidence was skipped", extra={"fields": {"offset": offset, "reason": reason}})

    def _apply(self, item: EvidenceItem, store: ClusterStore, position: int) -> None:
        state = self._state
        counts = position >= state.progress.counted
        if isinstance(item, ClusterChange):
            if counts:
                state.editor(store, position, state.clock.watermark).apply(item)
            return
        if isinstance(item, SeedCluster):
            cluster = item.cluster
            if counts and store.clusters.get(cluster.id) is None:
                cluster.founded, cluster.revision = -1, position
                store.add(cluster)
                if cluster.mark:
                    state.progress.renew_at = -math.inf
            return
        article = item.evidence.article
        if isinstance(item, SeedArticle) and item.row and not store.articles.get(article):
            store.articles.put(article, replace(item.row, story_digest=0))
        ticket, _ = self._admit(item.evidence, store, confirmed=True)
        state.note_linked([name.entity for name in item.evidence.names if name.entity])
        state.renew_marked(store, position, ticket.watermark)
        state.expire_clusters(ticket.cutoff)
        if isinstance(item, ArticleReport) and ticket.changes_clusters:
            if counts:
                ticket.clusters_in(
                    store, position, item.nils, item.links, item.clusters, item.search
                )
            elif ticket.duplicate_of is None:
                seen = ticket.observation(position, item.links)
                store.note_counted(seen, item.nils, item.clusters)
        if (new := ticket.newcomer).terms:
            if (row := store.articles.get(new.article)) and row.story is not None:
                state.stories.assign(new, store.articles)
            else:
                earlier = state.newcomers.get(new.article)
                state.newcomers[new.article] = (
                    earlier[0] if earlier else _turn(ticket.evidence),
                    new,
                )

    def _with_unconfirmed(self) -> ClusterStore:
        store = self._state.overlay()
        for ticket, report in self._unconfirmed:
            if note_revision(store, ticket.evidence, ticket.watermark):
                nils, links = report.nils, report.links
                ticket.clusters_in(store, _AFTER_ALL, nils, links, report.clusters, report.search)
        return store

    def _check_owner(self, topic: str | None) -> None:
        if topic != self._topic:
            super()._check_owner(topic)

    def _story_number(self, ticket: Ticket) -> int:
        return 0

    def _assign(
        self, ticket: Ticket, nils: list[NameEvidence], links: tuple[str, ...]
    ) -> list[Cluster]:
        clusters, similarities = ticket.clusters_in(self._store, _AFTER_ALL, nils, links)
        if not ticket.outdated:
            counts = list(map(can_count, nils))
            report = ArticleReport(
                trimmed(ticket.evidence),
                list(compress(nils, counts)),
                [cluster.id for cluster in compress(clusters, counts)],
                links,
                Search(self.checkpoint.position, list(compress(similarities, counts))),
            )
            self._unconfirmed.append((ticket, report))
        return clusters


def _turn(evidence: Evidence) -> Turn:
    """The order of the input. Kafka stamps many records of a burst with the same millisecond."""
    place = evidence.revision.place or _NO_PLACE
    return place.timestamp, evidence.sequence, evidence.time or 0.0, place.offset


def _revision_report(ticket: Ticket, report: ArticleReport) -> ArticleReport:
    """What the revisions topic keeps: enough to order later revisions, and to undo this one."""
    evidence = replace(
        report.evidence, names=[], terms=b"", fingerprint=b"", story_terms=b"", short_forms=b""
    )
    if ticket.duplicate_of is not None:  # no cluster counts a copy
        return ArticleReport(evidence, [], [], ())
    return replace(report, evidence=evidence, search=None)
