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

from streamlink.articles.errors import Rejected
from streamlink.linking.linker import Linker
from streamlink.stream.connection import BrokerError, Connection
from streamlink.stream.inputs import Input
from streamlink.stream.kafka.blocking import Sender, sending
from streamlink.stream.kafka.delivery import Outgoing
from streamlink.stream.kafka.topics import Topics
from streamlink.stream.replay.checkpoint import (
    Checkpoint,
    forget_checkpoint,
    load_checkpoint,
    replay_name,
    save_checkpoint,
)
from streamlink.stream.replay.output import prepare_output
from streamlink.stream.replay.sources import Item, Position, Source
from streamlink.stream.results import PendingInputs, Results, too_large_reason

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
        self._positions: deque[Position] = deque()  # of the inputs that are being linked

    def link(self, items: Iterator[Item], jobs: int) -> None:
        pending = PendingInputs(self.topics.output)
        saved = time.monotonic()
        for outcomes in self.linker.link_batches(pending.articles(self._inputs(items)), jobs):
            results = pending.settle(outcomes)
            self._deliver(results)
            self.listener.linked(sum(outcome.error is None for outcome in outcomes))
            for _ in results.finished:
                self.checkpoint.position = self._positions.popleft()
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

    def _inputs(self, items: Iterator[Item]) -> Iterator[Input]:
        """One with no article is answered at once, so that a long run of them cannot pile up."""
        for each, position in items:
            if each.articles:
                self._positions.append(position)
                yield each
            else:
                self._deliver(Results([], [], [each]))

    def _deliver(self, results: Results) -> None:
        self.sender.send_results(self.topics, results)
        for each in results.finished:
            for _, rejected, article in each.refusals:
                origin = rejected.origin or (f"article {article.id}" if article else "")
                if record := each.record:
                    place = f"{record.topic}, partition {record.partition}, offset {record.offset}"
                    origin = f"{place}, {rejected.origin}".removesuffix(", ")
                self.checkpoint.rejected = True
                self.listener.rejected(rejected._replace(origin=origin))

    def _save(self) -> None:
        self.linker.memory.save()
        save_checkpoint(self.folder, self.checkpoint)
