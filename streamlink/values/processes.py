"""Pools of helper processes that never outlive the process that started them."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from threading import Thread
from typing import Any


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def process_pool(
    size: int, prepare: Callable[..., Any] | None = None, *arguments: Any
) -> ProcessPoolExecutor:
    """Each process calls `prepare(*arguments)` first. It leaves Ctrl-C to its parent."""
    spawn = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(size, spawn, _start, (prepare, arguments))


def _start(prepare: Callable[..., Any] | None, arguments: tuple[Any, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()
    if prepare is not None:
        prepare(*arguments)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
