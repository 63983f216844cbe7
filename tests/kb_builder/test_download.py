import bz2
import gzip
import shutil
import time

import pytest
from click.testing import CliRunner

from kb_builder.download import mirror
from kb_builder.download.mirror import DownloadError
from kb_builder.download.wiki import Wiki
from kb_builder.resources import no_progress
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


def test_one_command_builds_from_the_newest_dump(server, tmp_path):
    server.add_export("2026-10-01", SHARDS[:3])
    arguments = ["build", "enwiki", "--mirror", server.url, "--out", tmp_path / "kb", "--no-fit"]
    result = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
    assert "Built enwiki-20261001" in result.stderr
    with KnowledgeBase.open(tmp_path / "kb") as kb:
        assert (kb.info.entities, kb.entity(kb.number_of("Q90")).title) == (3, "Town 1")
    assert not list(tmp_path.rglob("*.bz2"))


def test_unfinished_runs_are_passed_over(server, fetch):
    server.add_classic("20260920", SHARDS, PROPS, status="in-progress")
    server.add_export("2026-10-01", SHARDS, is_finished=False)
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


def test_a_second_run_resumes_and_a_third_fetches_nothing(server, fetch):
    server.faults[FIRST] = ["cut", *["503"] * 4]
    with pytest.raises(DownloadError, match=r"HTTP 503.*again to resume"):
        fetch()
    server.requests.clear()
    assert fetch()[FIRST] == fetch()[FIRST] == SHARDS[0]
    assert ranges_asked(server) == ["bytes=100-"]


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
