"""Reading what a topic holds now."""

from collections.abc import AsyncIterator

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.structs import ConsumerRecord

from streamlink.stream.connection import Connection

Ends = dict[TopicPartition, int]


async def end_offsets(consumer: AIOKafkaConsumer) -> Ends:
    return await consumer.end_offsets(list(consumer.assignment()))


async def has_reached(consumer: AIOKafkaConsumer, ends: Ends) -> bool:
    """Goes by the consumer's position, since the last offsets may be markers and not records."""
    return all([await consumer.position(partition) >= end for partition, end in ends.items()])


async def fetch(
    consumer: AIOKafkaConsumer, *, timeout_ms: int, most: int | None = None
) -> list[ConsumerRecord]:
    fetched = await consumer.getmany(timeout_ms=timeout_ms, max_records=most)
    return [record for records in fetched.values() for record in records]


async def read_to_end(
    consumer: AIOKafkaConsumer, ends: Ends | None = None
) -> AsyncIterator[list[ConsumerRecord]]:
    """Yields records up to `ends`, or to the present ends. The consumer can go on from there."""
    ends = ends or await end_offsets(consumer)
    while not await has_reached(consumer, ends):
        records = await fetch(consumer, timeout_ms=50)
        yield [r for r in records if r.offset < ends[TopicPartition(r.topic, r.partition)]]
    for partition, end in ends.items():
        if await consumer.position(partition) > end:
            consumer.seek(partition, end)


async def read_compacted(connection: Connection, topic: str) -> dict[bytes, bytes]:
    """The last value of each key that has not been deleted, in the order that the keys came."""
    values: dict[bytes, bytes] = {}
    async with connection.consumer(topic, fetch_max_wait_ms=50) as consumer:
        async for records in read_to_end(consumer):
            for record in records:
                if record.value is None:
                    values.pop(record.key, None)
                else:
                    values[record.key] = record.value
    return values


def location(record: ConsumerRecord) -> str:
    """Where a record lies, for a message."""
    return f"{record.topic}, partition {record.partition}, offset {record.offset}"
