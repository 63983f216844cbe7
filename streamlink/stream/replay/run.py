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
from typing import NamedTuple

import orjson
from platformdirs import user_state_path

from streamlink.articles.errors import Rejected
from streamlink.linking.linker import Linker
from streamlink.stream.connection import Connection
from streamlink.stream.inputs import Input
from streamlink.stream.kafka.blocking import Sender, sending
from streamlink.stream.kafka.delivery import COMMAND_PATIENCE, Outgoing, deliver_all
from streamlink.stream.kafka.peek import peeking
from streamlink.stream.kafka.reading import location
from streamlink.stream.kafka.topics import SUFFIXES, Topics, create_missing
from streamlink.stream.replay.checkpoint import (
    ReplayCheckpoint,
    forget_checkpoint,
    load_checkpoint,
    replay_name,
    save_checkpoint,
)
from streamlink.stream.replay.sources import Position, ReplayItem, ReplaySource
from streamlink.stream.results import BatchResults, PendingInputs, deliver_results
from streamlink.values.errors import StreamlinkError

CHECKPOINT_SECONDS = 2.0


@dataclass(frozen=True, kw_only=True)
class Listener:
    """Callbacks for progress. `rejected` may be called on another thread."""

    resumed: Callable[[bool], None]  # with whether any record was rejected before
    linked: Callable[[int], None]  # with the size of each confirmed batch
    rejected: Callable[[Rejected], None]


def replay(
    connection: Connection,
    topics: Topics,
    source: ReplaySource,
    open_linker: Callable[..., Linker],
    listener: Listener,
    *,
    recipe: str,
    state: Path | None,
    jobs: int,
) -> None:
    """Links `source` into `topics.output`, going on from where the same replay was interrupted.

    `recipe` describes the linker's settings; a run with other settings does not resume this one.
    With no `state` it uses a folder of its own, which it removes once it has finished.
    """
    identity = source.identity()
    with sending(connection) as sender, ExitStack() as cleanup:
        output = sender.portal.call(prepare_output, connection, topics)
        name = replay_name(output.cluster, topics.output, identity or uuid.uuid4().hex, recipe)
        folder = state or user_state_path("streamlink") / "replays" / name
        clear = partial(_clear, folder, keep_memory=state is not None)
        if identity is None:  # the source cannot be read again, so no run can resume
            cleanup.callback(clear)
        if output.is_new:  # an earlier run's output was deleted, so start again
            clear()
        if checkpoint := load_checkpoint(folder, name):
            listener.resumed(checkpoint.rejected)
        else:
            checkpoint = ReplayCheckpoint(
                replay=name, began=time.time(), position=source.start(sender)
            )
        with open_linker(state=folder) as linker:
            run = _Run(sender, topics, linker, listener, folder, checkpoint)
            run.link(source.read(sender, checkpoint.position, now=checkpoint.began), jobs)
            run.publish_clusters()
        clear()


class ReplayTarget(NamedTuple):
    cluster: str  # the id of the Kafka cluster
    is_new: bool


async def prepare_output(connection: Connection, topics: Topics) -> ReplayTarget:
    """Creates the topics. Only workers have an evidence topic, so it marks an output as live."""
    async with peeking(connection) as peek:
        existing = set(await peek.admin.list_topics())
        cluster = (await peek.admin.describe_cluster())["cluster_id"]
        has_records = any((await peek.offsets(topics.output)).values())
    if topics.evidence in existing or topics.output.endswith(SUFFIXES):
        raise _refusal(topics, "belongs to a group of workers")
    if has_records and topics.nil_clusters not in existing:
        raise _refusal(topics, "holds records that no replay wrote")
    names = [topics.output, topics.nil_clusters, topics.dead_letters]
    await create_missing(connection, topics, names)
    return ReplayTarget(cluster, is_new=topics.output not in existing)


def _refusal(topics: Topics, why: str) -> StreamlinkError:
    return StreamlinkError(f"The topic {topics.output} {why}. Replay into another --output-topic.")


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
    checkpoint: ReplayCheckpoint

    def __post_init__(self) -> None:
        self._positions: deque[Position] = deque()  # of the inputs that are being linked

    def link(self, items: Iterator[ReplayItem], jobs: int) -> None:
        pending = PendingInputs(self.topics.output)
        saved = time.monotonic()
        for outcomes in self.linker.link_encoded(pending.articles(self._inputs(items)), jobs):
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
            self.sender.call(deliver_all, page)

    def _inputs(self, items: Iterator[ReplayItem]) -> Iterator[Input]:
        """Delivers an input with no article at once, so that such inputs cannot pile up."""
        for each, position in items:
            if each.articles:
                self._positions.append(position)
                yield each
            else:
                self._deliver(BatchResults([], [], [each]))

    def _deliver(self, results: BatchResults) -> None:
        self.sender.call(deliver_results, self.topics, results, patience=COMMAND_PATIENCE)
        for each in results.finished:
            for _, rejected, article in each.refusals:
                origin = rejected.origin or (f"article {article.id}" if article else "")
                if each.record:
                    origin = f"{location(each.record)}, {rejected.origin}".removesuffix(", ")
                self.checkpoint.rejected = True
                self.listener.rejected(rejected._replace(origin=origin))

    def _save(self) -> None:
        self.linker.memory.save()
        save_checkpoint(self.folder, self.checkpoint)
