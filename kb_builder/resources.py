"""What a build runs with: cores, memory, a pool of processes and a progress callback."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from typing import Any, TypeVar

from streamlink.values.errors import StreamlinkError

GB = 1 << 30
_MEMORY_PER_PROCESS = 600 << 20

Result = TypeVar("Result")


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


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
        context = multiprocessing.get_context("spawn")
        self._executor = ProcessPoolExecutor(self.size, context, initializer=_follow_parent)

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


def _follow_parent() -> None:
    """Leaves Ctrl-C to the parent, and ends with it even if it is killed."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    gc.set_threshold(1_000_000)  # tasks make millions of tuples, and hardly a cycle
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


# Called with the name of the running step, how much of it is done, and its total or 0.
ProgressCallback = Callable[[str, int, int], None]


def no_progress(step: str, done: int, total: int) -> None:
    pass
