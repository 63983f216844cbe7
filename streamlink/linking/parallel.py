"""Spreads a stream over helper processes, and gives its results back in order.

Helpers do the first pass, and may write the records. Between the two, the memory's steps run in
this process. They are sequential, so all that can be done elsewhere is.
"""

import gc
import os
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from typing import NamedTuple, TypeVar

from streamlink.linking.batches import ArticleFeed
from streamlink.linking.engine import Engine, FirstPass
from streamlink.linking.outcomes import Placement, encoded_outcomes
from streamlink.values.article import Article, Outcome
from streamlink.values.processes import process_pool

Result = TypeVar("Result")

_BATCHES_PER_HELPER = 3

_engine: Engine  # in a helper process


class ReadBatch(NamedTuple):
    """A batch after its first pass."""

    articles: list[Article]
    firsts: list[FirstPass | Exception]
    # Set if a helper read the batch. It takes the placements, and `include_text`.
    write_elsewhere: Callable[[Sequence[Placement | Exception], bool], Future[list[Outcome]]] | None


def spread(
    articles: Iterable[Article],
    engine: Engine,
    open_engine: Callable[[], Engine],
    explained: int,
    jobs: int,
    finish: Callable[[ReadBatch], Result | Future[Result]],
) -> Generator[Result, None, None]:
    """Yields what `finish` makes of each batch. This process reads until a helper has started."""
    feed = ArticleFeed(articles)
    helpers = _Helpers(jobs if jobs > 1 else 0, open_engine)
    reading: deque[Future[bytes]] = deque()
    writing: deque[Future[Result]] = deque()
    try:
        while reading or writing or not feed.ended:
            room = _BATCHES_PER_HELPER * helpers.started()
            while len(reading) < room and (batch := feed.take(wait=not (reading or writing))):
                reading.append(helpers.read(batch, explained))
            if writing and (writing[0].done() or not reading or len(writing) > room):
                yield writing.popleft().result()
                continue
            if reading:
                result = finish(helpers.unpack(reading.popleft().result()))
            elif batch := feed.take(wait=True):
                result = finish(ReadBatch(batch, engine.first_pass(batch, explained), None))
                if not feed.ended:  # so a short input starts no process, and only one compiles
                    helpers.start()
            else:
                continue
            if isinstance(result, Future):
                writing.append(result)
            else:
                yield result
    finally:
        feed.close()
        helpers.stop()
    if feed.failure is not None:
        raise feed.failure


class _Helpers:
    def __init__(self, count: int, open_engine: Callable[[], Engine]) -> None:
        self._count, self._open_engine = count, open_engine
        self._pool: ProcessPoolExecutor | None = None
        self._starting: list[Future[int]] = []

    def start(self) -> None:
        if self._count and not self._pool:
            self._pool = process_pool(self._count, _start, self._open_engine, gc.get_threshold())
            self._starting = [self._pool.submit(os.getpid) for _ in range(self._count)]

    def started(self) -> int:
        return sum(future.done() for future in self._starting)

    def read(self, batch: list[Article], explained: int) -> Future[bytes]:
        assert self._pool
        return self._pool.submit(_read, batch, explained)

    def unpack(self, packed: bytes) -> ReadBatch:
        """The helper that writes the batch gets the same bytes, which spares packing it again."""
        pool = self._pool
        assert pool
        articles, firsts = pickle.loads(packed)
        return ReadBatch(articles, firsts, lambda *how: pool.submit(_write, packed, *how))

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _start(open_engine: Callable[[], Engine], gc_threshold: tuple[int, int, int]) -> None:
    global _engine
    gc.set_threshold(*gc_threshold)
    _engine = open_engine()
    _engine.first_pass([Article(id="warm-up", text="Loads the compiled code in Paris.")], 0)


def _read(batch: list[Article], explained: int) -> bytes:
    return pickle.dumps((batch, _engine.first_pass(batch, explained)), pickle.HIGHEST_PROTOCOL)


def _write(
    packed: bytes, placements: Sequence[Placement | Exception], include_text: bool
) -> list[Outcome]:
    articles, firsts = pickle.loads(packed)
    return encoded_outcomes(articles, firsts, placements, _engine.kb, include_text)
