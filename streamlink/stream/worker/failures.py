"""The limit on failures in a row, which keeps a bug or a wrong format from draining a topic."""

from collections.abc import Sequence
from typing import NamedTuple

from aiokafka import TopicPartition
from aiokafka.structs import ConsumerRecord

from streamlink.stream.inputs import Input
from streamlink.stream.worker.batches import Offsets
from streamlink.values.errors import StreamlinkError


class Halt(NamedTuple):
    """Where to stop, so that the failed records stay uncommitted and a restart retries them."""

    succeeded: int  # how many of the finished inputs came before the failures
    resume_at: Offsets  # the first failed or unfinished offset of each partition that has one
    error: StreamlinkError


class FailuresInARow:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._count = 0
        self._first_offsets: Offsets = {}

    def check(self, finished: Sequence[Input], records: Sequence[ConsumerRecord]) -> Halt | None:
        """The count runs across calls. `records` are those of `finished`, then the batch's rest."""
        for index, each in enumerate(finished):
            if not each.has_failed:
                self._count = 0
                self._first_offsets.clear()
                continue
            self._count += 1
            self._note_offset(records[index])
            if self._count == self._limit:
                for unfinished in records[index:]:
                    self._note_offset(unfinished)
                error = StreamlinkError(
                    f"{self._limit} records in a row failed, the last because: "
                    f"{each.refusals[0].rejected}. They are still on {records[index].topic}. "
                    "Mend the cause, or pass them on as dead letters with --max-failures 0."
                )
                return Halt(max(0, index + 1 - self._limit), self._first_offsets, error)
        return None

    def _note_offset(self, record: ConsumerRecord) -> None:
        partition = TopicPartition(record.topic, record.partition)
        self._first_offsets.setdefault(partition, record.offset)
