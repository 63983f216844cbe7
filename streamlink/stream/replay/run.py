"""A replay from start to end."""

import itertools
import shutil
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import orjson
from platformdirs import user_state_path

from streamlink.articles.errors import BadArticle, Rejected
from streamlink.linking.linker import Linker
from streamlink.stream.blocking import Sender, sending
from streamlink.stream.connection import BrokerError, Connection
from streamlink.stream.dead_letters import dead_letter
from streamlink.stream.delivery import Outgoing
from streamlink.stream.replay.checkpoint import (
    Checkpoint,
    forget_checkpoint,
    load_checkpoint,
    replay_name,
    save_checkpoint,
)
from streamlink.stream.replay.output import prepare_output
from streamlink.stream.replay.sources import Item, Source
from streamlink.stream.results import output_record, too_large_reason
from streamlink.stream.topics import Topics
from streamlink.values.article import Article
from streamlink.values.dead_letters import DeadLetter
from streamlink.values.records import LinkedArticle

CHECKPOINT_SECONDS = 2.0


@dataclass(frozen=True, kw_only=True)
class Listener:
    """`rejected` may be called on another thread."""

    resumed: Callable[[bool], None]  # with whether any record was rejected before
    linked: Callable[[int], None]  # with the size of each confirmed batch
    rejected: Callable[[Rejected], None]


def replay(
    connection: Connection,
    topics: Topics,
    source: Source,
    open_linker: Callable[..., Linker],
    listener: Listener,
    *,
    recipe: str,
    state: Path | None,
    jobs: int,
) -> None:
    """Links `source` into `topics.output`, going on from where the same replay was interrupted.

    `recipe` tells the linker's settings apart: with other ones it is another replay.
    With no `state` it uses a folder of its own, which it removes once it has finished.
    """
    identity = source.identity()
    with sending(connection) as sender, ExitStack() as cleanup:
        output = sender.portal.call(prepare_output, connection, topics)
        name = replay_name(output.cluster, topics.output, identity or uuid.uuid4().hex, recipe)
        folder = state or user_state_path("streamlink") / "replays" / name
        clear = partial(_clear, folder, keep_memory=state is not None)
        if identity is None:  # nothing could go on from it
            cleanup.callback(clear)
        if output.is_new:  # whatever was written before has been deleted
            clear()
        if checkpoint := load_checkpoint(folder, name):
            listener.resumed(checkpoint.rejected)
        else:
            checkpoint = Checkpoint(replay=name, began=time.time(), position=source.start(sender))
        with open_linker(state=folder) as linker:
            run = _Run(sender, topics, linker, listener, folder, checkpoint)
            run.link(source.read(sender, checkpoint.position, now=checkpoint.began), jobs)
            run.publish_clusters()
        clear()


def _clear(folder: Path, *, keep_memory: bool) -> None:
    if keep_memory:
        forget_checkpoint(folder)
    else:
        shutil.rmtree(folder, ignore_errors=True)


@dataclass
class _Run:
    sender: Sender
    topics: Topics
    linker: Linker
    listener: Listener
    folder: Path
    checkpoint: Checkpoint

    def __post_init__(self) -> None:
        self._in_flight: deque[tuple[Article, Item]] = deque()

    def link(self, items: Iterator[Item], jobs: int) -> None:
        articles = self._articles(items)
        saved = time.monotonic()
        for records in self.linker.link_stream(articles, jobs=jobs, on_refused=self._refused):
            self._deliver(records)
            self.listener.linked(len(records))
            if time.monotonic() > saved + CHECKPOINT_SECONDS:
                self._save()
                saved = time.monotonic()
        self._save()

    def publish_clusters(self) -> None:
        records = (
            Outgoing(self.topics.nil_clusters, cluster["id"].encode(), orjson.dumps(cluster))
            for cluster in self.linker.memory.clusters()
        )
        while page := list(itertools.islice(records, 2000)):
            if refused := self.sender.send(page):
                raise BrokerError(f"A NIL cluster was not sent: {too_large_reason(refused[0])}.")

    def _articles(self, items: Iterator[Item]) -> Iterator[Article]:
        for item in items:
            if isinstance(item.content, Article):
                self._in_flight.append((item.content, item))
                yield item.content
            else:
                self._reject(item.content)

    def _deliver(self, records: list[LinkedArticle]) -> None:
        items, outputs = [], []
        for record in records:
            article, item = self._in_flight.popleft()
            if not self.linker.memory.is_stale(article.id, article.revision):
                items.append((article, item))
                outputs.append(output_record(self.topics.output, record, item.origin))
        for refused in self.sender.send(outputs):
            self._reject_as_too_large(*items[outputs.index(refused)], too_large_reason(refused))
        if records:
            self.checkpoint.position = item.position

    def _refused(self, refused: Article, error: BadArticle) -> None:
        same = (refused.id, refused.revision, refused.text)
        index, entry = next(
            (index, (article, item))
            for index, (article, item) in enumerate(self._in_flight.copy())
            if (article.id, article.revision, article.text) == same
        )
        del self._in_flight[index]
        self._reject_as_too_large(*entry, str(error))

    def _reject_as_too_large(self, article: Article, item: Item, reason: str) -> None:
        if item.origin:
            self._reject(dead_letter(item.origin, "too-large", reason))
        else:
            self._reject(Rejected(f"article {article.id}", reason))

    def _reject(self, rejected: Rejected | DeadLetter) -> None:
        if not isinstance(rejected, Rejected):
            self.sender.send_dead_letter(self.topics.dead_letters, rejected)
            place = "{topic}, partition {partition}, offset {offset}".format(**rejected["origin"])
            rejected = Rejected(place, rejected["reason"])
        self.checkpoint.rejected = True
        self.listener.rejected(rejected)

    def _save(self) -> None:
        self.linker.memory.save()
        save_checkpoint(self.folder, self.checkpoint)
