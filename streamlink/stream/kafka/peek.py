"""Looks at chosen offsets of a topic, without following it and without joining a group."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.errors import KafkaError, KafkaTimeoutError, OffsetOutOfRangeError
from aiokafka.structs import ConsumerRecord

from streamlink.stream.connection import REQUEST_TIMEOUT_MS, Connection
from streamlink.stream.kafka.internals import is_forbidden


class Peek:
    """Random access to topics. Only one task may use it at a time."""

    def __init__(self, admin: AIOKafkaAdminClient, consumer: AIOKafkaConsumer) -> None:
        self.admin = admin
        self._consumer = consumer
        self._known_topics: set[str] = set()

    async def offsets(self, topic: str) -> dict[int, range]:
        """The offsets that each partition holds. A missing topic has no partitions."""
        if topic not in self._known_topics:  # to describe a missing topic can create it
            self._known_topics = set(await self.admin.list_topics())
        if topic not in self._known_topics:
            return {}
        [described] = await self.admin.describe_topics([topic])
        partitions = sorted(TopicPartition(topic, p["partition"]) for p in described["partitions"])
        firsts = await self._consumer.beginning_offsets(partitions)
        ends = await self._consumer.end_offsets(partitions)
        return {each.partition: range(firsts[each], ends[each]) for each in partitions}

    async def require_grant(self, topic: str, error: type[KafkaError]) -> None:
        """Raises `error` if ACLs hide the topic, which `offsets` would take for a missing one."""
        if await is_forbidden(self.admin, topic):
            raise error(topic)

    async def read(
        self, topic: str, partition: int, offsets: range, *, limit: int | None = None
    ) -> list[ConsumerRecord]:
        """The first `limit` records at `offsets`. Markers and deleted records leave gaps."""
        if not offsets:
            return []
        tp = TopicPartition(topic, partition)
        if tp not in (assigned := self._consumer.assignment()):
            self._consumer.assign([*assigned, tp])
            self._consumer.pause(*assigned)
        self._consumer.seek(tp, offsets.start)
        self._consumer.resume(tp)
        try:
            async with asyncio.timeout(REQUEST_TIMEOUT_MS / 1000):
                return await self._fetch(tp, offsets, limit or len(offsets))
        except OffsetOutOfRangeError:
            return []
        except TimeoutError:
            raise KafkaTimeoutError(f"no answer for {topic}, partition {partition}") from None
        finally:
            self._consumer.pause(tp)
            self._consumer.seek(tp, offsets.start)  # unread records would delay the next fetch

    async def _fetch(self, tp: TopicPartition, offsets: range, limit: int) -> list[ConsumerRecord]:
        records: list[ConsumerRecord] = []
        while len(records) < limit and await self._consumer.position(tp) < offsets.stop:
            wanted = limit - len(records)
            fetched = await self._consumer.getmany(tp, timeout_ms=50, max_records=wanted)
            records += fetched.get(tp, [])
        return [record for record in records if record.offset in offsets]


@asynccontextmanager
async def peeking(connection: Connection, **settings: object) -> AsyncIterator[Peek]:
    """`settings` are aiokafka's keywords for the consumer."""
    small_fetches = {"fetch_max_wait_ms": 5, "max_partition_fetch_bytes": 64 * 1024}
    async with (
        connection.admin() as admin,
        connection.consumer(auto_offset_reset="none", **small_fetches, **settings) as consumer,
    ):
        yield Peek(admin, consumer)
