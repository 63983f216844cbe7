"""Which dead letters have been resent. It is kept on a compacted topic, so it never expires."""

from collections.abc import Collection

import msgspec
from aiokafka import AIOKafkaProducer
from aiokafka.errors import GroupAuthorizationFailedError

from streamlink.stream.connection import BrokerError, Connection
from streamlink.stream.kafka.delivery import Outgoing, deliver_all
from streamlink.stream.kafka.groups import describe_group
from streamlink.stream.kafka.peek import Peek
from streamlink.stream.kafka.reading import read_compacted
from streamlink.stream.kafka.topics import Topics
from streamlink.values.formats import decode_versioned

FORMAT = 1
_KEY = b"progress"


class ResendProgress(msgspec.Struct):
    """What has been resent from one partition of the dead-letter topic."""

    before: dict[str, int] = {}  # for each kind, the offset up to which letters have been seen
    held: set[int] = set()  # offsets that were seen but not resent, because of an embargo

    def first_pending(self, kinds: Collection[str]) -> int:
        held = self.held if "embargoed" in kinds else ()
        return min([*held, *(self.before.get(kind, 0) for kind in kinds)])

    def is_pending(self, kind: str, offset: int) -> bool:
        return offset >= self.before.get(kind, 0) or offset in self.held

    def note(self, kind: str, offset: int, was_sent: bool) -> None:
        self.before[kind] = max(self.before.get(kind, 0), offset + 1)
        if was_sent:
            self.held.discard(offset)
        else:
            self.held.add(offset)

    def within(self, offsets: range) -> "ResendProgress":
        if max(self.before.values(), default=0) > offsets.stop:  # the topic was recreated
            return ResendProgress()
        return ResendProgress(self.before, {offset for offset in self.held if offset in offsets})


class _Saved(msgspec.Struct):
    format: int
    partitions: dict[int, ResendProgress]


async def load_progress(
    connection: Connection, peek: Peek, topics: Topics, offsets: dict[int, range]
) -> dict[int, ResendProgress]:
    """`offsets` are those that each partition of the dead letters holds."""
    exists = await peek.offsets(topics.resent)
    stored = (await read_compacted(connection, topics.resent)).get(_KEY) if exists else None
    saved = await _from_group_offsets(peek, topics) if stored is None else _decode(stored, topics)
    return {n: saved.get(n, ResendProgress()).within(held) for n, held in offsets.items()}


async def save_progress(
    producer: AIOKafkaProducer, topics: Topics, progress: dict[int, ResendProgress]
) -> None:
    record = Outgoing(topics.resent, _KEY, msgspec.json.encode(_Saved(FORMAT, progress)))
    await deliver_all(producer, [record])


def _decode(stored: bytes, topics: Topics) -> dict[int, ResendProgress]:
    try:
        return decode_versioned(stored, _Saved, what=topics.resent, known=FORMAT).partitions
    except msgspec.DecodeError as error:
        raise BrokerError(f"The last record of {topics.resent} is damaged: {error}.") from None


async def _from_group_offsets(peek: Peek, topics: Topics) -> dict[int, ResendProgress]:
    """Release 0.1 kept its progress in the metadata of a consumer group's offsets."""
    group = f"{topics.dead_letters}.resent"
    try:
        await describe_group(peek.admin, group)  # waits for the group's coordinator
    except GroupAuthorizationFailedError:  # so this user never wrote any progress there
        return {}
    commits = await peek.admin.list_consumer_group_offsets(group)
    return {
        partition.partition: ResendProgress(msgspec.json.decode(commit.metadata or "{}"))
        for partition, commit in commits.items()
    }
