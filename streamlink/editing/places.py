"""Where the clusters are, and the log of the decisions about them."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from aiokafka.structs import ConsumerRecord

from streamlink.kb.edits.decisions import StandingDecisions
from streamlink.kb.edits.log import Edit, read_edits, save_edits
from streamlink.kb.storage.folder import EDITS
from streamlink.memory.memory import Memory
from streamlink.stream.connection import Connection
from streamlink.stream.kafka.reading import fetch, read_to_end
from streamlink.stream.kafka.topics import Topics, existing_topics
from streamlink.stream.kb_edits import publish_edits, published_edits
from streamlink.stream.relink import Published, Relinked, published_articles, relink
from streamlink.stream.subscription.decoding import decode_cluster
from streamlink.values.errors import StreamlinkError
from streamlink.values.records import NilCluster

Clusters = dict[str, NilCluster]
Check = Callable[[Clusters], object]

PATIENCE_SECONDS = 15


@dataclass(frozen=True)
class StateFolder:
    """The folder of `link --state` or `replay --state`. No other process may be using it."""

    path: str | Path

    def edits(self) -> list[Edit]:
        if not Path(self.path, "memory").is_dir():
            raise StreamlinkError(f"{self.path} is not a state folder. `link --state` makes one.")
        return read_edits(Path(self.path, EDITS))

    def clusters(self, about: Iterable[str] | None = None, until: Check | None = None) -> Clusters:
        """With `about`, only those clusters and the ones that merges tie to them."""
        with self._memory() as memory:
            records = memory.clusters() if about is None else memory.clusters_about(about)
            return {record["id"]: record for record in records}

    def clusters_of(self, articles: Collection[str]) -> dict[str, list[str]]:
        """The clusters that count each article."""
        with self._memory() as memory:
            return {article: memory.clusters_of(article) for article in articles}

    def record(self, edits: Sequence[Edit]) -> None:
        """The memory takes them from the log when it is next opened here."""
        save_edits(Path(self.path, EDITS), edits)

    def relink(
        self, *, articles: Collection[str] | None = None, naming: Collection[str] | None = None
    ) -> Relinked | None:
        """A state folder keeps no text, so it can link nothing again."""
        return None

    @contextlib.contextmanager
    def _memory(self) -> Iterator[Memory]:
        changes = StandingDecisions(self.edits()).about_clusters
        with contextlib.closing(Memory(None, Path(self.path))) as memory:
            memory.decide(changes)
            yield memory


@dataclass(frozen=True)
class RunningGroup:
    """The workers that write `topics.output`. Decisions wait for them in the topic of edits."""

    connection: Connection
    topics: Topics = field(default_factory=Topics)

    def edits(self) -> list[Edit]:
        return asyncio.run(published_edits(self.connection, self.topics.kb_edits))

    def clusters(self, about: Iterable[str] | None = None, until: Check | None = None) -> Clusters:
        """Gives all, whatever they are `about`: a topic has no index.

        It waits up to PATIENCE_SECONDS for the workers to make `until` true of them.
        """
        return asyncio.run(self._clusters(until))

    def clusters_of(self, articles: Collection[str]) -> dict[str, list[str]]:
        """Leaves out an article whose result the output topic does not have."""
        return {each.id: each.entities for each in self._published(articles)}

    def record(self, edits: Sequence[Edit]) -> None:
        publish_edits(self.connection, self.topics, edits)

    def relink(
        self,
        *,
        articles: Collection[str] | None = None,
        naming: Collection[str] | None = None,
        since: int = 0,
    ) -> Relinked:
        """Takes the articles with these ids, that name one of these ids, or that came `since`.

        That is a Kafka timestamp. Workers publish only the results that have changed.
        """

        def is_wanted(each: Published) -> bool:
            place = each.result.revision.place
            is_recent = (place.timestamp if place else each.result.linked_at) >= since
            return is_recent and (naming is None or any(i in naming for i in each.entities))

        newest = max((edit.version for edit in self.edits()), default=0)
        chosen = self._published(articles, is_wanted)
        return asyncio.run(relink(self.connection, self.topics, chosen, newest))

    def _published(
        self, articles: Collection[str] | None, wanted: Callable[[Published], bool] = bool
    ) -> list[Published]:
        return asyncio.run(published_articles(self.connection, self.topics, articles, wanted))

    async def _clusters(self, until: Check | None) -> Clusters:
        topic, clusters = self.topics.nil_clusters, Clusters()

        def take(records: list[ConsumerRecord]) -> None:
            for record in records:
                if cluster := decode_cluster(record):
                    clusters[cluster["id"]] = cluster
                elif record.key and record.value is None:
                    clusters.pop(record.key.decode(errors="replace"), None)

        if topic not in await existing_topics(self.connection):
            raise StreamlinkError(f"There is no topic {topic}. Check --output-topic.")
        async with self.connection.consumer(topic, fetch_max_wait_ms=50) as consumer:
            async for records in read_to_end(consumer):
                take(records)
            deadline = time.monotonic() + PATIENCE_SECONDS
            while until and not until(clusters) and time.monotonic() < deadline:
                take(await fetch(consumer, timeout_ms=200))
        return clusters
