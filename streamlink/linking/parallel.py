"""Spreads the first pass over processes, and gives its results back in order."""

import gc
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future

from streamlink.linking.batches import ArticleFeed
from streamlink.linking.engine import Engine, FirstPass
from streamlink.values.article import Article
from streamlink.values.processes import process_pool

_Results = list[FirstPass | Exception]

_BATCHES_PER_HELPER = 3
_PENDING_PER_JOB = 8  # batches that may wait for an earlier one to finish

_engine: Engine  # in a helper process


def first_passes(
    articles: Iterable[Article],
    engine: Engine,
    open_engine: Callable[[], Engine],
    explained: int,
    jobs: int,
) -> Generator[tuple[list[Article], _Results], None, None]:
    """This process is one of the `jobs`: it takes a batch whenever it would otherwise wait."""
    feed = ArticleFeed(articles)
    helpers = _Helpers(jobs - 1, open_engine)
    pending: deque[tuple[list[Article], Future[_Results]]] = deque()
    most = _PENDING_PER_JOB * jobs
    try:
        while pending or not feed.ended:
            while helpers.have_room() and len(pending) < most and (batch := feed.take(False)):
                pending.append((batch, helpers.submit(batch, explained)))
            may_work = not pending or (not pending[0][1].done() and len(pending) < most)
            if may_work and (batch := feed.take(wait=not pending)):
                own: Future[_Results] = Future()
                own.set_result(engine.first_pass(batch, explained))
                pending.append((batch, own))
            elif pending:
                batch, results = pending.popleft()
                yield batch, results.result()
    finally:
        feed.close()
        helpers.stop()
    if feed.failure is not None:
        raise feed.failure


class _Helpers:
    """Processes that get no work until one of them has started, so short inputs never wait."""

    def __init__(self, count: int, open_engine: Callable[[], Engine]) -> None:
        self._count = count
        self._busy: list[Future[_Results]] = []
        if count:
            self._pool = process_pool(count, _start, open_engine, gc.get_threshold())
            self._started = [self._pool.submit(os.getpid) for _ in range(count)]

    def have_room(self) -> bool:
        if not self._count:
            return False
        self._busy = [future for future in self._busy if not future.done()]
        ready = sum(future.done() for future in self._started)
        return len(self._busy) < ready * _BATCHES_PER_HELPER

    def submit(self, batch: list[Article], explained: int) -> Future[_Results]:
        self._busy.append(self._pool.submit(_first_pass, batch, explained))
        return self._busy[-1]

    def stop(self) -> None:
        if self._count:
            self._pool.shutdown(cancel_futures=True)


def _start(open_engine: Callable[[], Engine], gc_threshold: tuple[int, int, int]) -> None:
    global _engine
    gc.set_threshold(*gc_threshold)
    _engine = open_engine()
    _engine.first_pass([Article(id="warm-up", text="Loads the compiled code in Paris.")], 0)


def _first_pass(batch: list[Article], explained: int) -> _Results:
    return _engine.first_pass(batch, explained)
