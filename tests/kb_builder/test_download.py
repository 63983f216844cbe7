import bz2
import gzip
import shutil
import time

import pytest
from click.testing import CliRunner

from kb_builder.build import build_kb
from kb_builder.download import mirror
from kb_builder.download.mirror import DownloadError
from kb_builder.download.wiki import Wiki
from kb_builder.dump.compression import BadDump
from kb_builder.resources import no_progress
from streamlink import Linker
from streamlink.cli.commands.kb import command
from streamlink.kb.store import KnowledgeBase
from tests.support.dump_server import DumpServer
from tests.support.kb import dump_xml, page_props_sql

SHARDS = [bz2.compress(dump_xml({f"Town {n}": "A town."}, n)) for n in range(1, 6)]
PROPS = gzip.compress(page_props_sql([(1, "wikibase_item", "Q90")]))
FIRST = "enwiki-20260901-pages-articles-multistream1.xml-p1p1.bz2"


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(mirror, "PAUSES", (0.0, 0.0, 0.0))
    with DumpServer() as running:
        running.add_classic("20260801", SHARDS[:1], PROPS)
        running.add_classic("20260901", SHARDS, PROPS)
        yield running
        running.shutdown()


@pytest.fixture
def fetch(server, tmp_path):
    def fetch_files(name="enwiki"):
        files = Wiki(name, server.url).fetch(tmp_path, no_progress)
        return {file.name: file.read_bytes() for file in files}

    return fetch_files


def ranges_asked(server):
    return [asked for name, asked in server.requests if name == FIRST]


def build(server, name, out):
    arguments = ["build", name, "--mirror", server.url, "--out", str(out), "--no-fit"]
    return CliRunner().invoke(command, arguments, catch_exceptions=False)


def add_wiki(server, wiki, code, host):
    header = dump_xml().replace(b"enwiki", wiki.encode()).replace(b"//en.", f"//{host}.".encode())
    xml = header.replace(b'xml:lang="en"', f'xml:lang="{code}"'.encode())
    server.add_classic("20260901", [bz2.compress(xml)], PROPS, wiki=wiki)


def interrupt(server, fetch):
    server.faults[FIRST] = ["cut", *["503"] * 4]
    with pytest.raises(DownloadError, match=r"HTTP 503.*again to resume"):
        fetch()
    server.requests.clear()


def test_an_export_is_used_once_the_classic_dumps_have_stopped(server, tmp_path):
    server.add_export("2027-01-01", SHARDS[:3])
    assert "Built enwiki-20270101" in build(server, "enwiki", tmp_path / "kb").stderr
    with KnowledgeBase.open(tmp_path / "kb") as kb:
        assert (kb.info.entities, kb.entity(kb.number_of("Q90")).title) == (3, "Town 1")
    assert not list(tmp_path.rglob("*.bz2"))


def test_the_smaller_classic_dump_is_preferred_to_a_newer_export(server, fetch):
    server.add_export("2026-10-01", SHARDS)
    assert FIRST in fetch()


@pytest.mark.parametrize("code", ["en", "en-simple", "simple"])
def test_simplewiki_links_english_news_to_its_own_pages(server, tmp_path, caplog, code):
    add_wiki(server, "simplewiki", code, "simple")
    messages = build(server, "simplewiki", tmp_path / "kb").stderr
    assert "Built simplewiki-20260901" in messages
    with Linker.open(tmp_path / "kb") as linker:
        record = linker.link({"text": "Barack Obama flew to France.", "language": "en-GB"})
    assert [(each["entity"]["id"], each["entity"]["url"]) for each in record["mentions"]] == [
        ("simplewiki:Barack_Obama", "https://simple.wikipedia.org/wiki/Barack_Obama"),
        ("simplewiki:France", "https://simple.wikipedia.org/wiki/France"),
    ]
    assert [each["kind"] for each in record["entities"]] == ["politician", "country"]
    assert "made for English" not in messages + caplog.text


def test_a_kb_in_another_language_says_that_the_models_are_english(server, tmp_path, caplog):
    add_wiki(server, "itwiki", "it", "it")
    assert "made for English" in build(server, "itwiki", tmp_path / "kb").stderr
    with Linker.open(tmp_path / "kb") as linker:
        assert linker.kb.entity(linker.kb.number_of_title("France")).kind is None
    assert "The KB's language is it" in caplog.text


def test_unfinished_runs_are_passed_over(server, fetch):
    server.add_classic("20260920", SHARDS, PROPS, status="in-progress")
    server.add_export("2027-01-01", SHARDS, is_finished=False)
    files = fetch()
    assert FIRST in files and list(files.values()) == [*SHARDS, PROPS]
    assert server.most_active <= 2


@pytest.mark.parametrize(
    ("faults", "ranges"),
    [
        (["503", "500"], [None] * 3),
        (["cut", "cut"], [None, "bytes=100-", "bytes=200-"]),
        (["cut", "no ranges"], [None, "bytes=100-"]),
        (["garbled"], [None, None]),
    ],
)
def test_passing_faults_are_overcome(server, fetch, faults, ranges):
    server.faults[FIRST] = faults
    assert fetch()[FIRST] == SHARDS[0]
    assert ranges_asked(server) == ranges


def test_retry_after_is_obeyed(server, fetch):
    server.faults[FIRST] = ["429"]
    start = time.monotonic()
    assert fetch()[FIRST] == SHARDS[0]
    assert time.monotonic() - start >= 1


def test_a_second_run_resumes_its_own_dump_and_a_third_fetches_nothing(server, fetch):
    interrupt(server, fetch)
    server.add_classic("20260920", SHARDS, PROPS)
    assert fetch()[FIRST] == fetch()[FIRST] == SHARDS[0]
    assert ranges_asked(server) == ["bytes=100-"]


def test_a_dump_that_the_mirror_has_dropped_is_given_up(server, fetch, tmp_path):
    interrupt(server, fetch)
    server.files = {path: data for path, data in server.files.items() if "20260901" not in path}
    server.add_classic("20260920", SHARDS, PROPS)
    assert all("20260920" in name for name in fetch())
    assert not list(tmp_path.rglob("*20260901*"))


def test_another_wiki_does_not_resume_the_download(server, fetch):
    interrupt(server, fetch)
    add_wiki(server, "simplewiki", "en", "simple")
    assert all(name.startswith("simplewiki") for name in fetch("simplewiki"))


@pytest.mark.parametrize("bad", [b"no export", dump_xml()[:-20]], ids=["header", "end"])
def test_a_corrupt_dump_gives_way_to_a_newer_one(server, tmp_path, bad):
    server.add_classic("20260920", [bz2.compress(bad)], PROPS)
    with pytest.raises(BadDump):
        build_kb(Wiki("enwiki", server.url), tmp_path / "kb")
    server.add_classic("20261001", SHARDS, PROPS)
    assert build_kb(Wiki("enwiki", server.url), tmp_path / "kb").name == "enwiki-20261001"


def test_a_refresh_takes_a_newer_dump_than_the_one_that_was_kept(server, tmp_path):
    wiki = Wiki("enwiki", server.url, keep_in=tmp_path / "dumps")
    assert build_kb(wiki, tmp_path / "kb").name == "enwiki-20260901"
    server.add_classic("20260920", SHARDS, PROPS)
    assert build_kb(wiki, tmp_path / "kb").name == "enwiki-20260920"


def test_a_wrong_checksum_is_never_kept(server, fetch, tmp_path):
    server.faults[FIRST] = ["garbled"] * 2
    with pytest.raises(DownloadError, match="failed its checksum"):
        fetch()
    assert not list(tmp_path.rglob(f"{FIRST}*"))


def test_space_is_checked_before_any_download(server, fetch, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(DownloadError, match="The build needs about"):
        fetch()
    assert ranges_asked(server) == []


def test_an_unknown_wiki_is_named(fetch):
    with pytest.raises(DownloadError, match="no complete dump of nowiki"):
        fetch("nowiki")


def test_a_listed_name_cannot_leave_the_folder(server, fetch):
    status = "enwiki/20260901/dumpstatus.json"
    server.files[status] = server.files[status].replace(FIRST.encode(), b"../a.xml")
    with pytest.raises(DownloadError, match="lists a file named"):
        fetch()
