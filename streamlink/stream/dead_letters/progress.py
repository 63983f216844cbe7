"""Which dead letters have been resent. It is kept on a compacted topic, so it never expires."""

from collections.abc import Collection

import msgspec
from aiokafka import AIOKafkaProducer
from aiokafka.errors import GroupAuthorizationFailedError

from streamlink.stream.connection import BrokerError, Connection
from streamlink.stream.kafka.delivery import COMMAND_PATIENCE, Outgoing, deliver
from streamlink.stream.kafka.groups import describe_group
from streamlink.stream.kafka.peek import Peek
from streamlink.stream.kafka.reading import read_to_end
from streamlink.stream.kafka.topics import Topics
from streamlink.stream.results import too_large_reason
from streamlink.values.formats import decode_versioned

FORMAT = 1
_KEY = b"progress"


class Progress(msgspec.Struct):
    """Of one partition of the dead letters."""

    before: dict[str, int] = {}  # for each kind, the offset up to which letters have been seen
    held: set[int] = set()  # those of them that were left because of their embargo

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

    def within(self, offsets: range) -> "Progress":
        if max(self.before.values(), default=0) > offsets.stop:  # the topic was made anew
            return Progress()
        return Progress(self.before, {offset for offset in self.held if offset in offsets})


class _Saved(msgspec.Struct):
    format: int
    partitions: dict[int, Progress]


async def load_progress(
    connection: Connection, peek: Peek, topics: Topics, offsets: dict[int, range]
) -> dict[int, Progress]:
    """`offsets` are those that each partition of the dead letters holds."""
    saved = await _from_topic(connection, peek, topics)
    if saved is None:
        saved = await _from_group_offsets(peek, topics)
    return {n: saved.get(n, Progress()).within(held) for n, held in offsets.items()}


async def save_progress(
    producer: AIOKafkaProducer, topics: Topics, progress: dict[int, Progress]
) -> None:
    record = Outgoing(topics.resent, _KEY, msgspec.json.encode(_Saved(FORMAT, progress)))
    if await deliver(producer, [record], patience=COMMAND_PATIENCE):
        raise BrokerError(f"Cannot note what was resent: {too_large_reason(record)}.")


async def _from_topic(
    connection: Connection, peek: Peek, topics: Topics
) -> dict[int, Progress] | None:
    if not await peek.offsets(topics.resent):
        return None
    latest = None
    async with connection.consumer(topics.resent, fetch_max_wait_ms=50) as consumer:
        async for records in read_to_end(consumer):
            latest = next((r.value for r in reversed(records) if r.key == _KEY), latest)
    if latest is None:
        return None
    try:
        return decode_versioned(latest, _Saved, what=topics.resent, known=FORMAT).partitions
    except msgspec.DecodeError as error:
        raise BrokerError(f"The last record of {topics.resent} is damaged: {error}.") from None


async def _from_group_offsets(peek: Peek, topics: Topics) -> dict[int, Progress]:
    """Release 0.1 kept its progress in the metadata of a consumer group's offsets."""
    group = f"{topics.dead_letters}.resent"
    try:
        await describe_group(peek.admin, group)  # waits for the group's coordinator
    except GroupAuthorizationFailedError:  # so this user never wrote any progress there
        return {}
    commits = await peek.admin.list_consumer_group_offsets(group)
    return {
        partition.partition: Progress(msgspec.json.decode(commit.metadata or "{}"))
        for partition, commit in commits.items()
    }
