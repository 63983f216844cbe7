import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, TypeVar

from aiokafka import TopicPartition

from streamlink.memory.replication.group_memory import GroupMemory
from streamlink.stream.connection import Connection
from streamlink.stream.kafka.topics import Topics

T = TypeVar("T")


@dataclass(frozen=True)
class Member:
    """A worker's memory and its way to the group."""

    connection: Connection
    topics: Topics
    memory: GroupMemory
    executor: Executor  # the one thread that may change the memory

    @property
    def evidence(self) -> TopicPartition:
        return TopicPartition(self.topics.evidence, 0)

    async def call(self, function: Callable[..., T], *args: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self.executor, function, *args)
