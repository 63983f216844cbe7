"""Runs a container's command on this machine, with its addresses and paths swapped for ours."""

import re
from pathlib import Path

from tests.support.processes import free_port
from tests.support.programs import Background, listens, local_client, user_environment


def swapped(text: str, swaps: dict[str, object]) -> str:
    """In one pass, the longest first, so that no swap is swapped again."""
    pattern = "|".join(map(re.escape, sorted(swaps, key=len, reverse=True)))
    return re.sub(pattern, lambda found: str(swaps[found[0]]), text)


def token_file(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "token").write_text("sesame\n")
    return folder / "token"


class StandIn(Background):
    """`streamlink ARGUMENTS` in place of the image, on loopback, on a free port for 8080."""

    def __init__(self, arguments: list[str], variables: dict, swaps: dict, **more: object) -> None:
        self.port = free_port()
        self._swaps = {"0.0.0.0": "127.0.0.1", "8080": self.port, **swaps}
        own = {name: swapped(value, self._swaps) for name, value in variables.items()}
        self.environment = user_environment(no_proxy="127.0.0.1", **own, **more)
        super().__init__(["streamlink", *self.local(arguments)], env=self.environment)

    def local(self, words: list[str]) -> list[str]:
        return [swapped(word, self._swaps) for word in words]

    def wait_to_answer(self, path: str) -> None:
        self.wait_for(lambda: listens(self.port), "it to listen")
        with local_client(self.port) as client:
            self.wait_for(lambda: client.get(path).is_success, f"{path} to succeed")
