"""Fetches many URLs side by side, on a thread of its own, so that none waits for another."""

import asyncio
import queue
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import NamedTuple

from anyio.from_thread import BlockingPortal, start_blocking_portal

from streamlink.articles.urls.address import Address
from streamlink.articles.urls.fetch import AT_ONCE, Answer, Download, Failure, Fetcher

_LONGEST_BACK_OFF = 3600.0
_LONGEST_RETRY_AFTER = 24 * 3600.0
_MOST_WAITING = 256  # answers that are kept while the reader is busy, as in a broker's outage


@dataclass(frozen=True)
class Schedule:
    every: float | None  # seconds; None fetches each URL once
    deadline: float  # seconds for one fetch
    is_stopped: Callable[[], bool] = lambda: False


class Polled(NamedTuple):
    address: Address
    answer: Answer


def pause_after(failures: int, every: float, retry_after: float = 0) -> float:
    """Seconds until the next request, after so many failures in a row."""
    back_off = min(every * 2 ** min(failures - 1, 20), _LONGEST_BACK_OFF)
    return max(every, back_off, min(retry_after, _LONGEST_RETRY_AFTER))


def fetch_in_order(addresses: list[Address], deadline: float) -> Iterator[Answer]:
    """One answer for each address. The later ones are fetched meanwhile."""
    with _fetching(deadline) as (portal, fetcher):
        ahead: deque[Future[Answer]] = deque()
        for address in addresses:
            ahead.append(portal.start_task_soon(fetcher.fetch, address, {}))
            if len(ahead) == AT_ONCE:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()


def poll(
    addresses: list[Address], schedule: Schedule, conditions: Callable[[Address], dict[str, str]]
) -> Generator[Polled, None, None]:
    """The answers as they come. `conditions` is called on the other thread, for each request."""
    waiting = _Waiting()
    with _fetching(schedule.deadline) as (portal, fetcher):

        async def follow(address: Address) -> None:
            failures = 0
            while True:
                answer = await fetcher.fetch(address, conditions(address))
                if schedule.every is None:
                    return await waiting.put(Polled(address, answer))
                if isinstance(answer, Failure):
                    failures += 1
                    pause = pause_after(failures, schedule.every, answer.retry_after)
                    answer = Failure(f"{answer.reason}. Trying again in {pause:,.0f} s")
                else:
                    failures, pause = 0, schedule.every
                await waiting.put(Polled(address, answer))
                await asyncio.sleep(pause)

        distinct = {address.url: address for address in addresses}.values()
        tasks = [portal.start_task_soon(follow, address) for address in distinct]
        while (tasks or waiting.answers.qsize()) and not schedule.is_stopped():
            with suppress(queue.Empty):
                yield waiting.take()
            for task in [task for task in tasks if task.done()]:
                tasks.remove(task)
                task.result()  # raises what ended it, such as a full disk


class _Waiting:
    """Answers that are not read yet. One that repeats the last of its feed takes no room."""

    def __init__(self) -> None:
        self.answers: queue.Queue[Polled] = queue.Queue(_MOST_WAITING)
        self._last: dict[Address, Polled] = {}

    async def put(self, polled: Polled) -> None:
        last = self._last.get(polled.address)
        if last is not None and _gist(last.answer) == _gist(polled.answer):
            if isinstance(polled.answer, Download):
                polled.answer.body.close()
            return
        while self.answers.full():
            await asyncio.sleep(0.2)
        self._last[polled.address] = polled
        self.answers.put_nowait(polled)

    def take(self) -> Polled:
        """Raises queue.Empty after a moment, so that the caller can see that it should stop."""
        polled = self.answers.get(timeout=0.2)
        if self._last.get(polled.address) is polled:
            del self._last[polled.address]
        return polled


def _gist(answer: Answer) -> object:
    return answer.digest if isinstance(answer, Download) else answer


@contextmanager
def _fetching(deadline: float) -> Iterator[tuple[BlockingPortal, Fetcher]]:
    with start_blocking_portal() as portal:
        try:
            yield portal, Fetcher(deadline)  # it keeps no connection open between requests
        finally:
            portal.call(portal.stop, True)  # cancels the fetches that are under way
