"""A stand-in for a schema registry on loopback, which confluent-kafka's serializers can use."""

import json
import threading
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit


class Registry:
    """A context manager. While `failing` is a status, that is its answer; 0 hangs up."""

    def __init__(self, login=None, tls=None):
        self.schemas, self.subjects, self.fetched = [], {}, []
        self.failing = None
        self._login = login and f"Basic {b64encode(login.encode()).decode()}"
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.registry = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def register(self, subject, schema):
        versions = self.subjects.setdefault(subject, [])
        if schema not in self.schemas:
            self.schemas.append(schema)
        if schema not in versions:
            versions.append(schema)
        return self.schemas.index(schema) + 1

    def answer(self, path, body, authorization):
        if self.failing is not None or authorization != self._login:
            return 401 if self.failing is None else self.failing, {}
        if body is None:
            self.fetched.append(path)
        match [unquote(part) for part in urlsplit(path).path.split("/")[1:]]:
            case ["subjects", subject, "versions"] if body:
                return 200, {"id": self.register(subject, body), **body}
            case ["schemas", "ids", number] if 0 < int(number) <= len(self.schemas):
                return 200, self.schemas[int(number) - 1]
            case ["subjects", subject, "versions", version] if subject in self.subjects:
                schema = self.subjects[subject][int(version) - 1]
                named = {"subject": subject, "version": int(version)}
                return 200, {"id": self.schemas.index(schema) + 1, **named, **schema}
        return 404, {"error_code": 40403, "message": "Schema not found"}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self, body=None):
        status, answer = self.server.registry.answer(self.path, body, self.headers["Authorization"])
        if status:
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    def do_POST(self):
        self.do_GET(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    def log_message(self, *_):
        pass
