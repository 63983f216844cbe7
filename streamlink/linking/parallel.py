"""Spreads a stream over helper processes, and gives its results back in order.

Helpers do the first pass, and may write the records. Between the two, the memory's steps run in
this process. They are sequential, so all that can be done elsewhere is.
"""

import atexit
import gc
import pickle
import signal
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import msgspec

from streamlink.linking.batches import ArticleFeed
from streamlink.linking.engine import Engine, FirstPass
from streamlink.linking.outcomes import Placement, encoded_outcomes
from streamlink.values.article import Article, Outcome
from streamlink.values.evidence import Evidence
from streamlink.values.processes import process_pool

Result = TypeVar("Result")
Placements = Sequence[Placement | Exception]
# An article's first pass. From a helper that writes, its evidence and its whole, each as bytes.
_Packed = FirstPass | tuple[bytes, bytes] | Exception

_BATCHES_PER_HELPER = 3
_WAKE_SECONDS = 0.2
_decode_evidence = msgspec.msgpack.Decoder(Evidence).decode

# In a helper process: its engine, and the batches whose records it has yet to write.
_engine: Engine
_unwritten: deque[tuple[list[Article], list[FirstPass | Exception]]] = deque()


class ReadBatch(NamedTuple):
    """A batch after its first pass."""

    articles: list[Article]
    firsts: list[FirstPass | Exception]
    # If this is set, it must be called, with the placements and `include_text`.
    write_elsewhere: Callable[[Placements, bool], Future[list[Outcome]]] | None


def spread(
    feed: ArticleFeed,
    engine: Engine,
    open_engine: Callable[[], Engine],
    explained: int,
    jobs: int,
    finish: Callable[[ReadBatch], Result | Future[Result]],
    helpers_write: bool,
    on_idle: Callable[[], None],
    until: Callable[[], bool],
) -> Generator[Result, None, None]:
    """Yields what `finish` makes of each batch. This process reads until a helper has started.

    `on_idle` is called again and again while every result is out and the feed is empty. Once
    `until` holds, the batches in hand are finished and the rest is left in the feed.
    """
    helpers: list[_Helper] = []
    reading: deque[_Helper] = deque()  # one entry for each batch
    writing: deque[Future[Result]] = deque()
    try:
        while reading or writing or not feed.ended:
            if not (reading or writing or feed.wait(0)):
                on_idle()
                feed.wait(_WAKE_SECONDS)
            if (is_ending := until()) and not (reading or writing):
                return
            ready = [helper for helper in helpers if helper.is_ready()]
            room = 0 if is_ending else _BATCHES_PER_HELPER * len(ready)
            while len(reading) < room and (batch := feed.take(wait=False)):
                reading.append(min(ready, key=_Helper.backlog))
                reading[-1].read(batch, explained)
            if writing and (writing[0].done() or not reading or len(writing) > room):
                yield writing.popleft().result()
                continue
            if reading:
                result = finish(reading.popleft().take())
            elif batch := feed.take(wait=False):
                result = finish(ReadBatch(batch, engine.first_pass(batch, explained), None))
                # They start late, so that a short input starts none, and only one process compiles.
                while jobs > 1 and len(helpers) < jobs and not feed.ended:
                    helpers.append(_Helper(open_engine, writes=helpers_write))
            else:
                continue
            if isinstance(result, Future):
                writing.append(result)
            else:
                yield result
    finally:
        with ThreadPoolExecutor(max(len(helpers), 1)) as stopping:
            stopping.map(_Helper.stop, helpers)


class _Helper:
    """One process. It keeps a batch that it has read until it has written the records."""

    def __init__(self, open_engine: Callable[[], Engine], *, writes: bool) -> None:
        self._process = process_pool(1)
        self._writes = writes
        self._reading: deque[tuple[list[Article], Future[Sequence[_Packed]]]] = deque()
        # Ctrl-C and a service manager signal a whole group, and the parent needs its helpers to
        # finish. The process inherits this mask, so it is safe from its very start.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM))
        try:
            self.started = self._process.submit(_start, open_engine, gc.get_threshold())
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def is_ready(self) -> bool:
        """Raises what kept it from starting."""
        return self.started.done() and self.started.result() is None

    def backlog(self) -> int:
        return sum(not future.done() for _, future in self._reading)

    def read(self, batch: list[Article], explained: int) -> None:
        self._reading.append((batch, self._process.submit(_read, batch, explained, self._writes)))

    def take(self) -> ReadBatch:
        """Waits for its oldest batch."""
        articles, future = self._reading.popleft()
        firsts = list(map(_unpack, future.result()))
        return ReadBatch(articles, firsts, self._write if self._writes else None)

    def stop(self) -> None:
        self._process.shutdown(cancel_futures=True)

    def _write(self, placements: Placements, include_text: bool) -> Future[list[Outcome]]:
        return self._process.submit(_write, placements, include_text)


def _unpack(packed: _Packed) -> FirstPass | Exception:
    if not isinstance(packed, tuple):
        return packed
    evidence, whole = packed
    return FirstPass(None, [], _decode_evidence(evidence), pickled=whole)


def _start(open_engine: Callable[[], Engine], gc_threshold: tuple[int, int, int]) -> None:
    global _engine
    gc.set_threshold(*gc_threshold)
    atexit.register(gc.freeze)
    _engine = open_engine()
    _engine.first_pass([Article(id="warm-up", text="Loads the compiled code in Paris.")], 0)


def _read(batch: list[Article], explained: int, keep: bool) -> Sequence[_Packed]:
    firsts = _engine.first_pass(batch, explained)
    if not keep:
        return firsts
    _unwritten.append((batch, firsts))
    return [
        first
        if isinstance(first, Exception)
        else (msgspec.msgpack.encode(first.evidence), pickle.dumps(first, pickle.HIGHEST_PROTOCOL))
        for first in firsts
    ]


def _write(placements: Placements, include_text: bool) -> list[Outcome]:
    return encoded_outcomes(*_unwritten.popleft(), placements, _engine.kb, include_text)
