"""Topics and offsets, asked of the broker with aiokafka alone."""

import asyncio
from collections.abc import Awaitable, Callable

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.errors import GroupCoordinatorNotAvailableError, GroupLoadInProgressError

from tests.support.processes import wait_until


def ask_admin(broker: str, question: Callable[[AIOKafkaAdminClient], Awaitable]):
    async def ask():
        admin = AIOKafkaAdminClient(bootstrap_servers=broker, request_timeout_ms=10_000)
        try:
            await admin.start()
            return await question(admin)
        finally:
            await admin.close()

    return asyncio.run(ask())


def list_topics(broker: str) -> set[str]:
    return set(ask_admin(broker, lambda admin: admin.list_topics()))


def create_topic(
    broker: str, name: str, partitions: int = 1, replicas: int = 1, **settings: object
) -> None:
    """`max_message_bytes=1000` sets max.message.bytes."""
    configs = {key.replace("_", "."): str(value) for key, value in settings.items()}
    topic = NewTopic(name, partitions, replicas, topic_configs=configs)
    ask_admin(broker, lambda admin: admin.create_topics([topic]))
    wait_until(lambda: name in list_topics(broker), f"the topic {name}")


def describe_partitions(broker: str, *topics: str) -> list[dict]:
    """The `partition`, `leader`, `replicas` and `isr` of each; with no topic named, of all."""
    described = ask_admin(broker, lambda admin: admin.describe_topics(list(topics) or None))
    return [partition for topic in described for partition in topic["partitions"]]


def committed_offsets(broker: str, group: str) -> dict[int, int]:
    committed = ask_admin(broker, lambda admin: admin.list_consumer_group_offsets(group))
    return {place.partition: at.offset for place, at in committed.items()}


def end_offsets(broker: str, topic: str) -> dict[int, int]:
    """Of a topic that exists."""

    async def ask(admin: AIOKafkaAdminClient) -> dict[int, int]:
        [described] = await admin.describe_topics([topic])
        partitions = [TopicPartition(topic, each["partition"]) for each in described["partitions"]]
        async with AIOKafkaConsumer(bootstrap_servers=broker) as consumer:
            ends = await consumer.end_offsets(partitions)
        return {place.partition: end for place, end in ends.items()}

    return ask_admin(broker, ask)


def record_count(broker: str, topic: str) -> int:
    return sum(end_offsets(broker, topic).values()) if topic in list_topics(broker) else 0


def wait_for_commits(broker: str, group: str, topic: str, seconds: float = 90) -> None:
    """Until the group has committed all that the topic holds now."""
    ends = end_offsets(broker, topic)

    def reached() -> bool:
        try:
            committed = committed_offsets(broker, group)
        except (GroupCoordinatorNotAvailableError, GroupLoadInProgressError):  # on a new broker
            return False
        return all(committed.get(partition, 0) >= end for partition, end in ends.items())

    wait_until(reached, f"{group} to commit {ends}", seconds)
