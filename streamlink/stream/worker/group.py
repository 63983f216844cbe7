"""How a worker takes part in its consumer group: who may write the output, and where to start."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Coroutine
from dataclasses import dataclass
from typing import Any

from aiokafka import AIOKafkaProducer, TopicPartition
from aiokafka.errors import CommitFailedError, KafkaError

from streamlink.stream.connection import CONSUMER_DEFAULTS, BrokerError
from streamlink.stream.kafka.delivery import is_transient
from streamlink.stream.kafka.groups import committed_offsets, describe_group
from streamlink.stream.kafka.peek import Peek, peeking
from streamlink.stream.monitoring.metrics import WorkerMetrics
from streamlink.stream.worker.batches import report_deleted_unread
from streamlink.stream.worker.group_log import GroupHistory, GroupLog
from streamlink.stream.worker.settings import WorkerSettings

_SAVE_EVERY_SECONDS = 60
_SAVE_WITHIN_SECONDS = 3
_log = logging.getLogger(__name__)


def consumer_settings(settings: WorkerSettings) -> dict[str, Any]:
    return {
        **settings.connection.settings(),
        **CONSUMER_DEFAULTS,
        "group_id": settings.group,
        "auto_offset_reset": "none",  # `BatchReader` resets, and reports what was missed
        "session_timeout_ms": 8000,  # how long a dead worker keeps its partitions
        "heartbeat_interval_ms": 1000,
        "rebalance_timeout_ms": 15_000,
        "request_timeout_ms": 20_000,  # a request to join lasts as long as the rebalance
        "max_poll_interval_ms": int(settings.stall_seconds * 4000),  # then a stuck worker leaves
        "metadata_max_age_ms": 30_000,  # how soon added partitions are noticed
        "max_partition_fetch_bytes": 256 * 1024,  # bounds memory; a larger batch still comes
    }


@contextlib.asynccontextmanager
async def claiming_output(
    settings: WorkerSettings, producer: AIOKafkaProducer, metrics: WorkerMetrics
) -> AsyncIterator[Coroutine[None, None, None]]:
    """Refuses a second group on the output, and sets the first offsets if Kafka has none.

    Yields the endless job that copies the group's offsets to the group topic.
    """
    async with peeking(settings.connection) as peek:
        group_log = GroupLog(settings.topics.group, settings.connection, producer)
        entry = _GroupEntry(settings, peek, group_log, metrics)
        await entry.enter()
        try:
            yield entry.keep_saving_progress()
        finally:
            with contextlib.suppress(KafkaError):  # it must not hide why the worker stops
                await entry.save_progress()


@dataclass
class _GroupEntry:
    _settings: WorkerSettings
    _peek: Peek
    _group_log: GroupLog
    _metrics: WorkerMetrics

    def __post_init__(self) -> None:
        self._topics = self._settings.topics
        self._saved: dict[int, int] = {}

    async def enter(self) -> None:
        group = self._settings.group
        await describe_group(self._peek.admin, group)  # raises if ACLs forbid it, before any claim
        history = await self._group_log.read()
        # Check this before the offsets. A worker starting beside this one commits offsets and then
        # writes evidence, so the other order could see evidence but no offsets, as after a loss.
        has_run = await self._has_run(history)
        await self._claim_output(history.claims)
        if not await self._committed(group):
            await self._choose_start(has_run, history.offsets.get(self._topics.input, {}))
        await self.save_progress()

    async def keep_saving_progress(self) -> None:
        while True:
            await asyncio.sleep(_SAVE_EVERY_SECONDS)
            await self.save_progress()

    async def save_progress(self) -> None:
        """Copies the committed offsets to the group topic. Does nothing in an outage."""
        try:
            async with asyncio.timeout(_SAVE_WITHIN_SECONDS):
                offsets = await self._committed(self._settings.group)
                if offsets and offsets != self._saved:
                    await self._group_log.save_progress(self._topics.input, offsets)
                    self._saved = offsets
        except (KafkaError, TimeoutError) as error:
            if not is_transient(error):
                raise

    async def _has_run(self, history: GroupHistory) -> bool:
        if history.offsets:
            return self._topics.input in history.offsets
        evidence = await self._peek.offsets(self._topics.evidence)
        return any(held.stop for held in evidence.values())

    async def _claim_output(self, claims: list[str]) -> None:
        group, replaced = self._settings.group, self._settings.replaces_group
        if replaced and replaced != group and claims[:1] in ([], [replaced]):
            await self._take_over(replaced)
            claims = claims[1:]
        if not claims:
            # Of two groups that start at once, the one whose claim Kafka wrote first wins.
            await self._group_log.claim(group)
            claims = (await self._group_log.read()).claims
        if claims[0] != group:
            if group in claims:
                await self._group_log.release(group)
            raise BrokerError(
                f"The topic {self._topics.output} is the output of the group {claims[0]}, so the "
                f"group {group} would write every article again. Give --group {claims[0]} or "
                f"another --output-topic; to rename the group, add --replaces-group {claims[0]}."
            )

    async def _take_over(self, replaced: str) -> None:
        if members := (await describe_group(self._peek.admin, replaced))["members"]:
            raise BrokerError(
                f"The group {replaced} still has workers ({len(members)}). "
                "Stop them before another group replaces it."
            )
        if offsets := await self._committed(replaced):
            await self._start_at(offsets)
        await self._group_log.release(replaced)

    async def _choose_start(self, has_run: bool, last_seen: dict[int, int]) -> None:
        """Applies --from to a new group only. Kafka's `latest` also skips when offsets expire."""
        topic = self._topics.input
        held = await self._peek.offsets(topic)
        if not has_run:
            if self._settings.from_latest:
                await self._start_at({number: kept.stop for number, kept in held.items()})
        elif await self._start_at({number: kept.start for number, kept in held.items()}):
            _log.warning(
                "The group has run before, but Kafka has no offsets for it: they expired or were "
                "deleted. Starting at the oldest article kept, so some may be linked again.",
                extra={"fields": {"group": self._settings.group, "topic": topic}},
            )
            self._metrics.lost_offsets.inc()
            for number, offset in last_seen.items():
                if number in held and (missed := range(offset, held[number].start)):
                    report_deleted_unread(self._metrics, TopicPartition(topic, number), missed)

    async def _committed(self, group: str) -> dict[int, int]:
        return await committed_offsets(self._peek.admin, group, self._topics.input)

    async def _start_at(self, offsets: dict[int, int]) -> bool:
        """Commits them, unless another worker has just started the group. Says whether it did."""
        starts = {TopicPartition(self._topics.input, n): offset for n, offset in offsets.items()}
        async with self._settings.connection.consumer(group_id=self._settings.group) as consumer:
            consumer.assign(list(starts))
            consumer.pause(*starts)
            if all([await consumer.committed(partition) is None for partition in starts]):
                with contextlib.suppress(CommitFailedError):
                    await consumer.commit(starts)
                    return True
        return False
