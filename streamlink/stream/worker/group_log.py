"""The topic that says which group writes to an output, and how far that group has read.

Kafka forgets a group that has been idle for a week. This topic is compacted, so it does not.
"""

from dataclasses import dataclass

import msgspec
from aiokafka import AIOKafkaProducer

from streamlink.stream.connection import BrokerError
from streamlink.stream.kafka.delivery import COMMAND_PATIENCE, Outgoing, deliver
from streamlink.stream.kafka.peek import Peek


class _Claim(msgspec.Struct, tag="claim"):
    group: str


class _Progress(msgspec.Struct, tag="progress"):
    input: str
    offsets: dict[int, int]


@dataclass(frozen=True)
class GroupHistory:
    claims: list[str]  # groups, oldest claim first; the first one owns the output
    offsets: dict[str, dict[int, int]]  # last seen committed, by input topic and partition


@dataclass(frozen=True)
class GroupLog:
    topic: str
    peek: Peek
    producer: AIOKafkaProducer

    async def read(self) -> GroupHistory:
        held = await self.peek.offsets(self.topic)
        standing: dict[bytes, bytes] = {}
        for record in await self.peek.read(self.topic, 0, held.get(0, range(0))):
            if record.value is None:
                standing.pop(record.key, None)
            else:
                standing[record.key] = record.value
        entries = [self._decode(value) for value in standing.values()]
        return GroupHistory(
            [entry.group for entry in entries if isinstance(entry, _Claim)],
            {entry.input: entry.offsets for entry in entries if isinstance(entry, _Progress)},
        )

    async def claim(self, group: str) -> None:
        await self._write(f"claim/{group}", _Claim(group))

    async def release(self, group: str) -> None:
        await self._write(f"claim/{group}", None)

    async def note_progress(self, input_topic: str, offsets: dict[int, int]) -> None:
        await self._write(f"progress/{input_topic}", _Progress(input_topic, offsets))

    async def _write(self, key: str, entry: _Claim | _Progress | None) -> None:
        value = None if entry is None else msgspec.json.encode(entry)
        record = Outgoing(self.topic, key.encode(), value)
        if await deliver(self.producer, [record], patience=COMMAND_PATIENCE):
            raise BrokerError(f"{self.topic} refuses a record. Raise its max.message.bytes.")

    def _decode(self, value: bytes) -> _Claim | _Progress:
        try:
            entry: _Claim | _Progress = msgspec.json.decode(value, type=_Claim | _Progress)
        except msgspec.DecodeError as error:
            raise BrokerError(
                f"The topic {self.topic} holds a record that no worker wrote ({error}). "
                "Delete the topic, or choose another --output-topic."
            ) from error
        return entry
