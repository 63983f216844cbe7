"""An empty database of each kind, and the CPU time that its server uses."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.support.postgres import LocalPostgres

KINDS = ("sqlite", "postgresql")


@contextmanager
def a_database(kind):
    """Its target, and a function that gives the server's CPU seconds so far."""
    if kind == "sqlite":
        with tempfile.TemporaryDirectory() as folder:
            yield str(Path(folder, "news.db")), lambda: 0.0
        return
    with LocalPostgres() as server:
        main = psutil.Process(server.pid)
        yield server.new_database(), lambda: sum(map(_cpu, [main, *main.children()]))


def _cpu(process):
    """With that of its children that have ended."""
    try:
        return sum(process.cpu_times()[:4])
    except psutil.NoSuchProcess:
        return 0.0
