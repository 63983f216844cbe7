"""A build that fails or is killed, and one that replaces a KB in use."""

import resource
import signal
import subprocess
import sys

import pytest

from kb_builder import read
from kb_builder.build import build_kb
from streamlink.kb.edits.log import Edit, save_edits
from streamlink.kb.entries import Entry
from streamlink.kb.storage.database import open_database
from streamlink.kb.storage.folder import DATABASE, KbFolder
from streamlink.kb.store import KnowledgeBase
from streamlink.values.errors import StreamlinkError
from tests.support.kb import PAGES, make_kb, titles_of, write_dump

KILLED_BUILD = """
import os, sys
from pathlib import Path
from kb_builder.build import build_kb

def die_at(step, done, total):
    if step == sys.argv[1] and done > int(sys.argv[2]):
        os.kill(os.getpid(), 9)

build_kb([Path("dump")], Path("kb"), progress=die_at, jobs=int(sys.argv[3]))
"""


@pytest.fixture
def dump(tmp_path):
    pages = list(PAGES.items())
    write_dump(tmp_path / "dump/p1.xml", dict(pages[:5]))
    write_dump(tmp_path / "dump/p6.xml", dict(pages[5:]), 6)
    return tmp_path / "dump"


@pytest.fixture
def old_kb(tmp_path):
    return make_kb(tmp_path / "kb", [{"title": "Old Town"}])


@pytest.fixture
def shards_read(monkeypatch):
    names, real = [], read.page_blocks
    monkeypatch.setattr(read, "page_blocks", lambda f, n: names.append(f.name) or real(f, n))
    return names


def records(kb):
    return list(open_database(KbFolder(kb).current() / DATABASE).items())


def assert_works(old_kb):
    with KnowledgeBase.open(old_kb) as kb:
        assert titles_of(kb, "old town") == ["Old Town"]


@pytest.mark.parametrize(
    ("step", "jobs", "reread"),
    [("Reading pages", 2, ["p6.xml"]), ("Collecting names", 1, []), ("Writing records", 1, [])],
)
def test_a_killed_build_resumes_to_the_same_kb(
    tmp_path, dump, old_kb, shards_read, step, jobs, reread
):
    past = (dump / "p1.xml").stat().st_size if step == "Reading pages" else 1
    command = [sys.executable, "-c", KILLED_BUILD, step, str(past), str(jobs)]
    # The pipe closes only when the pool's processes have followed their parent.
    killed = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=200)
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    assert_works(old_kb)
    build_kb([dump], old_kb)
    assert shards_read == reread
    build_kb([dump], tmp_path / "unbroken")
    assert records(old_kb) == records(tmp_path / "unbroken")
    assert len(list((old_kb / "generations").iterdir())) == 1
    assert not KbFolder(old_kb).work.exists()


@pytest.mark.parametrize("step", ["Reading pages", "Resolving links", "Writing records"])
def test_a_full_disk_leaves_the_old_kb_working(dump, old_kb, step):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)

    def fill_disk(current, *_):
        if current == step:
            resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))

    with pytest.raises(StreamlinkError, match="full disk"):
        try:
            build_kb([dump], old_kb, progress=fill_disk)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert_works(old_kb)
    assert build_kb([dump], old_kb).entities == 8


@pytest.mark.parametrize("damage", [(b"</mediawiki>", b""), (b"<id>7</id>", b"<i")])
def test_a_corrupt_shard_leaves_the_old_kb_and_only_it_is_read_again(
    dump, old_kb, shards_read, damage
):
    good = (dump / "p6.xml").read_bytes()
    (dump / "p6.xml").write_bytes(good.replace(*damage).replace(b"Quicksilver", b"Noise"))
    with pytest.raises(StreamlinkError, match=r"p6\.xml is (truncated|corrupt)"):
        build_kb([dump], old_kb)
    assert_works(old_kb)
    (dump / "p6.xml").write_bytes(good)
    build_kb([dump], old_kb)
    assert shards_read == ["p1.xml", "p6.xml", "p6.xml"]
    assert titles_of(KnowledgeBase.open(old_kb), "quicksilver") == ["Quicksilver"]


@pytest.mark.parametrize(
    ("pages", "cut", "cause"),
    [(PAGES, -300, "truncated"), ({}, None, "no articles"), ({"A": "#REDIRECT B"}, None, "no art")],
)
def test_a_useless_dump_leaves_nothing_behind(tmp_path, pages, cut, cause):
    file = write_dump(tmp_path / "dump.xml", pages)
    file.write_bytes(file.read_bytes()[:cut])
    with pytest.raises(StreamlinkError, match=cause):
        build_kb([file], tmp_path / "kb")
    assert not (tmp_path / "kb").exists()


def test_a_folder_that_is_no_kb_is_left_alone(dump):
    with pytest.raises(StreamlinkError, match="is not a KB"):
        build_kb([dump], dump)
    assert sorted(file.name for file in dump.iterdir()) == ["p1.xml", "p6.xml"]


def test_a_second_build_in_one_folder_is_refused(dump, old_kb):
    def build_again(*_):
        with pytest.raises(StreamlinkError, match="Another build is running"):
            build_kb([dump], old_kb)

    assert build_kb([dump], old_kb, finish=build_again).entities == 8


def test_a_rebuild_keeps_edits_and_spares_a_generation_in_use(dump, old_kb):
    entry = Entry(id="crm:7", title="Zentrovia")
    save_edits(KbFolder(old_kb).edits, [Edit(version=1, action="put", id="crm:7", entry=entry)])
    with KnowledgeBase.open(old_kb) as before:
        build_kb([dump], old_kb)
        assert before.is_stale() and before.folder.exists()
        assert titles_of(before, "old town") == ["Old Town"]
        with KnowledgeBase.open(old_kb) as after:
            assert titles_of(after, "zentrovia") == ["Zentrovia"]
            assert titles_of(after, "old town") == []
    make_kb(old_kb, [{"title": "New Town"}])
    assert not before.folder.exists()
