"""Runs the blocks of one page in order, as a reader at one terminal would."""

import io
import os
import re
import signal
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, chdir, redirect_stdout
from pathlib import Path
from unittest import mock

from tests.docs.pages import Block, missing_lines
from tests.support.options import check_options, commands_in
from tests.support.processes import free_port
from tests.support.programs import ROOT, Background, listens, local_client, user_environment

KAFKA_PORT = 9092
_DASHBOARD_PORT = 8080
_TIME_TO_FAIL = 3  # seconds that a program with no port is given to start
_ADDRESS = re.compile(r"(--port |kafka/run |localhost:|127\.0\.0\.1:)(\d+)")
_KEEPS_RUNNING = re.compile(
    r"streamlink (worker|serve|demo .*--serve|tail(?!.*--no-follow))\b(?!.*--help)|kafka/run "
)
_DOWNLOADS = re.compile(r"streamlink kb build \w+wiki\b")
_IN_A_TERMINAL = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))"
_BENCHMARK = re.compile(r"python -m benchmarks\b")


class Session(ExitStack):
    def __init__(self, folder: Path, broker_port: int | None) -> None:
        super().__init__()
        self._ports: dict[int, int] = defaultdict(free_port)
        self._saved_environment = folder.with_name("environment")
        self._environment = user_environment(
            PWD=folder, PYTHONPATH=ROOT, XDG_STATE_HOME=folder / ".state", no_proxy="127.0.0.1"
        )
        if broker_port:
            self._ports[KAFKA_PORT] = broker_port
            self._environment["STREAMLINK_BROKER"] = f"127.0.0.1:{broker_port}"
        self._namespace = {"__name__": "__main__"}
        self._running: dict[Background, float] = {}  # -> when it has had its time to fail
        self._printed = ""  # by the latest block that was run
        self._started: list[Background] = []  # by that block

    @property
    def _place(self) -> dict:
        return {"cwd": self._environment["PWD"], "env": self._environment}

    def run(self, block: Block) -> None:
        if block.marked("output"):
            self._expect(lambda printed: missing_lines(block.code, printed))
            return
        for command in block.marked("setup"):
            self._shell(self._with_our_ports(command), 0)
        started_before = len(self._running)
        self._printed = self._run_block(block)
        self._started = list(self._running)[started_before:]
        self._expect(lambda printed: [t for t in block.marked("prints") if t not in printed])

    def _expect(self, missing_from: Callable[[str], list[str]]) -> None:
        """Checks the latest block's output, and waits for it if the block is still running."""
        if missing := missing_from(self._printed):
            assert self._started, f"{missing} is not in the output:\n{self._printed}"
            program = self._started[-1]
            program.wait_for(lambda: not missing_from(program.stdout), str(missing))
            self._running[program] = 0  # it works, so it needs no more time to fail

    def finish(self) -> None:
        """Stops what was left running with Ctrl-C, the latest first."""
        for program, settled in reversed(self._running.items()):
            time.sleep(max(settled - time.monotonic(), 0))
            status = program.interrupt()
            assert status in (0, 128 + signal.SIGINT, -signal.SIGINT), program.stderr

    def _run_block(self, block: Block) -> str:
        for name in block.marked("file"):
            Path(self._environment["PWD"], name).write_text(block.code)
            return ""
        for test in block.marked("elsewhere"):
            assert (ROOT / test.split("::")[0]).is_file(), f"{test} does not exist"
            return ""
        if block.language == "python":
            return self._python(block)
        return self._shell_block(block) if block.language == "sh" else ""

    def _python(self, block: Block) -> str:
        code = self._with_our_ports(block.code)
        if block.marked("background"):
            self._start([sys.executable, "-u", "-c", code])
            return ""
        with (
            chdir(self._environment["PWD"]),
            mock.patch.dict(os.environ, self._environment, clear=True),
            redirect_stdout(io.StringIO()) as printed,
        ):
            exec(compile(code, f"the block at line {block.line}", "exec"), self._namespace)
        return printed.getvalue()

    def _shell_block(self, block: Block) -> str:
        status = int((block.marked("exit") or ["0"])[0])
        printed, script = "", ""
        for line in map(self._with_our_ports, block.lines):
            if _is_only_checked(block, line):
                for command in commands_in(line)[:1]:
                    check_options(command)
            elif _keeps_running(block, line):
                printed, script = printed + self._shell(script, 0), ""
                self._start_line(line)
            else:
                script += line + "\n"
        return printed + self._shell(script, status, terminal=bool(block.marked("terminal")))

    def _shell(self, script: str, status: int, *, terminal: bool = False) -> str:
        remembered = f"{script}\nenv -0 > {self._saved_environment}"
        bash = ["bash", "-e", "-o", "pipefail", "-c", remembered]
        done = subprocess.run(
            [sys.executable, "-c", _IN_A_TERMINAL, *bash] if terminal else bash,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=240,
            **self._place,
        )
        assert done.returncode == status, f"{script}\n{done.stdout[-4000:]}"
        if status == 0:
            variables = self._saved_environment.read_text().split("\0")[:-1]
            self._environment = dict(variable.split("=", 1) for variable in variables)
        return done.stdout

    def _start_line(self, line: str) -> None:
        is_worker = "streamlink worker" in line
        if given := re.search(r"(?:--port|kafka/run) (\d+)", line):
            port = int(given[1])
        elif is_worker or re.search(r"streamlink (serve|demo)", line):
            port = free_port() if is_worker else self._ports[_DASHBOARD_PORT]
            line = f"export STREAMLINK_PORT={port}; {line}"
        else:
            port = None
        program = self._start(["bash", "-o", "pipefail", "-c", line], 0 if port else _TIME_TO_FAIL)
        if port:
            program.wait_for(lambda: listens(port), f"`{line}` to listen")
        if is_worker:
            with local_client(port) as worker:
                program.wait_for(lambda: worker.get("/readyz").is_success, "the worker to be ready")

    def _start(self, command: list[str], seconds: float = _TIME_TO_FAIL) -> Background:
        program = self.enter_context(Background(command, **self._place))
        self._running[program] = time.monotonic() + seconds
        return program

    def _with_our_ports(self, code: str) -> str:
        def swap(found: re.Match[str]) -> str:
            return found[1].replace("localhost", "127.0.0.1") + str(self._ports[int(found[2])])

        return _ADDRESS.sub(swap, code)


def _is_only_checked(block: Block, line: str) -> bool:
    has_tiny_data = block.marked("setup") or block.marked("replace")
    is_benchmark = _BENCHMARK.search(line) and not has_tiny_data
    return bool(block.marked("options") or _DOWNLOADS.search(line) or is_benchmark)


def _keeps_running(block: Block, line: str) -> bool:
    is_command = line.strip() and not line.lstrip().startswith("#")
    is_server = _KEEPS_RUNNING.search(line) and not block.marked("exit")
    return bool(is_command and (block.marked("background") or is_server))
