"""Tells a topic from an earlier one of the same name.

aiokafka cannot ask for a topic's id, so its offsets stand in. They need only the Describe grant,
which comes with Write.
"""

import msgspec
from aiokafka import TopicPartition

from streamlink.stream.connection import BrokerError, Connection


class _Partition(msgspec.Struct):
    end: int
    first: tuple[int, int] | None  # the offset and the timestamp of its oldest record


class TopicMark(msgspec.Struct):
    cluster: str | None
    partitions: dict[int, _Partition]

    def continues(self, earlier: "TopicMark") -> bool:
        """In one topic, offsets never go back, and an offset keeps its record."""
        for number, then in earlier.partitions.items():
            now = self.partitions.get(number, _Partition(0, None))
            if now.end < then.end:
                return False
            if (
                now.first
                and then.first
                and now.first != then.first
                and now.first[0] <= then.first[0]
            ):
                return False
        return True


async def mark_of(connection: Connection, topic: str) -> TopicMark:
    async with connection.admin() as admin:
        cluster = (await admin.describe_cluster())["cluster_id"]
        [described] = await admin.describe_topics([topic])
    places = [TopicPartition(topic, each["partition"]) for each in described["partitions"]]
    if not places:
        raise BrokerError(f"The topic {topic} has been deleted.")
    # An open transaction of another producer would hold the committed end back. A new consumer
    # backs off once for each request, while it learns of the topic.
    settings = {"isolation_level": "read_uncommitted", "retry_backoff_ms": 10}
    async with connection.consumer(**settings) as consumer:
        ends = await consumer.end_offsets(places)
        firsts = await consumer.offsets_for_times(dict.fromkeys(places, 0))
    partitions = {
        place.partition: _Partition(
            end, (first := firsts[place]) and (first.offset, first.timestamp)
        )
        for place, end in ends.items()
    }
    return TopicMark(cluster, partitions)
