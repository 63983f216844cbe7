"""The topic that says which group writes to an output, and how far that group has read.

Kafka forgets a group that has been idle for a week. This topic is compacted, so it does not.
"""

from dataclasses import dataclass
from typing import Any

import msgspec
from aiokafka import AIOKafkaProducer

from streamlink.stream.connection import BrokerError, Connection
from streamlink.stream.kafka.delivery import Outgoing, deliver_all
from streamlink.stream.kafka.reading import read_compacted
from streamlink.values.formats import Versioned, decode_versioned

FORMAT = 1


class _Claim(Versioned, tag="claim"):
    group: str


class _CommittedOffsets(Versioned, tag="progress"):
    input: str
    offsets: dict[int, int]


@dataclass(frozen=True)
class GroupHistory:
    claims: list[str]  # groups, oldest claim first; the first one owns the output
    offsets: dict[str, dict[int, int]]  # last seen committed, by input topic and partition


@dataclass(frozen=True)
class GroupLog:
    topic: str
    connection: Connection
    producer: AIOKafkaProducer

    async def read(self) -> GroupHistory:
        standing = await read_compacted(self.connection, self.topic)
        entries = [self._decode(value) for value in standing.values()]
        return GroupHistory(
            [entry.group for entry in entries if isinstance(entry, _Claim)],
            {each.input: each.offsets for each in entries if isinstance(each, _CommittedOffsets)},
        )

    async def claim(self, group: str) -> None:
        await self._write(f"claim/{group}", _Claim(FORMAT, group))

    async def release(self, group: str) -> None:
        await self._write(f"claim/{group}", None)

    async def save_progress(self, input_topic: str, offsets: dict[int, int]) -> None:
        entry = _CommittedOffsets(FORMAT, input_topic, offsets)
        await self._write(f"progress/{input_topic}", entry)

    async def _write(self, key: str, entry: Versioned | None) -> None:
        value = None if entry is None else msgspec.json.encode(entry)
        await deliver_all(self.producer, [Outgoing(self.topic, key.encode(), value)])

    def _decode(self, value: bytes) -> Versioned:
        entry: Any = _Claim | _CommittedOffsets
        try:
            return decode_versioned(value, entry, what=f"A record of {self.topic}", known=FORMAT)
        except msgspec.DecodeError as error:
            raise BrokerError(
                f"The topic {self.topic} holds a record that no worker wrote ({error}). "
                "Delete the topic, or choose another --output-topic."
            ) from error
