import asyncio
import json

from streamlink.stream.connection import Connection
from tests.support.raw_batches import raw_batches
from tests.support.stream.broker_admin import create_topic
from tests.support.stream.kafka import wait_for_records


def codecs(broker, topic):
    return [batch.compression for batch in raw_batches(broker, topic) if not batch.is_control]


def test_each_compression_reaches_the_broker_as_chosen(broker, topics):
    create_topic(broker, topics.input)
    chosen = ["zstd", "lz4", "snappy", "gzip", "none"]

    async def send():
        for compression in chosen:
            async with Connection(broker, compression=compression).producer() as producer:
                await producer.send_and_wait(topics.input, b"Paris. " * 200)

    asyncio.run(send())
    assert codecs(broker, topics.input) == chosen


def test_the_option_covers_all_that_publish_and_a_worker_send(group):
    broker, topics = group.broker, group.topics
    create_topic(broker, topics.input)
    create_topic(broker, topics.output)
    group.start("--compression", "gzip")
    article = json.dumps({"id": "a", "text": "Union leader Chidi Okafor spoke in Paris. " * 20})
    assert group.run("publish", "--compression", "lz4", input=article).returncode == 0
    group.wait_finished()
    wait_for_records(broker, topics.nil_clusters, 1)
    assert codecs(broker, topics.input) == ["lz4"]
    for topic in (topics.output, topics.evidence, topics.nil_clusters):
        assert set(codecs(broker, topic)) == {"gzip"}
