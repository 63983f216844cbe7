"""How a worker takes part in its consumer group."""

import contextlib
from typing import Any

from aiokafka import TopicPartition
from aiokafka.errors import CommitFailedError

from streamlink.stream.connection import CONSUMER_DEFAULTS
from streamlink.stream.peek import peeking
from streamlink.stream.worker.settings import WorkerSettings


def consumer_settings(settings: WorkerSettings) -> dict[str, Any]:
    return {
        **settings.connection.settings(),
        **CONSUMER_DEFAULTS,
        "group_id": settings.group,
        "session_timeout_ms": 8000,  # how long a dead worker keeps its partitions
        "heartbeat_interval_ms": 1000,
        "rebalance_timeout_ms": 15_000,
        "request_timeout_ms": 20_000,  # a request to join lasts as long as the rebalance
        "max_poll_interval_ms": int(settings.stall_seconds * 4000),  # then a stuck worker leaves
        "metadata_max_age_ms": 30_000,  # how soon added partitions are noticed
    }


async def start_new_group_at_end(settings: WorkerSettings) -> None:
    """Commits the input's end for a group that has no offsets yet.

    Kafka's own `latest` would also skip articles later on: in a partition that is added, or
    after retention has overtaken the group.
    """
    connection, topic = settings.connection, settings.topics.input
    async with (
        peeking(connection) as peek,
        connection.consumer(group_id=settings.group) as consumer,
    ):
        offsets = await peek.offsets(topic)
        ends = {TopicPartition(topic, number): held.stop for number, held in offsets.items()}
        consumer.assign(list(ends))
        consumer.pause(*ends)
        if all([await consumer.committed(partition) is None for partition in ends]):
            with contextlib.suppress(CommitFailedError):  # another worker has just started it
                await consumer.commit(ends)
