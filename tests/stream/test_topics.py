import asyncio

import pytest

from streamlink.stream.connection import BrokerError, Connection
from streamlink.stream.topics import Topics, create_missing, topic_settings
from streamlink.values.errors import StreamlinkError
from tests.support.broker_admin import ask_admin, create_topic, end_offsets


def setting(broker, topic, name):
    return ask_admin(broker, lambda admin: topic_settings(admin, topic))[name]


def test_workers_that_start_at_once_create_the_missing_topics_and_alter_no_other(broker, topics):
    create_topic(broker, topics.input, 2)

    async def create_twice():
        connection = Connection(broker)
        await asyncio.gather(*[create_missing(connection, topics, topics.all()) for _ in range(2)])

    asyncio.run(create_twice())
    assert [len(end_offsets(broker, name)) for name in topics.all()] == [2, 6, 1, 1, 1, 1, 1, 1]
    policies = [setting(broker, name, "cleanup.policy") for name in topics.all()]
    assert policies == ["delete", "delete", "compact", "compact", *["delete"] * 3, "compact"]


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
