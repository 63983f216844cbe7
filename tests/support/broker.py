"""A real Apache Kafka in a child process, and Kafka's own tools."""

import socket
import subprocess
from pathlib import Path

from tests.support.processes import free_port, wait_until

KAFKA = Path(__file__).parents[2] / "deploy" / "kafka"


class LocalBroker:
    """A context manager. It can be stopped and started again, and keeps its port and data."""

    def __init__(self, folder: Path, *settings: str, port: int | None = None) -> None:
        self.port = port or free_port()
        self.address = f"127.0.0.1:{self.port}"
        self._command = [KAFKA / "run", str(self.port), folder / "kafka", *settings]
        self._log = folder / "kafka.log"

    def __enter__(self) -> "LocalBroker":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(self._command, stdout=log, stderr=log)
        wait_until(self._listens, "Kafka to start", seconds=240)

    def stop(self) -> None:
        self._process.terminate()
        self._process.wait()

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def _listens(self) -> bool:
        assert self._process.poll() is None, self._log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def kafka_tool(name: str, broker: str, *arguments: str) -> str:
    """What one of Kafka's own tools prints, such as `consumer-groups`."""
    command = [KAFKA / "tool", name, "--bootstrap-server", broker, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
