"""Settings for the whole process, which a library may not choose for its caller."""

import atexit
import gc
import logging
import os
import signal
import sys
import time
from collections.abc import Callable

_YOUNG_OBJECTS, _YOUNG_COLLECTIONS = 50_000, 50
_FEW_FUNCTIONS = 25  # about a second of compiling
_SAME_SIGNAL_SECONDS = 0.5  # `timeout` signals a process, and at once its whole group too
_log = logging.getLogger(__name__)


def tune_process() -> None:
    # Our matrices are small: BLAS threads would only spin, starting with numpy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Linking makes many short-lived objects and hardly a cycle.
    gc.set_threshold(_YOUNG_OBJECTS, _YOUNG_COLLECTIONS)
    atexit.register(gc.freeze)  # so that Python does not search the caches for cycles as it exits


def tune_for_jobs(jobs: int) -> None:
    """Switches threads sooner: a helper's result is read 64 KB at a time, each needing the GIL."""
    if jobs > 1:
        sys.setswitchinterval(0.0003)


def stop_on_signal() -> Callable[[], bool]:
    """Returns a test for whether Ctrl-C or SIGTERM has come. A second signal ends the process."""
    received: dict[int, float] = {}

    def note(number: int, _: object) -> None:
        now = time.monotonic()
        if now > received.setdefault(number, now) + _SAME_SIGNAL_SECONDS:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, note)
    return lambda: bool(received)


def explain_first_run() -> None:
    """Says why the first run is slow, once numba is compiling more than a few functions."""
    from numba.core import event

    class Notice(event.Listener):
        functions = 0

        def on_start(self, _: event.Event) -> None:
            self.functions += 1
            if self.functions == _FEW_FUNCTIONS:
                _log.warning("Compiling the engine. Only the first run waits for this.")

        def on_end(self, _: event.Event) -> None:
            pass

    event.register("numba:compile", Notice())
