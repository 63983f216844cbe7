"""No caller can hold the server's connections or memory."""

import gzip
import select
import socket
import sys
from contextlib import ExitStack, contextmanager, suppress

import orjson
import pytest

from streamlink.web.connections import MAX_BODY_BYTES, MAX_CONNECTIONS
from tests.linking.test_long_names import overlapping_spans
from tests.support.memory_cap import cap_memory
from tests.support.processes import free_port, wait_until
from tests.support.programs import Background, listens, local_client, user_environment

SERVE = """
from streamlink.cli.main import main
from streamlink.web import connections
connections.PATIENCE_SECONDS = {patience}
main()
"""
HEAD = b"POST /link HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
ASKS_FOR_16_MB = orjson.dumps({"text": "📰" * 20_000, "spans": [[0, 20_000]] * 200})


@contextmanager
def capped_server(patience):
    port = free_port()
    program = [sys.executable, "-c", SERVE.format(patience=patience)]
    command = [*program, "serve", "--kb", "starter", "--port", port]
    with Background(command, env=user_environment()) as server:
        server.wait_for(lambda: listens(port), "the server to listen")
        with local_client(port) as client:
            assert client.post("/link", json=overlapping_spans(0)).status_code == 200
            cap_memory(server.process.pid, 450)
            yield client
        assert server.interrupt() == 0, server.stderr
        assert "Traceback" not in server.stderr


@pytest.fixture(scope="module")
def impatient():
    with capped_server(patience=1) as client:
        yield client


@pytest.fixture(scope="module")
def patient():
    with capped_server(patience=600) as client:
        yield client


def connect(api):
    return socket.create_connection(("127.0.0.1", api.base_url.port), timeout=60)


def is_closed(link, after_sending=b""):
    try:
        link.sendall(after_sending)
        return bool(select.select([link], [], [], 0)[0]) and link.recv(1000) == b""
    except ConnectionError:
        return True


def test_stalled_and_dripping_uploads_are_closed(impatient):
    headers, body = b"POST /link HTTP/1.1\r\nHost: local", HEAD % 100_000 + b"{"
    whole = HEAD % 15 + b'{"text": "Oh."}'
    cases = [(start, drip) for start in (headers, body, whole + headers) for drip in (b"", b"h")]
    with ExitStack() as stack:
        links = {case: stack.enter_context(connect(impatient)) for case in [(b"", b""), *cases]}
        for (start, _), link in links.items():
            link.sendall(start)

        def still_open():
            assert impatient.get("/healthz").status_code == 200
            return [case for case, link in links.items() if not is_closed(link, case[1])]

        wait_until(lambda: not still_open(), "every connection to be closed")


def test_many_large_uploads_leave_room_for_a_small_one(patient):
    with ExitStack() as stack:
        links = [stack.enter_context(connect(patient)) for _ in range(40)]
        for link in links:
            with suppress(ConnectionError):
                link.sendall(HEAD % MAX_BODY_BYTES + b" " * (MAX_BODY_BYTES - 1))
        refusal = links[-1].recv(4096)
        assert refusal.startswith(b"HTTP/1.1 503") and b"Retry-After" in refusal
        assert patient.post("/link", json={"text": "Paris"}).status_code == 200
    large = b'{"text": "Paris"}'.ljust(MAX_BODY_BYTES)
    wait_until(lambda: patient.post("/link", content=large).status_code == 200, "room again")


def test_answers_that_nobody_reads_are_bounded(patient):
    with ExitStack() as stack:
        statuses = set()
        for _ in range(40):
            link = stack.enter_context(connect(patient))
            link.sendall(HEAD % len(ASKS_FOR_16_MB) + ASKS_FOR_16_MB)
            statuses.add(link.recv(12))
        assert statuses == {b"HTTP/1.1 200", b"HTTP/1.1 503"}
    wait_until(lambda: patient.post("/link", json={"text": "Paris"}).is_success, "room again")


def test_idle_connections_keep_neither_their_request_nor_their_answer(patient):
    with ExitStack() as stack:
        for _ in range(30):
            client = stack.enter_context(local_client(patient.base_url.port))
            answer = client.post("/link", content=ASKS_FOR_16_MB.ljust(MAX_BODY_BYTES))
            assert len(answer.json()["mentions"]) == 200
        assert answer.headers["Content-Security-Policy"]


def test_a_request_of_very_many_articles_is_refused(patient):
    line = orjson.dumps({"text": "Talks open in Paris. " * 70}) + b"\n"
    for count, cause in ((10_000, "one a request"), (100_000, "limit")):
        answer = patient.post("/link", content=gzip.compress(line * count, 1))
        assert answer.status_code == 400 and cause in answer.text


def test_the_longest_idle_connection_makes_way_for_a_new_one(patient):
    with ExitStack() as stack:
        links = []
        for _ in range(MAX_CONNECTIONS + 1):
            links.append(link := stack.enter_context(connect(patient)))
            link.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert link.recv(4096).startswith(b"HTTP/1.1 200")
        wait_until(lambda: is_closed(links[0]), "the oldest to be closed")
        assert not is_closed(links[1])
