import gzip
import json
import signal
import ssl
import subprocess
import sys
import time
from email.utils import formatdate

import pytest
import trustme

from streamlink.articles.errors import Rejected
from streamlink.articles.options import DEFAULT_OPTIONS
from streamlink.articles.urls.address import Address
from streamlink.articles.urls.polling import Schedule, fetch_in_order, pause_after, poll
from streamlink.articles.urls.sources import read_sources
from tests.support.feed_server import FeedServer, rss
from tests.support.memory_cap import cap_memory
from tests.support.processes import free_port
from tests.support.programs import Background

LINK = [sys.executable, "-m", "streamlink", "link", "--kb", "starter"]


def read(*urls, deadline=60):
    return list(read_sources(list(map(Address, urls)), DEFAULT_OPTIONS, Schedule(None, deadline)))


def ids(*urls, **settings):
    return [e.reason if isinstance(e, Rejected) else e.id for e in read(*urls, **settings)]


def dripping(start):
    def answer(out, closing):
        out.write(start)
        while not closing.wait(0.05):
            out.write(b"x")

    return answer


def test_link_reads_urls_and_files_in_order_and_reports_the_dead_without_secrets(server, tmp_path):
    (file := tmp_path / "b.json").write_text('{"id": "b", "text": "Rain in Paris."}')
    first = server.serve("/k3Yz9Qw1/a.rss", rss("a")).replace("//", "//ann:hunter2@")
    gone, refused = f"{server.url}/gone.rss?key=", f"http://127.0.0.1:{free_port()}/k3Yz9Qw1"
    page = server.serve("/page", b"<p>Barack Obama spoke in Lima.</p>", content_type="text/html")
    sources = [f"{first}?key=hunter2", f"{gone}hunter2", file, refused, f"{gone}hunter3", page]
    done = subprocess.run([*LINK, *sources], capture_output=True, text=True)
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert [record["id"] for record in records[:2]] == ["a", "b"]
    assert (records[2]["text"], done.returncode) == ("Barack Obama spoke in Lima.", 1)
    reports = [line for line in done.stderr.splitlines() if not line.startswith("Compiling")]
    assert reports[0] == f"{server.url}/gone.rss?… (URL 2): the server answers 404 Not Found"
    assert len(reports) == 3 and "/…: cannot connect" in reports[1]
    assert not [word for word in ("hunter", "k3Yz", "ann:") if word in done.stdout + done.stderr]
    [headers] = [
        each.headers for each in server.requests if each.path.endswith("a.rss?key=hunter2")
    ]
    assert headers["authorization"] == "Basic YW5uOmh1bnRlcjI="
    assert headers["user-agent"].startswith("streamlink-news/")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["ftp://ann:hunter2@127.0.0.1/a"], "ftp: URLs are not read"),
        (["file:///no/such/feed.rss"], "file: URLs are not read"),
        (["http://ann:hunter2/x@127.0.0.1/a"], "no valid host or port"),
        (["--every", "5m"], "--every polls URLs"),
    ],
)
def test_wrong_usage(arguments, said):
    done = subprocess.run([*LINK, *arguments], capture_output=True, text=True, input="")
    assert (done.returncode, said in done.stderr, "hunter2" in done.stderr) == (2, True, False)


def test_link_every_writes_only_what_is_new_and_ends_cleanly(server):
    url = server.serve("/feed", rss("a", "b"))
    with Background([*LINK, url, f"{server.url}/dead", "--every", "0.1s"]) as link:
        link.wait_for(lambda: 304 in server.statuses("/feed"), "a conditional request")
        server.serve("/feed", rss("a", "c", b="Angela Merkel spoke."))
        link.wait_for(lambda: link.stdout.count("\n") >= 4, "the news")
        link.process.send_signal(signal.SIGTERM)
        assert link.process.wait(60) == 0
        assert [json.loads(line)["id"] for line in link.stdout.splitlines()] == list("abcb")
        assert "404 Not Found. Trying again in" in link.stderr and "Traceback" not in link.stderr


def test_the_content_type_gives_the_format_and_the_charset(server):
    table = "Text\nThe café opened in Paris.\n".encode("cp1252")
    [article] = read(server.serve("/a", table, content_type="text/csv; charset=ISO-8859-1"))
    assert article.text == "The café opened in Paris."
    assert ids(server.serve("/b", rss("a"), content_type="text/html")) == ["a"]
    assert "PDF" in ids(server.serve("/c", b"%PDF-1.7", content_type="application/pdf"))[0]
    assert "unknown" in ids(server.serve("/d", rss("a"), content_type="text/xml; charset=x"))[0]


def test_compression_by_the_server_and_in_the_file_are_both_undone(server):
    once = gzip.compress(rss("a"))
    urls = [
        server.serve("/file.gz", once),
        server.serve("/coded", once, content_encoding="gzip"),
        server.serve("/both.gz", gzip.compress(once), content_encoding="gzip"),
    ]
    assert ids(*urls) == ["a"] * 3


def test_nothing_that_a_feed_points_to_is_fetched(server):
    other = server.serve("/other", rss("b"))
    pointers = f"<link>{other}</link><enclosure url='{other}' type='text/html'/></item>"
    assert ids(server.serve("/feed", rss("a").replace(b"</item>", pointers.encode()))) == ["a"]
    assert [request.path for request in server.requests] == ["/feed"]


def test_redirects_are_followed_only_on_the_same_host(server, tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    plain = server.serve("/new", rss("a"))
    with FeedServer(tls) as secure, FeedServer() as other:
        assert "CERTIFICATE_VERIFY_FAILED" in ids(secure.serve("/feed", rss("s")))[0]
        authority.cert_pem.write_to_path(tmp_path / "ca.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        assert ids(server.serve("/old", status=301, location="/new")) == ["a"]
        assert ids(server.serve("/up", status=308, location=f"{secure.url}/feed")) == ["s"]
        assert "not followed" in ids(secure.serve("/down", status=302, location=plain))[0]
        for target in (plain.replace("127.0.0.1", "localhost"), other.serve("/feed", rss("o"))):
            [reason] = ids(server.serve("/away", status=302, location=f"{target}?key=hunter2"))
            assert f"redirects to {target}?…, which is not followed" in reason
        assert (other.requests, len(server.statuses("/new"))) == ([], 1)
    (file := tmp_path / "feed.rss").write_bytes(rss("f"))
    assert "not followed" in ids(server.serve("/file", status=302, location=file.as_uri()))[0]
    assert "more than 5 times" in ids(server.serve("/loop", status=302, location="/loop"))[0]


def test_a_drip_or_a_cut_fails_and_the_rest_goes_on(server):
    urls = [
        server.serve("/headers", dripping(b"HTTP/1.0 200 OK\r\nX: ")),
        server.serve("/body", dripping(b"HTTP/1.0 200 OK\r\n\r\n")),
        server.serve("/silent", lambda _, closing: closing.wait()),
    ]
    assert ids(*urls, deadline=0.5) == ["no whole answer within 0.5 s; raise --fetch-timeout"] * 3
    cut = server.serve("/cut", rss("a"), content_length=9999)
    reason, sound = ids(cut, server.serve("/sound", rss("b")))
    assert "cut short" in reason and sound == "b"


def test_a_silent_feed_does_not_hold_up_another(server):
    urls = [
        server.serve("/silent", lambda _, closing: closing.wait()),
        server.serve("/a", rss("a")),
    ]
    answers = poll(list(map(Address, urls)), Schedule(None, 3600), lambda _: {})
    assert next(answers).address.name == urls[1]
    answers.close()


def test_the_size_limit_holds_before_and_after_expansion_under_a_memory_cap(server):
    def endless(out, closing):
        out.write(b"HTTP/1.0 200 OK\r\n\r\n")
        while not closing.is_set():
            out.write(b" " * 2**20)

    bomb = gzip.compress(b"<rss>") + gzip.compress(b" " * 2**24) * 64
    urls = [server.serve("/endless", endless), server.serve("/bomb", bomb, content_encoding="gzip")]
    command = [*LINK, server.serve("/a", rss("a")), "-"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*command, *urls], **pipes) as link:
        assert json.loads(link.stdout.readline())["id"] == "a"
        cap_memory(link.pid, 200)
        reports = link.communicate()[1].decode().splitlines()
    assert ["the limit of 16,000,000 bytes" in line for line in reports] == [True, True]


@pytest.mark.parametrize(
    ("failures", "every", "retry_after", "pause"),
    [(1, 300, 0, 300), (3, 300, 0, 1200), (9999, 300, 0, 3600), (5, 7200, 0, 7200),
     (1, 300, 5000, 5000), (1, 300, float("inf"), 86400)],
)  # fmt: skip
def test_the_pause_after_failures(failures, every, retry_after, pause):
    assert pause_after(failures, every, retry_after) == pause


def test_retry_after_is_obeyed_in_seconds_and_as_a_date(server):
    dated = server.serve("/a", status=503, retry_after=formatdate(time.time() + 9000, usegmt=True))
    [failure] = fetch_in_order([Address(dated)], 60)
    assert 8000 < failure.retry_after <= 9000
    urls = [server.serve("/busy", status=429, retry_after=900), server.serve("/feed", rss("a"))]
    reasons = []
    for _, answer in poll(list(map(Address, urls)), Schedule(0.01, 60), lambda _: {}):
        reasons += [answer.reason] if hasattr(answer, "reason") else []
        if reasons and len(server.statuses("/feed")) > 10:
            break
    assert reasons == ["the server answers 429 Too Many Requests. Trying again in 900 s"]
    assert server.statuses("/busy") == [429]
