"""A real Apache Kafka in a child process, and Kafka's own tools."""

import os
import signal
import socket
import subprocess
from pathlib import Path

from tests.support.processes import free_port, wait_until

KAFKA = Path(__file__).parents[3] / "deploy" / "kafka"


class LocalBroker:
    """A context manager. It can be stopped and started again, and keeps its port and data."""

    def __init__(
        self, folder: Path, *settings: str, port: int | None = None, cluster_id: str = ""
    ) -> None:
        self.port = port or free_port()
        self.address = f"127.0.0.1:{self.port}"
        self._command = [KAFKA / "run", str(self.port), folder / "kafka", *settings]
        self._log = folder / "kafka.log"
        self._environment = os.environ | {"KAFKA_CLUSTER_ID": cluster_id}
        self._process: subprocess.Popen | None = None
        self._frozen = False

    def __enter__(self) -> "LocalBroker":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    @property
    def running(self) -> bool:
        """Started, and neither ended nor frozen."""
        return self._process is not None and self._process.poll() is None and not self._frozen

    def start(self) -> None:
        self.launch()
        self.wait_listening()

    def launch(self) -> None:
        """Returns at once. A node of a cluster listens only when most of the nodes are running."""
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                self._command, env=self._environment, stdout=log, stderr=log
            )
        self._frozen = False

    def wait_listening(self) -> None:
        wait_until(self._listens, "Kafka to start", seconds=240)

    def stop(self) -> None:
        self._process.terminate()
        self._process.wait()

    def kill(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.wait()

    def freeze(self) -> None:
        """Its connections stay open, and nothing answers on them."""
        self._process.send_signal(signal.SIGSTOP)
        self._frozen = True

    def thaw(self) -> None:
        if self._frozen:
            self._process.send_signal(signal.SIGCONT)
        self._frozen = False

    def _listens(self) -> bool:
        assert self._process.poll() is None, self._log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def kafka_tool(name: str, broker: str, *arguments: str) -> str:
    """What one of Kafka's own tools prints, such as `consumer-groups`."""
    command = [KAFKA / "tool", name, "--bootstrap-server", broker, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
