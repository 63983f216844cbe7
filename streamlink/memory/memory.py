"""The memory of one process: recent stories, and NIL clusters."""

from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from streamlink.memory.cluster import Cluster, Sighting
from streamlink.memory.cluster_book import ArticleRow, ClusterBook
from streamlink.memory.lending import lend
from streamlink.memory.settings import MemorySettings
from streamlink.memory.state import State
from streamlink.memory.store import StateError
from streamlink.memory.window import Similar
from streamlink.values.clusters import NilCluster
from streamlink.values.evidence import Evidence, NameEvidence, Story
from streamlink.values.records import NilRef
from streamlink.values.revision import is_older, revision_to_hold

__all__ = ["Memory", "MemorySettings"]

_MAIN_LINKS = 6
_DEFAULTS = MemorySettings()


class Arrival(msgspec.Struct, gc=False):
    """What `recall` learned of an article, kept for `cluster`: by then the state has moved on."""

    evidence: Evidence  # with the time at which it counts
    touched: float
    horizon: float
    stale: bool
    duplicate_of: str | None
    lenders: dict[str, str] | None = None  # key of a lent name -> the article that lent it

    def clusters_in(
        self,
        book: ClusterBook,
        position: int,
        nils: list[NameEvidence],
        links: tuple[str, ...],
        promised: Sequence[str] = (),
    ) -> list[Cluster]:
        evidence = self.evidence
        seen = Sighting(
            evidence.article, position, evidence.time, self.touched, evidence.terms, links
        )
        if self.stale:
            return [book.look_up(seen, name) for name in nils]
        if self.lenders and not promised:
            promised = [book.cluster_in(self.lenders.get(name.key), name) for name in nils]
        return book.enter(seen, nils, promised, counts=self.duplicate_of is None)


class Memory:
    """For each batch call `recall`, then `cluster`. Batch boundaries change no result.

    A batch has at most 2,000 articles, so that nothing expires between its two calls.
    With a `state` folder the memory goes on where the last one that used it stopped.
    Not thread-safe.
    """

    def __init__(self, settings: MemorySettings = _DEFAULTS, state: Path | None = None) -> None:
        self.settings = settings
        self._state = State(settings, None if state is None else Path(state))
        self._arrivals: deque[list[Arrival]] = deque()
        try:
            self._check_owner(self._state.progress.topic)
        except StateError:
            self._state.store.close()
            raise

    def recall(self, batch: list[Evidence]) -> list[Story | None]:
        """Finds each article's story among all earlier articles, then remembers the article."""
        arrivals, stories = [], []
        for evidence in batch:
            arrival, similar = self._arrive(evidence)
            story = None
            if self.settings.context:
                story, arrival.lenders = lend(arrival.evidence, similar, self._state.window)
            if arrival.duplicate_of is not None:
                story = story or Story([], {}, {}, b"")
                story.duplicate_of = arrival.duplicate_of
            arrivals.append(arrival)
            stories.append(story)
        self._arrivals.append(arrivals)
        return stories

    def cluster(
        self, batch: list[Evidence], final: list[list[NameEvidence]]
    ) -> list[list[NilRef | None]]:
        """Gives a cluster to each final name that has no entity.

        Batches come in the order in which they were recalled. One that is passed over, because
        linking it failed, is forgotten.
        """
        arrivals = self._arrivals.popleft()
        while [arrival.evidence.article for arrival in arrivals] != [e.article for e in batch]:
            arrivals = self._arrivals.popleft()
        references = []
        for arrival, names in zip(arrivals, final, strict=True):
            nils = [name for name in names if name.entity is None]
            links = tuple([name.entity for name in names if name.entity][:_MAIN_LINKS])
            clusters = iter(self._assign(arrival, nils, links))
            references.append([None if n.entity else _reference(next(clusters)) for n in names])
        self._after_batch()
        return references

    def is_stale(self, article: str, revision: str) -> bool:
        """Whether a newer revision of the article, or its later withdrawal, is known."""
        row = self._book.articles.get(article)
        return row is not None and is_older(revision, row.revision)

    def clusters(self) -> Iterator[NilCluster]:
        """Every cluster that has not expired, merged ones included, by id."""
        records = (cluster.record() for _, cluster in self._state.clusters.items())
        return filter(None, records)

    @property
    def window_articles(self) -> int:
        return len(self._state.window)

    @property
    def cluster_count(self) -> int:
        """Clusters that are neither merged, withdrawn nor deleted after expiry."""
        return self._state.book.count

    def save(self) -> None:
        """A checkpoint: after a crash, a memory on the same folder goes on from here."""
        self._state.save()

    def close(self) -> None:
        """Saves, if there is a state folder, and releases it."""
        self._state.close()

    @property
    def _book(self) -> ClusterBook:
        return self._state.book

    def _check_owner(self, topic: str | None) -> None:
        if topic is not None:
            raise StateError(
                f"The state in {self._state.store.folder} belongs to the workers that write the "
                f"topic {topic}. Use another --state folder."
            )

    def _arrive(self, evidence: Evidence) -> tuple[Arrival, Similar]:
        return self._admit(evidence, self._book, confirmed=True)

    def _admit(
        self, evidence: Evidence, book: ClusterBook, *, confirmed: bool
    ) -> tuple[Arrival, Similar]:
        """Notes the article's revision, and holds it in the window unless it is old or a copy."""
        state, window = self._state, self._state.window
        time = state.date(evidence.time, evidence.partition if confirmed else None)
        if time != evidence.time:
            evidence = msgspec.structs.replace(evidence, time=time)
        touched = state.touch_time(time)
        stale = not note_revision(book, evidence, touched)
        similar, original = window.search(evidence, confirmed_only=confirmed)
        arrival = Arrival(evidence, touched, state.horizon, stale, original)
        if not stale:
            if evidence.withdrawn or original is not None:
                window.remove(evidence.article)
            else:
                window.add(evidence, confirmed=confirmed)
        return arrival, similar

    def _assign(
        self, arrival: Arrival, nils: list[NameEvidence], links: tuple[str, ...]
    ) -> list[Cluster]:
        progress = self._state.progress
        progress.position += 1
        self._state.expire_clusters(arrival.horizon)
        return arrival.clusters_in(self._book, progress.position, nils, links)

    def _after_batch(self) -> None:
        if self._state.is_heavy:
            self.save()


def note_revision(book: ClusterBook, evidence: Evidence, touched: float) -> bool:
    """False, and nothing is noted, if a newer revision of the article is known."""
    row = book.articles.get(evidence.article)
    if row is None:
        row = ArticleRow(touched, evidence.revision, {})
    elif is_older(evidence.revision, row.revision):
        return False
    else:
        row.touched = max(touched, row.touched)
        row.revision = revision_to_hold(
            row.revision, evidence.revision, withdrawn=evidence.withdrawn
        )
    book.articles.put(evidence.article, row)
    return True


def _reference(cluster: Cluster) -> NilRef:
    return {"cluster": cluster.id, "name": cluster.name}
