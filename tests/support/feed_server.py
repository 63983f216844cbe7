"""A web server on loopback that serves model-written feeds, and notes every request."""

import threading
from collections.abc import Callable
from contextlib import suppress
from hashlib import md5
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


def rss(*guids: str, **texts: str) -> bytes:
    """Items with a standard text, and items with their own."""
    texts = {guid: f"Barack Obama met Emmanuel Macron about {guid}." for guid in guids} | texts
    items = "".join(
        f"<item><guid isPermaLink='false'>{guid}</guid><description>{text}</description></item>"
        for guid, text in texts.items()
    )
    return f"<rss version='2.0'><channel><title>Wire</title>{items}</channel></rss>".encode()


class Request(NamedTuple):
    path: str
    headers: dict[str, str]
    status: int | None


class FeedServer(ThreadingHTTPServer):
    """A context manager. A path that was not given to `serve` answers 404."""

    request_queue_size = 100

    def __init__(self, tls=None) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.pages: dict[str, tuple] = {}
        self.requests: list[Request] = []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self.closing.set()
        self.shutdown()
        self.server_close()

    def serve(self, path: str, body: bytes | Callable = b"", status: int = 200, **headers) -> str:
        """`body` may be a function that writes the whole answer. `etag=None` leaves that out."""
        etag = None if callable(body) else f'"{md5(body).hexdigest()}"'
        self.pages[path] = (body, status, {"etag": etag} | headers)
        return self.url + path

    def statuses(self, path: str) -> list[int | None]:
        return [request.status for request in self.requests if request.path == path]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        body, status, headers = self.server.pages.get(self.path.partition("?")[0], (b"", 404, {}))
        asked = {name.lower(): value for name, value in self.headers.items()}
        validators = [("if-none-match", "etag"), ("if-modified-since", "last_modified")]
        if any(ask in asked and asked[ask] == headers.get(told) for ask, told in validators):
            body, status = b"", 304
        self.server.requests.append(Request(self.path, asked, None if callable(body) else status))
        with suppress(ConnectionError):
            if callable(body):
                return body(self.wfile, self.server.closing)
            self.send_response(status)
            for name, value in ({"content_length": len(body)} | headers).items():
                if value is not None:
                    self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass
