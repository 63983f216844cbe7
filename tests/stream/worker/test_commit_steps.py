"""One test for each row of the table in docs/how-it-works/delivery.md."""

import signal
from contextlib import ExitStack

import pytest

from tests.support.stream.broker_admin import committed_offsets, create_topic, record_count
from tests.support.stream.faulty_worker import faulty
from tests.support.stream.kafka import produce, unique_topics
from tests.support.stream.numbered import audit, numbered_records
from tests.support.stream.workers import Group

INPUTS = 50
CRASHES = {
    "before delivery": ["crash-before-delivery"],
    "evidence only": ["crash-with-evidence-only"],
    "before commit": ["crash-before-commit"],
    "early commit": ["early-commit", "crash-before-delivery"],
}


class Aftermath:
    """What a crash left in Kafka, and the group that a sound worker then takes over."""

    def __init__(self, group):
        self.group = group
        self.crashed = self.counts()

    def counts(self):
        broker, topics = self.group.broker, self.group.topics
        return {
            "committed": sum(committed_offsets(broker, self.group.name).values()),
            "results": sum(record_count(broker, t) for t in (topics.output, topics.dead_letters)),
            "evidence": record_count(broker, topics.revisions) > 0,
        }

    def recovered(self):
        self.group.wait_finished()
        return self.counts()


@pytest.fixture(scope="module")
def after(broker, tmp_path_factory):
    """The crashes run side by side, since each takeover waits for a session to time out."""
    with ExitStack() as stack:
        groups = {}
        for name, faults in CRASHES.items():
            topics = unique_topics()
            create_topic(broker, topics.input)
            produce(broker, topics.input, numbered_records(INPUTS), linger_ms=50)
            groups[name] = Group(broker, topics, tmp_path_factory.mktemp("crash"))
            stack.enter_context(groups[name]).start(program=faulty(*faults))
        aftermaths = {}
        for name, group in groups.items():
            assert group.workers[0].process.wait(240) == -signal.SIGKILL, group.workers[0].log
            aftermaths[name] = Aftermath(group)
            group.start()
        yield aftermaths


def state(committed, results, evidence):
    return {"committed": committed, "results": results, "evidence": evidence}


def test_crash_before_delivery_leaves_nothing_and_the_batch_is_linked_once(after):
    assert after["before delivery"].crashed == state(0, 0, False)
    assert after["before delivery"].recovered() == state(INPUTS, INPUTS, True)


def test_crash_with_evidence_only_still_gives_every_output(after):
    assert after["evidence only"].crashed == state(0, 0, True)
    assert after["evidence only"].recovered() == state(INPUTS, INPUTS, True)


def test_crash_before_commit_repeats_the_batch_and_passes_the_audit(after):
    aftermath = after["before commit"]
    assert aftermath.crashed == state(0, INPUTS, True)
    aftermath.recovered()
    topics = aftermath.group.topics
    found = audit(aftermath.group.broker, topics.input, topics.output)
    assert found.passed
    assert (found.outputs, found.dead_letters, found.repeats) == (INPUTS - 1, 1, INPUTS)


def test_the_audit_fails_when_offsets_are_committed_early(after):
    group = after["early commit"].group
    group.workers[-1].wait_ready()
    group.wait_finished()
    found = audit(group.broker, group.topics.input, group.topics.output)
    assert not found.passed
    assert found.lost == list(range(INPUTS))
