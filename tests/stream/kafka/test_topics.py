import asyncio
import shlex
from operator import attrgetter

import pytest

from streamlink.stream.connection import BrokerError, Connection
from streamlink.stream.kafka.topics import Topics, create_missing, topic_settings
from streamlink.values.errors import StreamlinkError
from tests.support.stream.broker import kafka_tool
from tests.support.stream.broker_admin import ask_admin, create_topic, end_offsets, list_topics


def setting(broker, topic, name):
    return ask_admin(broker, lambda admin: topic_settings(admin, topic))[name]


def test_workers_that_start_at_once_create_the_missing_topics_and_alter_no_other(broker, topics):
    create_topic(broker, topics.input, 2)

    async def create_twice():
        connection = Connection(broker)
        await asyncio.gather(*[create_missing(connection, topics, topics.all()) for _ in range(2)])

    asyncio.run(create_twice())
    assert [len(end_offsets(broker, name)) for name in topics.all()] == [2, 6, *[1] * 7]
    policies = [setting(broker, name, "cleanup.policy") for name in topics.all()]
    assert policies == ["delete", "delete", "compact", "compact", *["delete"] * 3, *["compact"] * 2]


def prepare(broker, topics):
    asyncio.run(create_missing(Connection(broker), topics, topics.all()))


COMPACT = {"cleanup_policy": "compact"}


@pytest.mark.parametrize(
    ("topic", "layout", "bad_value", "mend"),
    [
        ("evidence", {"partitions": 6}, "6 partitions", "--delete"),
        ("revisions", {"partitions": 2}, "2 partitions", "--delete"),
        ("resent", {"partitions": 2, **COMPACT}, "2 partitions", "--delete"),
        ("group", {"partitions": 2, **COMPACT}, "2 partitions", "--delete"),
        ("evidence", COMPACT, "cleanup.policy=compact", "cleanup.policy=delete"),
        ("dead_letters", {"cleanup_policy": "compact,delete"}, "=compact,delete", "policy=delete"),
        ("revisions", {"retention_ms": -1, **COMPACT}, "=compact", "cleanup.policy=delete"),
        ("nil_clusters", {}, "cleanup.policy=delete", "cleanup.policy=compact"),
        ("kb_edits", {"cleanup_policy": "compact,delete"}, "=compact,delete", "policy=compact"),
        ("kb_edits", {"retention_ms": -1, "retention_bytes": 10**9}, "=delete", "policy=compact"),
        ("resent", {}, "cleanup.policy=delete", "cleanup.policy=compact"),
        ("revisions", {"retention_ms": 1000}, "retention.ms=1000", "retention.ms=2592000000"),
        ("revisions", {"retention_ms": -1, "retention_bytes": 99}, "bytes=99", "bytes=-1"),
        ("evidence", {"max_message_bytes": 900}, "bytes=900", "max.message.bytes=8388608"),
        ("nil_clusters", {"max_message_bytes": 900, **COMPACT}, "bytes=900", "bytes=8388608"),
    ],
)
def test_a_topic_that_would_lose_data_or_stall_is_refused_before_any_is_created(
    broker, topics, topic, layout, bad_value, mend
):
    name = attrgetter(topic)(topics)
    create_topic(broker, name, **layout)
    with pytest.raises(BrokerError) as refusal:
        prepare(broker, topics)
    reason, command = str(refusal.value).split("kafka-")
    assert f"The topic {name} has" in reason and bad_value in reason
    assert f"--topic {name}" in command and mend in command
    assert list_topics(broker) & set(topics.all()) == {name}


def test_every_command_refuses_in_one_line_whose_command_mends_the_topic(group, tmp_path):
    broker, topics = group.broker, group.topics
    create_topic(broker, topics.nil_clusters, max_message_bytes=900)
    create_topic(broker, topics.kb_edits)
    (tmp_path / "article.txt").write_text("Paris is quiet.")
    for command, topic in [
        (["kb", "remove", "Paris"], topics.kb_edits),
        (["replay", tmp_path / "article.txt"], topics.nil_clusters),
    ]:
        refused = group.run(*command)
        assert (refused.returncode, refused.stderr.count("\n")) == (1, 1), refused.stderr
        assert refused.stderr.startswith(f"Error: The topic {topic} has cleanup.policy=delete")
        kafka_tool("configs", broker, *shlex.split(refused.stderr.split(broker)[1]))

    create_topic(broker, topics.evidence, 6)
    refused = group.run("worker")
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert refused.stderr.startswith(f"Error: The topic {topics.evidence} has 6 partitions")


def test_other_safe_layouts_are_taken_and_revisions_outlast_the_dead_letters(broker, topics):
    create_topic(broker, topics.input, 3, max_message_bytes=900, **COMPACT)
    create_topic(broker, topics.output, 3, **COMPACT)
    create_topic(broker, topics.kb_edits, 3, retention_ms=-1)
    create_topic(broker, topics.nil_clusters, 3, **COMPACT)
    create_topic(broker, topics.evidence, 2)
    create_topic(broker, topics.dead_letters, 3, retention_ms=-1)
    prepare(broker, topics)
    prepare(broker, topics)
    assert setting(broker, topics.revisions, "retention.ms") == "-1"


@pytest.mark.parametrize(
    "names",
    [{"input": "linked-entities"}, {"input": "a.evidence", "output": "a"}, {"output": "a b"}],
)
def test_names_that_would_loop_or_that_kafka_forbids_are_refused(names):
    with pytest.raises(StreamlinkError):
        Topics(**names)


@pytest.mark.parametrize("address", ["", "host:port", "host:70000", "kafka://host:9092"])
def test_a_malformed_address_is_refused_before_connecting(address):
    with pytest.raises(BrokerError, match="HOST:PORT"):
        Connection(address)
