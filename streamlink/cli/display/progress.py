"""Progress on stderr: redrawn in place on a terminal, otherwise a line now and then."""

import contextlib
import sys
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from streamlink.cli.display.terminal import safe, say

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
            say(f"{step}: {done / total:.0%}" if done else step)
            self._step, self._shown = step, now


class ArticleCounter:
    """A terminal's line is rewritten five times a second; a log gets a line every ten seconds."""

    def __init__(self, verb: str) -> None:
        self._verb = verb
        self._count = 0
        self._on_terminal = sys.stderr.isatty()
        self._started = self._shown = time.monotonic()

    def add(self, count: int) -> None:
        self._count += count
        if time.monotonic() > self._shown + (0.2 if self._on_terminal else 10):
            self._shown = time.monotonic()
            rate = self._count / (self._shown - self._started)
            self._show(f"{self._so_far()} so far, {rate:,.0f} a second", "\r")

    def add_from(self, source: str, count: int) -> None:
        """For a command that keeps running, whose log should show each step."""
        if count:
            self._count += count
            self._show(f"{safe(source)}: {count:,} new or changed.", "\n")

    def finish(self, topic: str) -> None:
        self._show(
            f"{self._so_far()} to {topic} in {time.monotonic() - self._started:.1f} s.", "\n"
        )

    def _so_far(self) -> str:
        return f"{self._verb} {self._count:,} article{'' if self._count == 1 else 's'}"

    def _show(self, line: str, end: str) -> None:
        click.echo(f"\x1b[K{line}{end}" if self._on_terminal else f"{line}\n", err=True, nl=False)
