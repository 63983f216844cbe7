import asyncio

import pytest

from streamlink.stream.connection import BrokerError, Connection
from streamlink.stream.feeds.topic_mark import mark_of


def test_a_consumer_that_was_never_used_closes_cleanly(broker):
    async def open_and_close():
        async with Connection(broker).consumer():
            pass
        return "closed"

    assert asyncio.run(open_and_close()) == "closed"


def test_a_topic_that_has_just_been_deleted_has_no_mark(broker, topics):
    with pytest.raises(BrokerError, match="has been deleted"):
        asyncio.run(mark_of(Connection(broker), topics.input))
