"""What a build runs with: cores, memory, a pool of processes and a progress callback."""

import gc
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from typing import Any, TypeVar

from streamlink.values.errors import StreamlinkError
from streamlink.values.processes import process_pool

GB = 1 << 30
_MEMORY_PER_PROCESS = 600 << 20

Result = TypeVar("Result")


@dataclass(frozen=True)
class Resources:
    cores: int
    memory: int

    @property
    def processes(self) -> int:
        return max(1, min(self.cores, self.memory // _MEMORY_PER_PROCESS - 1))

    @property
    def database_memory(self) -> int:
        """DuckDB overshoots its limit, and the interpreter needs room too."""
        return int(self.memory * 0.6)


class Pool:
    """Runs tasks on the build's processes, or in this one if it has only one."""

    def __init__(self, resources: Resources) -> None:
        self.size = resources.processes
        # Tasks make millions of tuples, and hardly a cycle.
        self._executor = process_pool(self.size, gc.set_threshold, 1_000_000)

    def run(
        self, task: Callable[..., Result], calls: Iterable[tuple[Any, ...]]
    ) -> Iterator[Result]:
        """Yields the result of each call in order, and takes calls only as fast as they finish."""
        if self.size == 1:
            yield from (task(*call) for call in calls)
            return
        running: deque[Future[Result]] = deque()
        try:
            for call in calls:
                running.append(self._executor.submit(task, *call))
                if len(running) > 2 * self.size:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        except BrokenProcessPool:
            raise StreamlinkError(
                "A build process was killed, most likely for lack of memory. "
                "Run the command again with a lower --memory; it will resume."
            ) from None

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)


# Called with the name of the running step, how much of it is done, and its total or 0.
ProgressCallback = Callable[[str, int, int], None]


def no_progress(step: str, done: int, total: int) -> None:
    pass
