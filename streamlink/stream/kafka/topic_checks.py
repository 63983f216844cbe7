"""What an existing topic must be like, so that nothing on it is lost and no worker stalls."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from aiokafka.partitioner import DefaultPartitioner

from streamlink.stream.connection import PRODUCER_BATCH_BYTES

LARGEST_BATCH = 8 * 2**20  # after compression
_SMALLEST_LIMIT = PRODUCER_BATCH_BYTES + 64 * 1024  # with room for data that does not compress


class TopicRequirements(NamedTuple):
    one_partition: bool = False  # its readers need one order for all records
    only_key: bytes | None = None  # its one key; extra partitions are fine if this maps to 0
    every_record: bool = False  # records share keys, so compaction would drop some
    for_ever: bool = False  # the last record of each key must never be deleted
    full_batches: bool = False  # it must accept the producer's largest batch
    retention_ms: float = 0  # the least time for which it must keep a record


class BadSetting(NamedTuple):
    setting: str
    reason: str
    right_value: str


def retention_ms(settings: Mapping[str, str]) -> float:
    """Infinite if the topic deletes nothing by age; 0 if its settings are unknown."""
    kept = int(settings.get("retention.ms", 0))
    return math.inf if kept < 0 else kept


def as_setting(retention: float) -> str:
    return "-1" if retention == math.inf else str(int(retention))


def refusal(
    broker: str, name: str, needs: TopicRequirements, partitions: int, settings: Mapping[str, str]
) -> str | None:
    """One line with the topic, its bad values and the command that mends them."""
    if needs.one_partition and not _only_first_is_used(partitions, needs.only_key):
        return (
            f"The topic {name} has {partitions} partitions, but its records need the single order "
            "of 1. Delete it, and it will be created anew: "
            f"kafka-topics.sh --bootstrap-server {broker} --delete --topic {name}"
        )
    if faults := list(_bad_settings(needs, settings)):
        found = ", and ".join(f"{f.setting}={settings[f.setting]}, {f.reason}" for f in faults)
        changes = ",".join(f"{fault.setting}={fault.right_value}" for fault in faults)
        return (
            f"The topic {name} has {found}. Mend it: kafka-configs.sh --bootstrap-server {broker} "
            f"--alter --topic {name} --add-config {changes}"
        )
    return None


def _only_first_is_used(partitions: int, key: bytes | None) -> bool:
    numbers = list(range(partitions))
    return partitions == 1 or (key is not None and DefaultPartitioner()(key, numbers, numbers) == 0)


def _bad_settings(needs: TopicRequirements, settings: Mapping[str, str]) -> Iterator[BadSetting]:
    """A setting that the broker does not report is taken to be right."""
    policy = settings.get("cleanup.policy", "")
    by_size = int(settings.get("retention.bytes", -1)) >= 0
    if needs.every_record and "compact" in policy:
        yield BadSetting("cleanup.policy", "which drops records that share a key", "delete")
    if needs.for_ever and "delete" in policy and (by_size or retention_ms(settings) < math.inf):
        yield BadSetting(
            "cleanup.policy", "which deletes records that are still in force", "compact"
        )
    if needs.retention_ms:
        too_soon = "which can delete records before the dead letters that need them"
        if "retention.ms" in settings and retention_ms(settings) < needs.retention_ms:
            yield BadSetting("retention.ms", too_soon, as_setting(needs.retention_ms))
        if by_size:
            yield BadSetting("retention.bytes", too_soon, "-1")
    limit = int(settings.get("max.message.bytes", LARGEST_BATCH))
    if needs.full_batches and limit < _SMALLEST_LIMIT:
        reason = f"which is under the {_SMALLEST_LIMIT} that a batch can take"
        yield BadSetting("max.message.bytes", reason, str(LARGEST_BATCH))
