"""A polite HTTP client for a dump server: it says who it is, backs off and resumes."""

import hashlib
import threading
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

import httpx

from streamlink.values.errors import StreamlinkError

CONNECTIONS = 2
PAUSES = (1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 60.0, 120.0)
_LONGEST_PAUSE = 900
_FIRST_CONTACT_ATTEMPTS = 3  # a server that never answered is more likely mistyped than busy
_RETRIED = (408, 429, 500, 502, 503, 504)

Result = TypeVar("Result")


@dataclass(frozen=True)
class RemoteFile:
    path: str
    size: int
    algorithm: str
    checksum: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


class DownloadError(StreamlinkError):
    pass


class Mirror:
    def __init__(self, url: str, contact: str | None = None) -> None:
        if not url.startswith(("http://", "https://")):
            raise DownloadError(f"The mirror {url!r} must start with https:// or http://.")
        agent = (
            f"streamlink-news/{version('streamlink-news')} "
            f"({contact or 'builds a KB for entity linking'}) httpx/{httpx.__version__}"
        )
        self._client = httpx.Client(
            base_url=url,
            headers={b"User-Agent": agent.encode(), b"Accept-Encoding": b"identity"},
            limits=httpx.Limits(max_connections=CONNECTIONS),
            timeout=httpx.Timeout(60, connect=15),
            follow_redirects=True,
        )
        self.url = str(self._client.base_url.copy_with(userinfo=b""))
        self._has_answered = False
        self._stopped = threading.Event()

    def text(self, path: str) -> str | None:
        """None if the server has no such file."""
        response = self._with_retries(path, lambda: self._check(self._client.get(path), 404))
        return None if response.status_code == 404 else response.text

    def has(self, path: str) -> bool:
        response = self._with_retries(path, lambda: self._check(self._client.head(path), 404))
        return response.status_code != 404

    def size(self, path: str) -> int:
        response = self._with_retries(path, lambda: self._check(self._client.head(path)))
        if "Content-Length" not in response.headers:
            raise DownloadError(f"{self.url} does not tell the size of {path}. Try another mirror.")
        return int(response.headers["Content-Length"])

    def download(self, file: RemoteFile, folder: Path) -> None:
        """The file takes its own name only once its checksum is right."""
        partial = partial_file(folder, file)
        for _ in range(2):
            partial.touch()
            while partial.stat().st_size < file.size:
                self._with_retries(file.path, lambda: self._fetch_more(file, partial))
            with partial.open("rb") as stream:
                if hashlib.file_digest(stream, file.algorithm).hexdigest() == file.checksum:
                    partial.rename(folder / file.name)
                    return
            partial.unlink()
        raise DownloadError(f"{file.name} failed its checksum twice. Try another --mirror.")

    def _fetch_more(self, file: RemoteFile, partial: Path) -> None:
        """Raises only if the file did not grow: an attempt that gains data is not a failure."""
        start = partial.stat().st_size
        headers = {"Range": f"bytes={start}-"} if start else {}
        try:
            with self._client.stream("GET", file.path, headers=headers) as response:
                is_resumed = self._check(response).status_code == 206
                with partial.open("ab" if is_resumed else "wb") as out:
                    for chunk in response.iter_raw():
                        out.write(chunk)
                        if self._stopped.is_set() or out.tell() > file.size:
                            break
        except httpx.TransportError:
            if partial.stat().st_size <= start:
                raise
        if partial.stat().st_size <= start:
            raise httpx.ReadError("the file is shorter than announced")

    def _check(self, response: httpx.Response, *accepted: int) -> httpx.Response:
        self._has_answered = True
        return response if response.status_code in accepted else response.raise_for_status()

    def _with_retries(self, path: str, request: Callable[[], Result]) -> Result:
        pauses = list(PAUSES if self._has_answered else PAUSES[: _FIRST_CONTACT_ATTEMPTS - 1])
        cause, asked = "stopped", ""
        while not self._stopped.is_set():
            try:
                return request()
            except httpx.HTTPStatusError as error:
                cause = f"HTTP {error.response.status_code}"
                asked = error.response.headers.get("Retry-After", "")
                if error.response.status_code not in _RETRIED:
                    break
            except httpx.RequestError as error:
                cause, asked = str(error) or type(error).__name__, ""
            if not pauses:
                break
            wanted = min(int(asked), _LONGEST_PAUSE) if asked.isdecimal() else 0
            self._stopped.wait(max(pauses.pop(0), wanted))
        raise DownloadError(
            f"Could not fetch {path} from {self.url} ({cause}). "
            "Run the command again to resume, or try another --mirror."
        )

    def stop(self) -> None:
        """Makes the downloads of other threads give up soon."""
        self._stopped.set()

    def close(self) -> None:
        self._client.close()


def partial_file(folder: Path, file: RemoteFile) -> Path:
    return folder / f"{file.name}.part"
