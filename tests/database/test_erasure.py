"""Withdrawn text leaves SQLite's files."""

import random
from types import SimpleNamespace

import orjson
import pytest

from streamlink.database import erasure
from streamlink.database.connection import Database, Unavailable
from streamlink.database.sink import Sink
from tests.database.news import article, withdrawal
from tests.database.test_files import run_sink
from tests.support.database import rows
from tests.support.stream.outputs import cluster, linked, mention


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(erasure, "time", clock)
    return clock


@pytest.fixture
def database(tmp_path):
    with Database(str(tmp_path / "news.db")) as opened:
        yield opened


def load_secrets(sink):
    """Returns their withdrawals. Random keys make rows move between pages, which leaves copies."""
    rng = random.Random(0)
    ids = [str(rng.random()) for _ in range(600)]

    def name(word):
        return mention(f"{rng.random()} {word}", f"NIL-{rng.random()}")

    records = [
        linked(each, *map(name, ["Open" if n % 4 else "Secret"] * 5)) for n, each in enumerate(ids)
    ]
    for start in range(0, len(records), 20):
        sink.load(records[start : start + 20])
    return list(map(withdrawal, ids[::4]))


def is_readable(database):
    """Call it last: closing a file drops the locks that this process's connections hold on it."""
    return any(b"secret" in each.read_bytes().lower() for each in database.file.parent.iterdir())


def test_the_command_leaves_no_withdrawn_name(database):
    lines = b"\n".join(map(orjson.dumps, load_secrets(Sink(database)))).decode()
    assert run_sink("--db", database.name, given=lines).returncode == 0
    assert rows(database, "SELECT count(*) FROM articles") == [(450,)]
    assert not is_readable(database)


def test_a_running_sink_erases_what_a_killed_one_left(database, clock):
    killed = Sink(database)
    killed.load(load_secrets(killed))
    sink = Sink(database)
    for clock.now in 0, 10:
        sink.erase_old_text()
    assert not is_readable(database)


def test_rewrites_are_spaced_by_their_cost_and_one_that_fails_is_tried_again(
    database, clock, monkeypatch, caplog
):
    started = []

    def rewrite_file():
        started.append(clock.now)
        if len(started) == 1:
            raise Unavailable("The disk is full.")
        clock.now += 4

    monkeypatch.setattr(database, "rewrite_file", rewrite_file)
    sink = Sink(database)
    while clock.now < 1500:
        if clock.now in (0, 320):
            sink.load([withdrawal(str(clock.now))])
        sink.erase_old_text()
        clock.now += 1
    assert started == [10, 310, 524]
    assert caplog.text.count("The disk is full.") == 1


def test_a_file_that_repeats_a_withdrawal_starts_no_rewrite_unless_it_brings_a_name_back(
    database, monkeypatch
):
    def is_rewritten(*records):
        rewrites = []
        monkeypatch.setattr(database, "rewrite_file", lambda: rewrites.append(True))
        (sink := Sink(database)).load(records)
        sink.erase_old_text(at_once=True)
        return bool(rewrites)

    first = article("a", "NIL-1", revision="1"), article("b", revision="1")
    assert not is_rewritten(*first)
    assert is_rewritten(withdrawal("a", "2"))
    assert not is_rewritten(*first, withdrawal("a", "2"))
    assert is_rewritten(cluster("NIL-1", examples=["a"]))
    assert is_rewritten(withdrawal("b", "2"), article("b", revision="3"))
