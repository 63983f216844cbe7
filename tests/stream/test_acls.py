"""What the commands need of a broker's ACLs, and what they say when a grant is missing."""

import asyncio
import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from streamlink.memory.settings import MemorySettings
from streamlink.stream.connection import BrokerError, Connection
from streamlink.stream.dead_letters.letters import dead_letter, truncated
from streamlink.stream.kafka.topics import Topics
from streamlink.stream.security import Security
from streamlink.stream.sharing.shared_memory import SharedMemory
from tests.support.engine.evidence import STRIKE, article, link_one
from tests.support.stream.broker import kafka_tool
from tests.support.stream.broker_admin import record_count
from tests.support.stream.cluster import PASSWORD, USER, Cluster
from tests.support.stream.kafka import need_kafka, produce, read_topic
from tests.support.stream.outputs import create_topics
from tests.support.stream.workers import Group

# Kafka's tool takes seconds to start, so each grant is made once, to all topics with its prefix.
GRANTS = {"read.": ["Read"], "write.": ["Write"], "both.": ["Read", "Write"]}
LOGIN = {"sasl_mechanism": "PLAIN", "sasl_user": USER, "sasl_password": PASSWORD}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    need_kafka()
    with Cluster(tmp_path_factory.mktemp("acls"), size=1) as cluster:
        for prefix, operations in GRANTS.items():
            grant(cluster, operations, f"--topic={prefix}", "--resource-pattern-type=prefixed")
        yield cluster


def grant(cluster, operations, *resources):
    allowed = [f"--allow-principal=User:{USER}", *(f"--operation={each}" for each in operations)]
    kafka_tool("acls", cluster.address, "--add", *allowed, *resources)


def topics_with(cluster, *, input="both.", output="both."):
    """The arguments are prefixes. No grant covers `none.`."""
    name = uuid.uuid4().hex[:10]
    topics = Topics(input=f"{input}in-{name}", output=f"{output}out-{name}")
    create_topics(cluster.address, topics)
    return topics


def refusal(cluster, topics, folder, *command):
    done = run(cluster, topics, folder, *command)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


def run(cluster, topics, folder, *command):
    group = Group(cluster.sasl_address, topics, folder)
    group.environment |= {f"STREAMLINK_{name.upper()}": value for name, value in LOGIN.items()}
    line = json.dumps({"id": "a", "text": "Paris."})
    return group.run(*command, "--sasl-without-tls", input=line)


def test_a_shared_memory_names_each_grant_that_it_lacks(cluster):
    topics = topics_with(cluster, output="none.")
    clusters = topics.nil_clusters
    grant(cluster, ["Write"], f"--topic={topics.evidence}", f"--topic={topics.revisions}")
    grant(cluster, ["Read"], f"--topic={clusters}", f"--topic={topics.revisions}")
    connection = Connection(cluster.sasl_address, Security(**LOGIN, sasl_without_tls=True))
    produce(cluster.address, topics.evidence, [{"value": b"a start waits until this is read"}])

    async def share():
        thread = ThreadPoolExecutor(1)
        shared = SharedMemory(connection, topics, MemorySettings(), None, thread)
        try:
            await shared.start()
            story = article("a", STRIKE[0], "Chidi Okafor")
            await asyncio.wrap_future(thread.submit(link_one, shared.memory, story))
            await shared.publish()
            for _ in range(600):
                shared.check()
                await asyncio.sleep(0.05)
        finally:
            await shared.stop()

    for kind, name, operation in [
        ("topic", topics.evidence, "Read"),
        ("group", clusters, "Read"),
        ("transactional id", clusters, "Write"),
        ("topic", clusters, "Write"),
    ]:
        with pytest.raises(BrokerError, match=f"the {kind} {name}. Grant {operation} on it "):
            asyncio.run(share())
        grant(cluster, [operation], f"--{kind.replace(' ', '-')}={name}")


@pytest.mark.parametrize(
    ("command", "prefixes", "operation"),
    [
        (["publish"], {"input": "read."}, "Write"),
        (["publish"], {"input": "none."}, "Write"),
        (["worker", "--log-level", "error"], {"input": "none."}, "Read"),
        (["tail", "--from", "earliest"], {"output": "write."}, "Read"),
    ],
)
def test_a_refusal_names_only_the_operation_that_is_needed(
    cluster, tmp_path, command, prefixes, operation
):
    topics = topics_with(cluster, **prefixes)
    produce(cluster.address, topics.output, [{"value": b"{}"}])
    line = refusal(cluster, topics, tmp_path, *command)
    assert f"the topic {getattr(topics, *prefixes)}" in line
    assert f". Grant {operation} on it " in line


def write_letters(cluster, topics):
    """One with a copy of its record, and one whose record must be read from the input."""
    produce(cluster.address, topics.input, [{"value": b"big", "partition": 0}])
    [record] = read_topic(cluster.address, topics.input)
    letter = dead_letter(record, "failed", "why")
    values = [json.dumps(each).encode() for each in (letter, truncated(letter))]
    produce(cluster.address, topics.dead_letters, [{"value": value} for value in values])


def test_dead_letters_work_with_the_documented_grants_and_each_missing_one_is_named(
    cluster, tmp_path
):
    topics = topics_with(cluster, output="none.")
    write_letters(cluster, topics)
    for command, operation, topic in [
        ("list", "Read", topics.dead_letters),
        ("list", "Read", topics.resent),
        ("resend", "Write", topics.resent),
    ]:
        line = refusal(cluster, topics, tmp_path, "dead-letters", command)
        assert f"the topic {topic}. Grant {operation} on it " in line
        assert record_count(cluster.address, topics.input) == 1
        grant(cluster, [operation], f"--topic={topic}")

    listed = partial(run, cluster, topics, tmp_path, "dead-letters", "list")
    assert listed().stdout.count("\n") == 2
    resent = run(cluster, topics, tmp_path, "dead-letters", "resend")
    assert (resent.returncode, resent.stderr) == (0, "Records sent again: 2.\n")
    assert [record.value for record in read_topic(cluster.address, topics.input)] == [b"big"] * 3
    assert ((after := listed()).returncode, after.stdout) == (0, "")


@pytest.mark.parametrize(
    ("prefix", "operation"), [("none.", "Write"), ("read.", "Write"), ("write.", "Read")]
)
def test_resend_names_the_grant_that_it_lacks_on_the_input(cluster, tmp_path, prefix, operation):
    topics = topics_with(cluster, input=prefix)
    write_letters(cluster, topics)
    line = refusal(cluster, topics, tmp_path, "dead-letters", "resend")
    assert f"the topic {topics.input}. Grant {operation} on it " in line
