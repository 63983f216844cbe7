"""Measures the memory's CPU time, and the size of its evidence."""

import itertools
import time

from streamlink import Linker
from streamlink.memory.replication.group_memory import GroupMemory
from streamlink.memory.settings import MemorySettings

MEMORY_STAGES = ("stories", "second_pass", "clusters")
BATCH = 100


def batches(articles):
    articles = iter(articles)
    while batch := list(itertools.islice(articles, BATCH)):
        yield batch


def linking_cost(articles, kb):
    """CPU seconds per article, and the share of the memory's stages."""
    with Linker.open(kb) as linker:
        linker.link_many(articles[:BATCH], remember=False)
        before, start = dict(linker.stage_seconds), time.process_time()
        for batch in batches(articles):
            linker.link_many(batch)
        spent = time.process_time() - start
        stages = {name: now - before.get(name, 0) for name, now in linker.stage_seconds.items()}
    return spent / len(articles), sum(stages[name] for name in MEMORY_STAGES) / sum(stages.values())


def evidence_of(articles, kb):
    """The messages that a worker sends for these articles."""
    sender, messages = GroupMemory(MemorySettings(), None, "benchmark"), []

    def send(message):
        sender.absorb(len(messages), 0, message)
        messages.append(message)

    with Linker.open(kb, memory=sender) as linker:
        for batch in batches(articles):
            linker.link_many(batch)
            for message in sender.take_messages()[0]:
                send(message)
            while message := sender.settle([article.id for article in batch]):
                send(message)
    sender.close()
    return messages


def evidence_cost(articles, kb):
    """The bytes of one article's evidence, and the CPU seconds that every worker spends on it."""
    messages, follower = evidence_of(articles, kb), GroupMemory(MemorySettings(), None, "benchmark")
    start = time.process_time()
    for offset, message in enumerate(messages):
        follower.absorb(offset, 0, message)
    follower.save()
    spent = time.process_time() - start
    follower.close()
    return sum(map(len, messages)) / len(articles), spent / len(articles)
