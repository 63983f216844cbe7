"""`streamlink worker` and the other commands, in child processes."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import httpx
from prometheus_client.parser import text_string_to_metric_families

from streamlink.stream.kafka.topics import Topics
from tests.support.processes import free_port, wait_until
from tests.support.stream.broker_admin import wait_for_commits

STREAMLINK = (sys.executable, "-m", "streamlink")


class Worker:
    def __init__(self, command: list[str], environment: dict[str, str], log: Path) -> None:
        self.port = free_port()
        self._log = log
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port)], env=environment, stdout=output, stderr=output
            )

    @property
    def log(self) -> str:
        return self._log.read_text()

    @property
    def partitions(self) -> int:
        """How many it holds."""
        return self.get("/metrics").text.count("\nstreamlink_worker_lag_messages{")

    def get(self, path: str) -> httpx.Response:
        url = f"http://127.0.0.1:{self.port}{path}"
        return httpx.get(url, verify=False, trust_env=False, timeout=30)

    def metric(self, name: str, /, **labels: str) -> float:
        """The sum of the samples that have these labels."""
        families = text_string_to_metric_families(self.get("/metrics").text)
        samples = [sample for family in families for sample in family.samples]
        return sum(
            s.value for s in samples if s.name == name and labels.items() <= s.labels.items()
        )

    def wait_ready(self) -> "Worker":
        wait_until(self._is_ready, "a worker to be ready", seconds=240)
        return self

    def stop(self) -> int:
        """Sends SIGTERM, and returns the exit status."""
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(60)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def _is_ready(self) -> bool:
        assert self.process.poll() is None, self.log
        try:
            return self.get("/readyz").status_code == 200
        except httpx.TransportError:
            return False


class Group:
    """A context manager: the workers of one consumer group, which is named after the output."""

    def __init__(self, broker: str, topics: Topics, folder: Path) -> None:
        self.broker, self.topics, self.folder = broker, topics, folder
        self.name = f"group-{topics.output}"
        self.workers: list[Worker] = []
        self.environment = os.environ | {
            "STREAMLINK_BROKER": broker,
            "STREAMLINK_KB": "starter",
            "STREAMLINK_GROUP": self.name,
            "STREAMLINK_INPUT_TOPIC": topics.input,
            "STREAMLINK_OUTPUT_TOPIC": topics.output,
            "STREAMLINK_EDITS_TOPIC": topics.kb_edits,
            "XDG_STATE_HOME": str(folder / "state"),
        }

    def __enter__(self) -> "Group":
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self.workers:
            worker.kill()

    def start(self, *arguments: object, program: tuple[str, ...] = STREAMLINK) -> Worker:
        """Returns at once; `wait_ready` waits until the worker has joined."""
        command = [*program, "worker", *map(str, arguments)]
        log = self.folder / f"worker-{len(self.workers)}.log"
        self.workers.append(Worker(command, self.environment, log))
        return self.workers[-1]

    def wait_finished(self, seconds: float = 90) -> None:
        """Until all that the input holds now is committed."""
        wait_for_commits(self.broker, self.name, self.topics.input, seconds)

    def spawn(self, *arguments: object, **keywords: object) -> subprocess.Popen:
        """As `run`, without waiting."""
        command = [*STREAMLINK, *map(str, arguments)]
        return subprocess.Popen(command, env=self.environment, **keywords)

    def run(self, *arguments: object, **keywords: object) -> subprocess.CompletedProcess:
        """Runs any other command with this group's broker, KB and topics."""
        command = [*STREAMLINK, *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=240, **keywords
        )
