"""How far the whole group has linked its input, so that stories are given in the input's order."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Collection

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.errors import KafkaError

from streamlink.memory.replication.messages import Reached

PATIENCE_SECONDS = 5.0
_REST_SECONDS = 10 * PATIENCE_SECONDS
_log = logging.getLogger(__name__)


class InputOrder:
    """After a wait in vain, for a worker that has failed or is far behind, there is a rest.

    So that worker costs the others at most a tenth of their time. They still agree on every story.
    """

    def __init__(
        self,
        consumer: AIOKafkaConsumer,
        topic: str,
        reached: Callable[[], Reached],
        more_evidence: Callable[[], Awaitable[None]],
    ) -> None:
        self._consumer = consumer
        self._topic = topic
        self._reached = reached
        self._more_evidence = more_evidence
        self._resting_until = -math.inf

    async def linked_before(self, wanted: int, own: Collection[int], reads_until: float) -> float:
        """The Kafka timestamp before which every record is linked. Infinite if none is waiting.

        It waits for that to pass `wanted`. But it returns at once if one of this worker's `own`
        partitions has unread records and has not passed `reads_until`. With that at `wanted` or
        later, no two workers wait for each other.
        """
        if time.monotonic() < self._resting_until:
            return math.inf
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                partitions = [TopicPartition(self._topic, each) for each in self._reached()]
                ends = await self._consumer.end_offsets(partitions)
                while True:
                    reached = self._reached()
                    unread = [tp.partition for tp in ends if reached[tp.partition][0] < ends[tp]]
                    reads_on = any(reached[p][1] <= reads_until for p in unread if p in own)
                    stamps = [reached[p][1] for p in unread if reads_on or p not in own]
                    if (earliest := min(stamps, default=math.inf)) > wanted or reads_on:
                        return earliest
                    await self._more_evidence()
        except (TimeoutError, KafkaError):
            _log.info("Another worker is behind. Stories follow the order of linking for a while.")
            self._resting_until = time.monotonic() + _REST_SECONDS
            return math.inf
