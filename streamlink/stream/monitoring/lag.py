"""A group's lag, asked of the broker, so that a dead group shows it too."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec

from streamlink.stream.connection import Connection
from streamlink.stream.kafka.groups import committed_offsets, describe_group
from streamlink.stream.kafka.internals import assigned_partitions
from streamlink.stream.kafka.peek import Peek, peeking
from streamlink.values.errors import StreamlinkError


class PartitionLag(msgspec.Struct):
    """`committed` is None until the group has committed; the lag then counts every record."""

    partition: int
    committed: int | None
    end: int
    lag: int
    lag_seconds: float  # the age of the oldest record that waits, by its Kafka timestamp


class GroupMember(msgspec.Struct):
    """A worker, as the broker knows it."""

    name: str
    host: str
    partitions: list[int]


class GroupLag(msgspec.Struct, kw_only=True):
    """One measurement. Rates are records a second, and need an earlier measurement."""

    time: float
    group: str
    topic: str
    state: str  # Kafka's: Stable, PreparingRebalance, CompletingRebalance, Empty or Dead
    lag: int
    lag_seconds: float
    partitions: list[PartitionLag]
    workers: list[GroupMember]
    arriving_per_second: float | None = None
    linked_per_second: float | None = None
    catch_up_seconds: float | None = None  # None while the lag is not shrinking

    @property
    def arrived(self) -> int:
        return sum(partition.end for partition in self.partitions)

    def with_rates(self, *, arriving: float, linked: float) -> "GroupLag":
        shrinking = linked > arriving and self.workers
        catch_up = round(self.lag / (linked - arriving), 1) if shrinking else None
        return msgspec.structs.replace(
            self,
            arriving_per_second=round(arriving, 2),
            linked_per_second=round(linked, 2),
            catch_up_seconds=catch_up if self.lag else 0.0,
        )

    def since(self, earlier: "GroupLag") -> "GroupLag":
        arriving, linked = rates(
            self.time - earlier.time, self.arrived - earlier.arrived, self.lag - earlier.lag
        )
        return self.with_rates(arriving=arriving, linked=linked)


def rates(seconds: float, arrived: int, lag_growth: int) -> tuple[float, float]:
    """Records arriving and records linked, a second. A reset of offsets is no negative rate."""
    return max(arrived, 0) / seconds, max(arrived - lag_growth, 0) / seconds


class LagMeter:
    def __init__(self, peek: Peek, group: str, topic: str) -> None:
        self._peek, self._group, self._topic = peek, group, topic
        self._oldest: dict[int, tuple[int, float]] = {}  # partition -> offset and its timestamp

    async def measure(self) -> GroupLag:
        group = await describe_group(self._peek.admin, self._group)
        workers = sorted(map(self._member, group["members"]), key=lambda member: member.name)
        # Commits before ends, which can then never lie before them.
        committed = await committed_offsets(self._peek.admin, self._group, self._topic)
        held = await self._peek.offsets(self._topic)
        if not held:
            raise StreamlinkError(
                f"The topic {self._topic} does not exist. Start a worker, or check --input-topic."
            )
        now = time.time()
        partitions = [await self._partition(n, held[n], committed.get(n), now) for n in held]
        return GroupLag(
            time=now,
            group=self._group,
            topic=self._topic,
            state=group["state"],
            lag=sum(partition.lag for partition in partitions),
            lag_seconds=max(partition.lag_seconds for partition in partitions),
            partitions=partitions,
            workers=workers,
            catch_up_seconds=None if any(partition.lag for partition in partitions) else 0.0,
        )

    async def _partition(
        self, partition: int, held: range, committed: int | None, now: float
    ) -> PartitionLag:
        done = held.start if committed is None else committed
        written = await self._oldest_timestamp(partition, range(max(done, held.start), held.stop))
        age = 0.0 if written is None else round(max(now - written, 0.0), 1)
        return PartitionLag(partition, committed, held.stop, max(held.stop - done, 0), age)

    async def _oldest_timestamp(self, partition: int, waiting: range) -> float | None:
        offset, timestamp = self._oldest.get(partition, (None, None))
        if offset == waiting.start:
            return timestamp
        records = await self._peek.read(self._topic, partition, waiting, limit=1)
        if not records or records[0].timestamp < 0:
            return None
        self._oldest[partition] = (waiting.start, records[0].timestamp / 1000)
        return self._oldest[partition][1]

    def _member(self, member: dict) -> GroupMember:
        places = assigned_partitions(member["member_assignment"])
        partitions = sorted(place.partition for place in places if place.topic == self._topic)
        return GroupMember(member["client_id"], member["client_host"].lstrip("/"), partitions)


@asynccontextmanager
async def lag_meter(connection: Connection, group: str, topic: str) -> AsyncIterator[LagMeter]:
    # Kafka's own tool counts up to the end of the log, open transactions included.
    async with peeking(connection, isolation_level="read_uncommitted") as peek:
        yield LagMeter(peek, group, topic)
