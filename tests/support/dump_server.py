"""A loopback server with Wikimedia's layouts and its faults."""

import hashlib
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class DumpServer(ThreadingHTTPServer):
    """`faults` maps a file's name to what happens on its next requests, one each."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/mirror"
        self.files: dict[str, bytes] = {}
        self.faults: dict[str, list[str]] = {}
        self.requests: list[tuple[str, str | None]] = []  # name and Range of each GET
        self.active: set[object] = set()
        self.most_active = 0
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def add_classic(self, date, shards, props, status="done", wiki="enwiki"):
        stem = f"{wiki}-{date}-pages-articles-multistream"
        articles = {f"{stem}{n}.xml-p{n}p{n}.bz2": data for n, data in enumerate(shards, 1)}
        jobs = {
            "articlesmultistreamdump": (status, articles | {f"{stem}-index.txt.bz2": b"index"}),
            "pagepropstable": ("done", {f"{wiki}-{date}-page_props.sql.gz": props}),
        }
        report = {"metahistorybz2dump": {"status": "waiting", "files": {"later.xml": {}}}}
        for job, (state, files) in jobs.items():
            self.files |= {f"{wiki}/{date}/{name}": data for name, data in files.items()}
            listed = {
                name: {"size": len(data), "sha1": hashlib.sha1(data).hexdigest()}
                for name, data in files.items()
            }
            report[job] = {"status": state, "files": listed}
        self.files[f"{wiki}/{date}/dumpstatus.json"] = json.dumps({"jobs": report}).encode()

    def add_export(self, date, shards, is_finished=True):
        folder = f"other/mediawiki_content_current/enwiki/{date}/xml/bzip2"
        files = {f"enwiki-{date}-p{n}p{n}.xml.bz2": data for n, data in enumerate(shards, 1)}
        self.files |= {f"{folder}/{name}": data for name, data in files.items()}
        if is_finished:
            sums = (f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in files.items())
            self.files[f"{folder}/SHA256SUMS"] = "".join(sums).encode()

    def content(self, path):
        below = {name[len(path) :].split("/")[0] for name in self.files if name.startswith(path)}
        if path.endswith("/") and below:
            return "".join(f'<a href="{name}/">{name}/</a>\n' for name in {*below, ".."}).encode()
        return self.files.get(path)


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        data = self.server.content(self.path.removeprefix("/mirror/"))
        self._start(404 if data is None else 200, len(data or b""))

    def do_GET(self):
        server, name = self.server, self.path.rpartition("/")[2]
        server.requests.append((name, self.headers["Range"]))
        server.active.add(self)
        server.most_active = max(server.most_active, len(server.active))
        time.sleep(0.02 if name.endswith(".bz2") else 0)
        server.active.discard(self)
        data = server.content(self.path.removeprefix("/mirror/"))
        fault = (server.faults.get(name) or [""]).pop(0)
        if not self.headers["User-Agent"].startswith("streamlink-news/"):
            self._start(403, 0)
        elif data is None or fault.isdigit():
            self._start(int(fault or 404), 0)
        else:
            is_range = self.headers["Range"] and fault != "no ranges"
            data = data[int(self.headers["Range"][6:-1]) :] if is_range else data
            self._start(206 if is_range else 200, len(data))
            self.wfile.write({"cut": data[:100], "garbled": data[::-1]}.get(fault, data))

    def _start(self, status, size):
        self.send_response(status)
        self.send_header("Content-Length", str(size))
        self.send_header("Retry-After", "1" if status == 429 else "")
        self.end_headers()

    def log_message(self, *_):
        pass
