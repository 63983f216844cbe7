import asyncio
import random

import pytest

from streamlink.stream.connection import BrokerError, Connection
from streamlink.stream.kafka.delivery import Outgoing, deliver
from tests.support.stream.broker_admin import create_topic
from tests.support.stream.kafka import read_topic


def send(broker, records, **settings):
    async def run():
        async with Connection(broker).producer(**settings) as producer:
            return await deliver(producer, records)

    return asyncio.run(run())


@pytest.mark.parametrize("seed", range(3))
def test_only_oversized_records_are_refused_and_each_key_ends_with_its_last(broker, topics, seed):
    create_topic(broker, topics.output, max_message_bytes=3000)
    chance = random.Random(seed)
    sizes = chance.choices([10, 900, 3500, 9000], [6, 6, 1, 1], k=60)
    records = [Outgoing(topics.output, chance.randbytes(1), chance.randbytes(n)) for n in sizes]
    records = [record._replace(key=b"%d" % (record.key[0] % 5)) for record in records]
    fitting = [record for record in records if len(record.value) < 3000]

    refused = send(broker, records, max_batch_size=5000, max_request_size=8000)

    assert refused == [record for record in records if record not in fitting]
    written = read_topic(broker, topics.output)
    assert {r.value for r in written} == {r.value for r in fitting}
    assert {r.key: r.value for r in written} == {r.key: r.value for r in fitting}


def test_a_refusal_that_no_retry_would_mend_is_raised(broker, topics):
    create_topic(broker, topics.output)
    from_the_future = Outgoing(topics.output, b"key", b"value", timestamp=4 * 10**12)
    with pytest.raises(BrokerError, match="InvalidTimestamp"):
        send(broker, [from_the_future])
