"""Settings for the whole process, which a library may not choose for its caller."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Callable

import click

_YOUNG_OBJECTS, _YOUNG_COLLECTIONS = 50_000, 50


def tune_process() -> None:
    # Our matrices are small: BLAS threads would only spin, starting with numpy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Linking makes many short-lived objects and hardly a cycle.
    gc.set_threshold(_YOUNG_OBJECTS, _YOUNG_COLLECTIONS)
    atexit.register(gc.freeze)  # so that Python does not search the caches for cycles as it exits


def tune_for_jobs(jobs: int) -> None:
    """A helper process waits until its result is read, which takes the GIL for every 64 KB."""
    if jobs > 1:
        sys.setswitchinterval(0.0003)


def stop_on_signal() -> Callable[[], bool]:
    """The function says whether Ctrl-C or SIGTERM has come. A second one ends the process."""
    received: list[int] = []

    def note(number: int, _: object) -> None:
        received.append(number)
        signal.signal(number, signal.SIG_DFL)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, note)
    return lambda: bool(received)


def explain_first_run() -> None:
    """Tells a person at a terminal why the first run is slow, once numba starts to compile."""
    if not sys.stderr.isatty():
        return
    from numba.core import event

    class Notice(event.Listener):
        given = False

        def on_start(self, _: event.Event) -> None:
            if not self.given:
                self.given = True
                click.echo("Compiling the engine. Only the first run waits for this.", err=True)

        def on_end(self, _: event.Event) -> None:
            pass

    event.register("numba:compile", Notice())
