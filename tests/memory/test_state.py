import itertools
import os
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from streamlink.memory.memory import Memory
from streamlink.memory.settings import DAY, HOUR, MemorySettings
from streamlink.memory.storage import database as store
from streamlink.memory.storage import state
from streamlink.memory.storage.database import Database, StateError
from streamlink.memory.storage.scratch import Scratch
from streamlink.values.formats import NewerFormat
from tests.support.engine.evidence import STRIKE, article, busy_feed, link, link_one, records

SMALL = MemorySettings(size=24, window=DAY, expiry=DAY)


def outcome(feed, cuts=(), folder=None, memory_settings=SMALL):
    """The results and the clusters. With a folder, each batch has a memory of its own."""
    bounds = [0, *sorted(cuts), len(feed)]
    memory, results = Memory(memory_settings, folder), []
    for start, end in itertools.pairwise(bounds):
        results += link(memory, feed[start:end])
        if folder is not None:
            memory.close()
            memory = Memory(memory_settings, folder)
    with closing(memory):
        return results, records(memory)


@settings(max_examples=25)
@given(st.integers(0, 1000), st.lists(st.integers(0, 120), max_size=20))
def test_batch_boundaries_change_nothing(seed, cuts):
    feed = busy_feed(120, seed)
    assert outcome(feed, cuts) == outcome(feed)


@settings(max_examples=10)
@given(st.integers(0, 1000), st.lists(st.integers(0, 120), min_size=1, max_size=3))
def test_a_run_split_by_a_state_folder_equals_the_whole_run(seed, cuts):
    feed = busy_feed(120, seed)
    with tempfile.TemporaryDirectory() as folder:
        assert outcome(feed, cuts, Path(folder)) == outcome(feed)


def test_expiry_depends_neither_on_batches_nor_on_when_rows_go_to_disk(tmp_path, monkeypatch):
    feed = busy_feed(4000, step=HOUR / 40)
    whole = outcome(feed, [1000, 2000, 3000])
    founded = {cluster for result in whole[0] for cluster in result.clusters}
    assert len(whole[1]) < 0.9 * len(founded)

    monkeypatch.setattr(state, "_MOST_UNSAVED_ROWS", 100)
    assert outcome(feed, range(0, 4000, 37)) == whole
    assert outcome(feed, [1111, 2600, 3333], tmp_path) == whole
    with closing(Database(tmp_path)) as saved:
        assert len(list(saved.scan(b"c"))) < 0.9 * len(founded)


def test_the_hash_seed_changes_nothing():
    script = (
        "from tests.support.engine.evidence import *; memory = Memory(); "
        "print(link(memory, busy_feed(300)), sorted(records(memory).items()))"
    )
    outputs = {
        subprocess.run(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": seed},
            cwd=Path(__file__).parents[2],
            capture_output=True,
            check=True,
        ).stdout
        for seed in ("1", "2")
    }
    assert len(outputs) == 1


def test_without_a_folder_nothing_is_left_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(state, "_MOST_UNSAVED_ROWS", 100)
    memory = Memory()
    link(memory, busy_feed(8))
    assert list(tmp_path.iterdir()) == []
    link(memory, busy_feed(200))
    assert list(tmp_path.iterdir()) != []
    memory.close()
    assert list(tmp_path.iterdir()) == []


def test_only_the_scratch_folder_of_a_killed_process_is_removed(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with closing(Scratch()) as in_use:
        abandoned = in_use.path.with_name(in_use.path.name + "-killed")
        abandoned.mkdir()
        for folder in (in_use.path, abandoned):
            os.utime(folder, (0, 0))
        Scratch().close()
        assert list(tmp_path.iterdir()) == [in_use.path]


@pytest.mark.parametrize("size", [2, 50])
def test_a_folder_can_be_reopened_with_another_window_size(tmp_path, size):
    with closing(Memory(MemorySettings(size=10), tmp_path)) as memory:
        others = [article(f"n{n}", f"word{n}") for n in range(25)]
        link(memory, [*others, article("a", STRIKE[0], "Chidi Okafor")])
    Memory(MemorySettings(size=size), tmp_path).close()
    with closing(Memory(MemorySettings(size=size), tmp_path)) as memory:
        assert memory.window_articles == min(size, 10)
        assert link_one(memory, article("b", STRIKE[1], "Okafor")).antecedents == ["Chidi Okafor"]


def test_a_folder_in_use_is_refused(tmp_path):
    with closing(Memory(state=tmp_path)), pytest.raises(StateError, match="is in use"):
        Memory(state=tmp_path)


def test_a_newer_format_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as future:
        future.setattr(store, "FORMAT", store.FORMAT + 1)
        Memory(state=tmp_path).close()
    with pytest.raises(NewerFormat, match="Install a newer release"):
        Memory(state=tmp_path)


def test_a_damaged_folder_gives_one_line(tmp_path):
    Memory(state=tmp_path).close()
    (tmp_path / "memory" / "CURRENT").write_text("nonsense")
    with pytest.raises(StateError, match="Cannot open the state folder"):
        Memory(state=tmp_path)


@settings(max_examples=15)
@given(st.integers(0, 1000), st.integers(0, 100), st.integers(1, 60))
def test_a_batch_that_fails_at_its_last_step_changes_nothing(seed, cut, size):
    feed, memory = busy_feed(120, seed), Memory(SMALL)
    results = link(memory, feed[:cut])
    with pytest.raises(ZeroDivisionError), memory.transaction():
        for ticket in memory.recall(busy_feed(300, seed + 1)[:size]):
            memory.cluster(ticket, ticket.evidence.names)
        raise ZeroDivisionError
    results += link(memory, feed[cut:])
    assert (results, records(memory)) == outcome(feed)
