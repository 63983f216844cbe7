"""Stories last, whatever happens to the memory, and a group agrees on them."""

import random

import pytest
from msgspec.structs import replace

from streamlink.memory.memory import Memory
from streamlink.memory.replication.group_memory import GroupMemory
from streamlink.memory.replication.messages import ArticleReport, pack, pack_stories
from streamlink.memory.settings import MemorySettings
from streamlink.values.revision import Place, Revision
from tests.support.engine.evidence import OPERA, STRIKE, article, busy_feed, link, link_one

SMALL = MemorySettings(size=40)


def stories(memory, feed):
    return [result.story_number for result in link(memory, feed)]


def test_restarts_and_failed_batches_change_no_story(tmp_path):
    feed, noise = busy_feed(2600), busy_feed(60, seed=1)  # long enough to go round the ring
    expected, found = stories(Memory(SMALL), feed), []
    assert len(feed) / 20 < len(set(expected)) < len(feed) / 2
    for start in range(0, len(feed), 130):
        memory = Memory(SMALL, tmp_path)
        with pytest.raises(ZeroDivisionError), memory.transaction():
            memory.recall([*feed[start + 50 : start + 70], *noise])
            raise ZeroDivisionError
        found += stories(memory, feed[start : start + 100])
        memory.save()
        found += stories(memory, feed[start + 100 : start + 130])
        memory.close()
    assert found == expected


def test_a_story_outlasts_its_first_articles_in_the_window():
    memory, found, words = Memory(SMALL), set(), STRIKE[0].split()
    for number in range(12):
        found.add(link_one(memory, article(f"s{number}", " ".join(words))).story_number)
        random.Random(number).shuffle(words)  # or the next would be a copy
        link(memory, [replace(e, article=f"{number}{e.article}") for e in busy_feed(20, number)])
    assert len(found) == 1


@pytest.mark.parametrize("size", [10, 400])
def test_stories_outlast_a_change_of_the_window_size(tmp_path, size):
    memory = Memory(SMALL, tmp_path)
    *_, first = stories(memory, [*busy_feed(100), article("first", STRIKE[0])])
    memory.close()
    memory = Memory(MemorySettings(size=size), tmp_path)
    assert stories(memory, [article("second", STRIKE[1])]) == [first]
    memory.close()


class Group:
    def __init__(self) -> None:
        self.evidence, self.revisions = [], []

    def worker(self, state=None):
        memory = GroupMemory(MemorySettings(), state, "out")
        if memory.progress.topic is None:
            memory.join()
        return memory

    def follow(self, memory):
        for offset in range(memory.checkpoint.offset, len(self.evidence)):
            memory.absorb(offset, 0, self.evidence[offset])

    def link(self, memory, feed):
        link(memory, feed)
        evidence, revisions = memory.take_messages()
        self.evidence += evidence
        self.revisions += revisions

    def settle(self, memory, feed):
        articles = [each.article for each in feed]
        self.follow(memory)
        while message := memory.settle(articles):
            self.evidence.append(message)
            self.revisions.append(message)
            self.follow(memory)
        return list(map(memory.story_of, articles))


def test_a_burst_gets_the_stories_of_one_process_though_workers_link_it_out_of_order(tmp_path):
    distinct = {each.terms: each for each in busy_feed(300) if each.terms and each.time}.values()
    feed = [
        replace(each, article=str(number), revision=Revision(None, Place(number, number)))
        for number, each in enumerate(distinct)
    ]
    group = Group()
    workers = [group.worker(tmp_path / str(number)) for number in range(3)]
    for number in (2, 0, 1):
        group.link(workers[number], feed[number::3])
    group.follow(workers[0])
    workers[0].close()
    workers[0] = group.worker(tmp_path / "0")
    expected = stories(Memory(), feed)
    for worker in workers:
        assert group.settle(worker, feed) == expected
        worker.close()


def test_of_two_workers_that_give_an_article_a_story_at_once_the_first_wins():
    group = Group()
    one, other = group.worker(), group.worker()
    late = replace(article("late", STRIKE[1]), revision=Revision(None, Place(2, 0)))
    early = replace(article("early", STRIKE[0]), revision=Revision(None, Place(1, 0)))
    group.link(one, [late])
    group.follow(one)
    group.link(other, [early])
    group.follow(other)
    messages = [one.settle(["late"]), other.settle(["early", "late"])]
    for order in (messages, messages[::-1]):
        readers = [group.worker(), group.worker()]
        for reader in readers:
            for offset, message in enumerate([*group.evidence, *order]):
                reader.absorb(offset, 0, message)
        is_one_story = readers[0].story_of("late") == readers[1].story_of("early")
        assert is_one_story == (order is not messages)


def test_a_worker_without_its_state_or_the_evidence_keeps_a_corrected_articles_story():
    group, feed = Group(), [article("a", STRIKE[0]), article("b", STRIKE[1])]
    worker = group.worker()
    group.link(worker, feed)
    first, second = group.settle(worker, feed)
    group.evidence, worker = [], group.worker()
    worker.restore_revisions(group.revisions)
    correction = [article("b", OPERA[0], revision="2")]
    group.link(worker, correction)
    assert group.settle(worker, correction) == [first] == [second]


@pytest.mark.parametrize("damage", [{"story_terms": b"odd"}, {"time": 1e300}])
def test_damaged_evidence_is_skipped_and_holds_up_no_story(damage):
    group, feed = Group(), [article("sound", STRIKE[0])]
    reports = [ArticleReport(replace(article("damaged", STRIKE[1]), **damage), [], [], ())]
    group.evidence += [*pack(reports, "other", 0), pack_stories({"sound": 2**63}, "other", 1)]
    worker = group.worker()
    group.link(worker, feed)
    assert group.settle(worker, feed) == stories(Memory(), feed)
    assert worker.skipped == 2
