"""The memory of one process: recent stories, and NIL clusters."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec.structs import replace

from streamlink.memory.clusters.cluster import Cluster, Observation
from streamlink.memory.clusters.mark import UNMARKED, Mark
from streamlink.memory.clusters.store import ClusterStore, Search
from streamlink.memory.editing.namesakes import with_namesakes
from streamlink.memory.editing.operations import released_id
from streamlink.memory.editing.views import public_record, survivor, whole
from streamlink.memory.revisions import note_revision, with_target
from streamlink.memory.settings import MemorySettings
from streamlink.memory.storage.database import StateError
from streamlink.memory.storage.state import State
from streamlink.memory.stories.detection import Newcomer
from streamlink.memory.stories.story import story_of
from streamlink.memory.stories.window import SimilarArticles
from streamlink.values.decisions import ClusterChange
from streamlink.values.evidence import Evidence, NameEvidence, Story
from streamlink.values.records import NilCluster, NilRef

_MAIN_LINKS = 6
_DEFAULTS = MemorySettings()


class Ticket(msgspec.Struct, gc=False):
    """Carries one article from `recall` to `cluster`.

    A whole batch is recalled first, so the ticket keeps the clock as it stood for this article.
    """

    evidence: Evidence  # with the time at which it counts, and its revision as it was admitted
    watermark: float
    cutoff: float
    outdated: bool
    duplicate_of: str | None = None
    story_number: int = 0
    story: Story | None = None
    antecedent_articles: dict[str, str] | None = None  # by the key of the inherited name
    marks: dict[int, Mark] | None = None  # of the names whose cluster is rejected or an entity

    @property
    def changes_clusters(self) -> bool:
        """An embargoed revision leaves the published one as it is."""
        return not self.outdated and self.evidence.revision.status != "embargoed"

    @property
    def newcomer(self) -> Newcomer:
        evidence = self.evidence
        terms = evidence.story_terms if self.changes_clusters else b""
        return Newcomer(evidence.article, evidence.time, terms, self.duplicate_of)

    def observation(self, position: int, links: tuple[str, ...]) -> Observation:
        evidence = self.evidence
        return Observation(
            evidence.article,
            position,
            evidence.time,
            self.watermark,
            evidence.terms,
            links,
            evidence.countries,
        )

    def clusters_in(
        self,
        store: ClusterStore,
        position: int,
        nils: list[NameEvidence],
        links: tuple[str, ...],
        provisional: Sequence[str] = (),
        search: Search | None = None,
    ) -> tuple[list[Cluster], list[float]]:
        """As `ClusterStore.assign`."""
        seen = self.observation(position, links)
        if not self.changes_clusters:
            return [store.look_up(seen, name) for name in nils], []
        if self.antecedent_articles and not provisional:
            provisional = [
                store.cluster_in(self.antecedent_articles.get(name.key), name) for name in nils
            ]
        counts = self.duplicate_of is None
        return store.assign(seen, nils, provisional, counts=counts, search=search)


class Memory:
    """For each batch, call `recall` and then `cluster`, within one `transaction`.

    Batch boundaries change no result. A batch has at most 2,000 articles, so that nothing expires
    between its two calls. With a `state` folder the memory goes on where the last one that used
    it stopped. Not thread-safe.
    """

    _store: ClusterStore  # of the transaction under way
    _confirms = True  # False in a group, where an article counts only once Kafka returns it

    def __init__(
        self, settings: MemorySettings | None = _DEFAULTS, state: Path | None = None
    ) -> None:
        """With None for `settings`, the folder keeps those that it was last used with."""
        self._state = State(settings, None if state is None else Path(state))
        self.settings = self._state.settings
        try:
            self._check_owner(self._state.progress.topic)
        except StateError:
            self._state.database.close()
            raise

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """If the block raises, the memory has seen none of its articles."""
        with self._state.transaction() as self._store:
            yield
        self._save_if_buffer_full()

    def recall(self, batch: Sequence[Evidence]) -> list[Ticket]:
        """Finds each article's story among all earlier articles, then remembers the article."""
        tickets = []
        for evidence in batch:
            ticket, similar = self._admit(evidence, self._store, confirmed=self._confirms)
            ticket.story_number = self._story_number(ticket)
            if self.settings.context:
                ticket.story, ticket.antecedent_articles = story_of(
                    ticket.evidence, similar, self._state.window
                )
            if self._state.has_marks:
                seen = ticket.observation(0, ())
                ticket.story = with_namesakes(ticket.story, evidence.names, seen, self._store)
            tickets.append(ticket)
        return tickets

    def cluster(self, ticket: Ticket, names: list[NameEvidence]) -> list[NilRef | None]:
        """Gives a cluster to each final name that has no entity. Tickets must come in order."""
        nils = [name for name in names if name.entity is None]
        links = [name.entity for name in names if name.entity]
        self._state.note_linked(links)
        clusters = iter(self._assign(ticket, nils, tuple(links[:_MAIN_LINKS])))
        return [
            None if name.entity else self._reference(next(clusters), ticket, index)
            for index, name in enumerate(names)
        ]

    def decide(self, changes: Sequence[ClusterChange]) -> None:
        """Applies decisions about clusters, outside any transaction. Repeats change nothing."""
        state = self._state
        for change in changes:
            with state.transaction() as store:
                state.progress.position += 1
                state.editor(store, state.progress.position, state.clock.watermark).apply(change)
            self._save_if_buffer_full()

    def clusters(self) -> Iterator[NilCluster]:
        """Every cluster that has not expired, merged ones included, by id."""
        return filter(None, (self.record(cluster) for _, cluster in self._state.clusters.items()))

    def clusters_about(self, ids: Iterable[str]) -> Iterator[NilCluster]:
        """Follows merges in both directions, and the new ids of released clusters."""
        waiting, seen = list(ids), set()
        while waiting:
            if (identifier := waiting.pop()) in seen:
                continue
            seen.add(identifier)
            if (cluster := self._state.clusters.get(identifier)) is None:
                continue
            mark = cluster.mark or UNMARKED
            waiting += filter(None, (cluster.merged_into, mark.same_as, released_id(identifier)))
            waiting += (*cluster.merged, *mark.members)
            if record := self.record(cluster):
                yield record

    def record(self, cluster: Cluster) -> NilCluster | None:
        return public_record(cluster, self._state.clusters.get)

    def clusters_of(self, article: str) -> list[str]:
        """The clusters that count the article, without following an editor's merges."""
        row, store = self._state.articles.get(article), self._state.overlay()
        clusters = map(store.resolve, row.clusters.values() if row else ())
        return [cluster.id for cluster in clusters if cluster]

    def marked_clusters(self) -> Iterator[Cluster]:
        rows = self._state.clusters.items() if self._state.has_marks else ()
        return (row for _, row in rows if row.mark)

    def open_clusters(self) -> Iterator[Cluster]:
        """Those that stand for themselves, each with the articles of its members."""
        for _, row in self._state.clusters.items():
            is_open = not (row.mark and (row.mark.same_as or row.mark.rejected))
            if is_open and (cluster := whole(row, self._state.clusters.get)).articles:
                yield cluster

    def linked_ids(self) -> list[str]:
        """The ids of the entities that records have named, as far as they are known."""
        state = self._state
        ids = {key for key, _ in state.linked_ids.items()}
        ids.update(name.entity for held in state.window for name in held.names if name.entity)
        marks = (cluster.mark for cluster in self.marked_clusters())
        return sorted(ids | {mark.entity["id"] for mark in marks if mark and mark.entity})

    @property
    def kb_version(self) -> tuple[str, int] | None:
        """The KB against which the ids were last checked."""
        return self._state.progress.kb

    @kb_version.setter
    def kb_version(self, version: tuple[str, int]) -> None:
        self._state.progress.kb = version

    @property
    def window_articles(self) -> int:
        return len(self._state.window)

    @property
    def cluster_count(self) -> int:
        """Clusters that are neither merged, withdrawn nor deleted after expiry."""
        return self._state.cluster_count

    def save(self) -> None:
        """A checkpoint: after a crash, a memory on the same folder goes on from here."""
        self._state.save()

    def close(self) -> None:
        """Saves, if there is a state folder, and releases it."""
        self._state.close()

    def _check_owner(self, topic: str | None) -> None:
        if topic is not None:
            raise StateError(
                f"The state in {self._state.database.folder} belongs to the workers that write the "
                f"topic {topic}. Use another --state folder."
            )

    def _admit(
        self, evidence: Evidence, store: ClusterStore, *, confirmed: bool
    ) -> tuple[Ticket, SimilarArticles]:
        """Notes the article's revision, and holds it in the window unless it is old or a copy."""
        state, window = self._state, self._state.window
        time = state.date(evidence.time, evidence.partition if confirmed else None)
        watermark = state.clock.watermark
        evidence = with_target(store, evidence)
        revision = note_revision(store, evidence, watermark)
        if time != evidence.time:
            evidence = replace(evidence, time=time)
        if revision is not None and revision is not evidence.revision:
            evidence = replace(evidence, label=revision.label, revision=revision)
        similar, original = window.search(evidence, confirmed_only=confirmed)
        ticket = Ticket(evidence, watermark, state.cluster_cutoff, revision is None, original)
        if ticket.changes_clusters:
            if evidence.withdrawn or original is not None:
                window.remove(evidence.article)
            else:
                window.add(evidence, confirmed=confirmed)
        return ticket, similar

    def _story_number(self, ticket: Ticket) -> int:
        return self._state.stories.assign(ticket.newcomer, self._store.articles)

    def _assign(
        self, ticket: Ticket, nils: list[NameEvidence], links: tuple[str, ...]
    ) -> list[Cluster]:
        progress = self._state.progress
        progress.position += 1
        self._state.renew_marked(self._store, progress.position, ticket.watermark)
        self._state.expire_clusters(ticket.cutoff)
        return ticket.clusters_in(self._store, progress.position, nils, links)[0]

    def _reference(self, cluster: Cluster, ticket: Ticket, index: int) -> NilRef:
        if cluster.mark is not None:
            get = self._store.clusters.get
            cluster = whole(survivor(cluster, get), get)
            if (mark := cluster.mark) and (mark.entity or mark.rejected):
                ticket.marks = (ticket.marks or {}) | {index: mark}
        return {"cluster": cluster.id, "name": cluster.name}

    def _save_if_buffer_full(self) -> None:
        if self._state.is_buffer_full:
            self.save()
