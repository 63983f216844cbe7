"""A build's progress on stderr: bars on a terminal, else a line now and then."""

import contextlib
import sys
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from streamlink.cli.display.terminal import safe

if TYPE_CHECKING:
    from kb_builder.resources import ProgressCallback

_SECONDS_BETWEEN_LINES = 15


@contextlib.contextmanager
def showing_progress() -> Iterator["ProgressCallback"]:
    if not sys.stderr.isatty():
        yield _Lines()
        return
    from rich import progress as bars
    from rich.console import Console

    label = bars.TextColumn("{task.description}", markup=False)
    columns = label, bars.BarColumn(), bars.TaskProgressColumn(), bars.TimeRemainingColumn()
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as display:

        def show(step: str, done: int, total: int) -> None:
            if not display.tasks or display.tasks[0].description != safe(step):
                for task in display.task_ids:
                    display.remove_task(task)
                display.console.print(safe(step), markup=False, highlight=False)
                display.add_task(safe(step), total=total or None)
            display.update(display.task_ids[0], completed=done)

        yield show


class _Lines:
    def __init__(self) -> None:
        self._step = ""
        self._shown = 0.0

    def __call__(self, step: str, done: int, total: int) -> None:
        now = time.monotonic()
        if step != self._step or now - self._shown > _SECONDS_BETWEEN_LINES:
            click.echo(safe(f"{step}: {done / total:.0%}" if done else step), err=True)
            self._step, self._shown = step, now
