"""Workers whose evidence topic is a list, so that every interleaving can be chosen."""

import random
import subprocess
import sys

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from streamlink.memory.memory import Memory
from streamlink.memory.replication import change_log, messages
from streamlink.memory.replication.group_memory import GroupMemory
from streamlink.memory.settings import MemorySettings
from streamlink.values.evidence import Evidence
from streamlink.values.formats import NewerFormat
from tests.support.engine.evidence import (
    OPERA,
    STRIKE,
    article,
    busy_feed,
    link,
    link_one,
    records,
    withdrawal,
)

SETTINGS = MemorySettings(size=500)


def worker(state=None) -> GroupMemory:
    memory = GroupMemory(SETTINGS, state, "out")
    if memory.progress.topic is None:
        memory.join()
    return memory


def follow(memory: GroupMemory, log: list[bytes]) -> None:
    for offset in range(memory.checkpoint.offset, len(log)):
        memory.absorb(offset, 0, log[offset])


def distinct_articles(seed: int) -> list[Evidence]:
    """All have a time, as in Kafka."""
    latest = {evidence.article: evidence for evidence in busy_feed(150, seed)}
    return [evidence for evidence in latest.values() if evidence.time]


def without_revisions(memory: Memory) -> dict:
    return {key: record | {"revision": 0} for key, record in records(memory).items()}


@settings(max_examples=8)
@given(st.integers(0, 1000))
def test_workers_agree_and_know_every_id_however_late_they_read(seed):
    chance, log, given_out = random.Random(seed), [], set()
    workers = [worker() for _ in range(3)]
    for evidence in distinct_articles(seed):
        memory = workers[evidence.partition]
        given_out.update(link_one(memory, evidence).clusters)
        log += chance.choice(workers).take_messages()[0]
        if chance.random() < 0.3:
            follow(chance.choice(workers), log)
    for memory in workers:
        log += memory.take_messages()[0]
    for memory in workers:
        follow(memory, log)

    first, second, third = map(records, workers)
    assert first == second == third
    assert any(record["merged_into"] for record in first.values())
    assert given_out - {None} == set(first)


@settings(max_examples=8)
@given(st.integers(0, 1000), st.integers(1, 30))
def test_one_worker_gives_what_one_process_gives(seed, delay):
    feed = distinct_articles(seed)
    alone, member, log, results = Memory(SETTINGS), worker(), [], []
    for number, evidence in enumerate(feed):
        results.append(link_one(member, evidence))
        log += member.take_messages()[0]
        if number % delay == 0:
            follow(member, log)
    follow(member, log)

    # A group settles its stories later.
    assert results == [each._replace(story_number=0) for each in link(alone, feed)]
    assert without_revisions(member) == without_revisions(alone)


def test_unconfirmed_evidence_is_used_but_never_saved(tmp_path):
    memory = worker(tmp_path)
    link_one(memory, article("a", STRIKE[0], "Chidi Okafor", revision="2"))
    assert link_one(memory, article("b", STRIKE[1], "Okafor")).antecedents == ["Chidi Okafor"]
    assert link_one(memory, article("a", STRIKE[0], revision="1")).outdated
    memory.close()

    memory = worker(tmp_path)
    assert (memory.window_articles, records(memory)) == (0, {})
    assert not link_one(memory, article("a", STRIKE[0], revision="1")).outdated
    memory.close()


def test_copies_linked_at_once_and_messages_sent_twice_count_once():
    workers, log = [worker() for _ in range(3)], []
    for number, memory in enumerate(workers):
        link_one(memory, article(f"copy{number}", STRIKE[0], "Chidi Okafor"))
        log += 2 * memory.take_messages()[0]
    for memory in workers:
        follow(memory, log)
        assert sorted(record["articles"] for record in memory.clusters()) == [0, 0, 1]
        assert memory.window_articles == 1


@pytest.mark.parametrize("most_ids", [1, 100])
def test_changes_are_complete_whether_or_not_the_log_has_overflowed(most_ids, monkeypatch):
    monkeypatch.setattr(change_log, "_MOST_IDS", most_ids)
    memory, log = worker(), []
    for person in ("Ada Quenell", "Bruno Tarhouni", "Ilse Varga"):
        link_one(memory, article(person, OPERA[0], person))
        log += memory.take_messages()[0]
    follow(memory, log)
    changed = {cluster.name for _, cluster in memory.changes_since(1)}
    assert changed == {"Bruno Tarhouni", "Ilse Varga"}


def test_an_article_of_any_size_fits_a_message():
    memory = worker()
    link_one(
        memory, article("a", "", "Q" * 2_000_000, *(f"Person Number{n}" for n in range(20_000)))
    )
    assert max(map(len, memory.take_messages()[0])) < 600_000


def test_a_foreign_record_is_skipped_and_a_newer_format_is_refused(monkeypatch):
    memory = worker()
    follow(memory, [b"not evidence", None])
    link_one(memory, article("a", STRIKE[0]))
    with monkeypatch.context() as future:
        future.setattr(messages, "FORMAT", messages.FORMAT + 1)
        (newer,) = memory.take_messages()[0]
    with pytest.raises(NewerFormat, match="Install a newer release"):
        memory.absorb(2, 0, newer)
    assert memory.checkpoint.offset == 2


def test_evidence_that_cannot_be_applied_is_skipped_and_counted_and_costs_no_other():
    sender, follower = worker(), worker()
    link(sender, [article(person, OPERA[0], person) for person in ("Ada Quenell", "Ilse Varga")])
    message = msgspec.msgpack.decode(sender.take_messages()[0][0])
    uneven = msgspec.to_builtins(message["items"][0], builtin_types=[bytes])
    uneven[1][0], uneven[3] = "another article", []  # a NIL name without its cluster's id
    uneven[1][6] = b"not whole terms"
    message["items"][1:1] = [uneven, [99], "no item"]
    for memory in (sender, follower):
        follow(memory, [msgspec.msgpack.encode(message)])
        assert sorted(r["name"] for r in memory.clusters()) == ["Ada Quenell", "Ilse Varga"]
        assert (memory.skipped, memory.window_articles) == (3, 2)
    assert sender.confirmed == sender.sent == 2


def test_a_failed_batch_sends_no_evidence():
    memory = worker()
    with pytest.raises(ZeroDivisionError), memory.transaction():
        [ticket] = memory.recall([article("a", STRIKE[0], "Chidi Okafor", revision="2")])
        memory.cluster(ticket, ticket.evidence.names)
        raise ZeroDivisionError
    assert (memory.take_messages(), memory.window_articles) == (([], []), 0)
    assert not link_one(memory, article("a", STRIKE[0], revision="1")).outdated


def test_the_record_of_a_merged_cluster_loses_a_withdrawn_name_too():
    one, other, log = worker(), worker(), []
    link_one(one, article("brief", STRIKE[1], "Okafor"))
    link_one(other, article("a", STRIKE[0], "Chidi Okafor"))
    log += one.take_messages()[0] + other.take_messages()[0]
    follow(other, log)
    assert [record["name"] for record in other.clusters()] == ["Chidi Okafor"] * 2
    link_one(other, withdrawal("a", "2"))
    follow(other, log + other.take_messages()[0])
    assert [record["name"] for record in other.clusters()] == ["Okafor"] * 2


def test_warming_up_loads_the_kernels_that_the_first_batches_would_wait_for():
    program = """
from streamlink.memory.replication.group_memory import GroupMemory
from streamlink.memory.settings import MemorySettings
from streamlink.memory.similarity import _topic_cosine
from streamlink.memory.stories.centroids import drop_rows
GroupMemory(MemorySettings(), None, "linked").warm_up()
assert drop_rows.signatures and _topic_cosine.signatures
"""
    subprocess.run([sys.executable, "-c", program], check=True)
