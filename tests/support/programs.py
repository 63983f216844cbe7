"""Outside programs, and programs that keep running while a test goes on."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.support.processes import free_port, wait_until
from tests.support.stream.workers import STREAMLINK

ROOT = Path(__file__).parents[2]


def need(*command: str) -> str:
    """The program's path, if `command` works. CI must have it; elsewhere the test is skipped."""
    path = shutil.which(command[0])
    if not path or subprocess.run(command, capture_output=True).returncode:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"`{' '.join(command)}` does not work here; .ci/install-tools installs it")
    return path


def user_environment(**variables: object) -> dict[str, str]:
    """As a user's shell after installing: our `streamlink` on PATH, and no option preset."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("STREAMLINK_")}
    path = f"{Path(sys.executable).parent}{os.pathsep}{kept['PATH']}"
    return kept | {"PATH": path} | {name: str(value) for name, value in variables.items()}


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Background:
    """A context manager: a program and its children, which are killed at the end."""

    def __init__(self, command: list, **settings: object) -> None:
        self._streams = [tempfile.NamedTemporaryFile("ab") for _ in range(2)]  # noqa: SIM115
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=subprocess.DEVNULL,
            stdout=self._streams[0],
            stderr=self._streams[1],
            start_new_session=True,
            # A test run that was itself started in the background hands down an ignored SIGINT.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            **settings,
        )

    def __enter__(self) -> "Background":
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        for stream in self._streams:
            stream.close()

    @property
    def stdout(self) -> str:
        return Path(self._streams[0].name).read_text()

    @property
    def stderr(self) -> str:
        return Path(self._streams[1].name).read_text()

    def wait_for(self, check, what: str):
        """As `wait_until`, but fails at once if the program ends first."""

        def alive_until():
            ended = self.process.poll() is not None
            result = check()
            assert result or not ended, f"It ended before {what}:\n{self.stdout}{self.stderr}"
            return result

        return wait_until(alive_until, what, seconds=240)

    def interrupt(self) -> int:
        """Presses Ctrl-C, and returns the exit status."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGINT)
        return self.process.wait(60)


def local_client(port: int, **settings: object) -> httpx.Client:
    url = f"http://127.0.0.1:{port}"
    return httpx.Client(base_url=url, trust_env=False, verify=False, timeout=60, **settings)


@contextmanager
def serving(*arguments: object, environment: dict | None = None) -> Iterator[httpx.Client]:
    """Runs a `streamlink` command that takes --port, and checks that Ctrl-C ends it cleanly."""
    port = free_port()
    command = [*STREAMLINK, *arguments, "--port", port]
    with Background(command, env=environment or user_environment()) as server:
        server.wait_for(lambda: listens(port), "the server to listen")
        with local_client(port) as client:
            yield client
        assert server.interrupt() == 0, server.stderr
        assert "Traceback" not in server.stderr
