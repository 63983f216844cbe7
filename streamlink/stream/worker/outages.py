"""Tells a Kafka outage from a worker that is stuck, by asking Kafka on a connection of its own."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.errors import KafkaError

from streamlink.stream.connection import FORBIDDEN
from streamlink.stream.kafka.topics import topic_settings
from streamlink.stream.monitoring.metrics import WorkerMetrics
from streamlink.stream.worker.health import Health
from streamlink.stream.worker.settings import WorkerSettings

_PAUSE_SECONDS = 2
_ANSWER_SECONDS = 5
_USUAL_MIN_ISR = 2  # for a user who may not read a topic's settings
_log = logging.getLogger(__name__)


@asynccontextmanager
async def watching_kafka(
    settings: WorkerSettings, health: Health, metrics: WorkerMetrics
) -> AsyncIterator[Coroutine[None, None, None]]:
    """Yields an endless job that tells `health` whether Kafka can serve this worker."""
    connection, topics = settings.connection, settings.topics
    # A client leaves a frozen broker only when it refreshes its metadata, so refresh often.
    quick = {"request_timeout_ms": _ANSWER_SECONDS * 1000, "metadata_max_age_ms": 5000}
    async with (
        connection.admin(**quick) as admin,
        connection.consumer(group_id=settings.group, **quick) as consumer,
    ):
        probe = _Probe(admin, consumer)
        state = [topics.evidence, topics.revisions, topics.nil_clusters]
        await probe.learn([topics.input, topics.output, topics.dead_letters, *state])
        yield _watch(probe, connection.broker, health, metrics)


async def _watch(probe: "_Probe", broker: str, health: Health, metrics: WorkerMetrics) -> None:
    while True:
        outage = await probe.outage(stalled=health.seconds_still() > _PAUSE_SECONDS)
        if outage:
            _log.warning("Waiting for Kafka at %s: %s.", broker, outage)
        elif health.outage:
            _log.info("Kafka answers again", extra={"fields": {"broker": broker}})
        health.probed_kafka(outage)
        metrics.kafka_available.set(outage is None)
        await asyncio.sleep(_PAUSE_SECONDS)


class _Probe:
    """`consumer` has the group's id, but never joins it."""

    def __init__(self, admin: AIOKafkaAdminClient, consumer: AIOKafkaConsumer) -> None:
        self._admin, self._consumer = admin, consumer
        self._partitions: list[TopicPartition] = []
        self._min_isr: dict[str, int] = {}

    async def learn(self, topics: list[str]) -> None:
        for described in await self._admin.describe_topics(topics):
            name = described["topic"]
            settings = await topic_settings(self._admin, name)
            self._min_isr[name] = int(settings.get("min.insync.replicas", _USUAL_MIN_ISR))
            self._partitions += [
                TopicPartition(name, each["partition"]) for each in described["partitions"]
            ]

    async def outage(self, *, stalled: bool) -> str | None:
        """Why Kafka cannot serve the worker, or None.

        Replicas are checked only if the worker has stalled: that request goes to an arbitrary
        broker, which may be frozen although the worker does not need it.
        """
        silent = "a partition's leader"
        try:
            async with asyncio.timeout(3 * _ANSWER_SECONDS):
                await self._consumer.end_offsets(self._partitions)
                silent = "the group's coordinator"
                await self._consumer.committed(self._partitions[0])
                silent = "a broker"
                return await self._too_few_replicas() if stalled else None
        except FORBIDDEN:
            raise
        except (KafkaError, TimeoutError):
            return f"{silent} does not answer"

    async def _too_few_replicas(self) -> str | None:
        for described in await self._admin.describe_topics(list(self._min_isr)):
            name = described["topic"]
            for partition in described["partitions"]:
                if len(partition["isr"]) < min(self._min_isr[name], len(partition["replicas"])):
                    return f"{name} has too few in-sync replicas to be written"
        return None
