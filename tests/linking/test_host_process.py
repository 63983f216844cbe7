"""The library leaves its caller's process as it found it."""

import itertools
import multiprocessing
import subprocess
import sys
import threading

import pytest

from streamlink import Linker
from streamlink.linking.batches import ArticleFeed
from streamlink.values.article import Article
from tests.support.processes import wait_until
from tests.support.programs import user_environment

LINK_A_TABLE = """
import csv, gc, logging, os, signal, sys

def settings():
    handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
    collector = gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()
    logs = logging.root.level, list(logging.root.handlers)
    limits = csv.field_size_limit(), sys.getswitchinterval(), sys.getrecursionlimit()
    return handlers, collector, logs, limits, dict(os.environ)

before = settings()
import io
from streamlink import Linker, subscribe
from streamlink.text.tables import Columns, read_table

saved = io.StringIO("text\\nParis" + " and so on" * 20_000)
table = read_table(saved, Columns({"text"}, {"text"}, ""))
with Linker.open("starter") as linker:
    for [record] in linker.link_stream((row for _, row in table), jobs=2):
        print(record["mentions"][0]["entity"]["title"])
        assert settings() == before
assert settings() == before
"""


def test_no_setting_changes_and_no_cache_folder_is_needed(tmp_path):
    (tmp_path / "file").touch()  # not even root can make a folder in it
    (scratch := tmp_path / "scratch").mkdir()
    environment = user_environment(XDG_CACHE_HOME=tmp_path / "file", TMPDIR=scratch)
    command = [sys.executable, "-c", LINK_A_TABLE]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("Paris\n", "")
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_abandoned_stream_leaves_no_thread_or_process(jobs):
    def running():
        return {*threading.enumerate(), *multiprocessing.active_children()}

    with Linker.open("starter") as linker:
        before = running()
        for _ in linker.link_stream(itertools.repeat("Talks open in Paris."), jobs=jobs):
            assert len(running() - before) >= jobs
            break
        wait_until(lambda: running() <= before, "the stream's threads to end")
        still_held = linker.link_stream(itertools.repeat("Talks open in Paris."), jobs=jobs)
        next(still_held)
    wait_until(lambda: running() <= before, "closing the linker to end its stream")


def test_a_feed_reads_few_long_articles_ahead_and_ends_when_dropped():
    read, before = [], set(threading.enumerate())

    def articles():
        while True:
            read.append(1)
            yield Article(id="a", text="a" * 1_000_000)

    feed = ArticleFeed(articles())
    [reader] = set(threading.enumerate()) - before
    wait_until(lambda: len(read) >= 4, "reading ahead")
    del feed
    reader.join(60)
    assert (reader.is_alive(), len(read)) == (False, 4)
