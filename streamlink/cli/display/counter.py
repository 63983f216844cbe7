"""A running count of articles on stderr."""

import sys
import time

import click


class Tally:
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

    def finish(self, topic: str) -> None:
        self._show(
            f"{self._so_far()} to {topic} in {time.monotonic() - self._started:.1f} s.", "\n"
        )

    def _so_far(self) -> str:
        return f"{self._verb} {self._count:,} article{'' if self._count == 1 else 's'}"

    def _show(self, line: str, end: str) -> None:
        click.echo(f"\x1b[K{line}{end}" if self._on_terminal else f"{line}\n", err=True, nl=False)
