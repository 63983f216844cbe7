"""The topics' names, their creation, and the check of those that exist."""

import asyncio
import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType
from aiokafka.errors import (
    InvalidReplicationFactorError,
    NoError,
    TopicAlreadyExistsError,
    TopicAuthorizationFailedError,
    for_code,
)

from streamlink.stream.connection import BrokerError, Connection
from streamlink.stream.kafka.topic_checks import (
    LARGEST_BATCH,
    TopicRequirements,
    as_setting,
    refusal,
    retention_ms,
)
from streamlink.values.errors import StreamlinkError

PARTITIONS = 6
MOST_REPLICAS = 3
EVIDENCE_KEY = b"evidence"
_DAY_MS = 24 * 3600 * 1000
_LEGAL_NAME = re.compile(r"[A-Za-z0-9._-]{1,230}")  # Kafka allows 249, and we add suffixes
_log = logging.getLogger(__name__)
# Only a process that keeps a log mentions the optional DescribeConfigs grant; commands do not.
_log.addHandler(logging.NullHandler())


class Layout(NamedTuple):
    """How a missing topic is created, and what an existing one must be like."""

    partitions: int
    settings: dict[str, str]
    needs: TopicRequirements | None = None


@dataclass(frozen=True)
class _AfterOutput:
    """The name of a topic that is the output's name and a suffix."""

    suffix: str

    def __get__(self, topics: "Topics", _: type) -> str:
        return topics.output + self.suffix


@dataclass(frozen=True, kw_only=True)
class Topics:
    """State topics are named after the output, so another output never touches live state."""

    input: str = "articles"
    output: str = "linked-entities"
    kb_edits: str = "kb-edits"

    nil_clusters = _AfterOutput(".nil-clusters")
    dead_letters = _AfterOutput(".dead-letters")
    evidence = _AfterOutput(".evidence")
    revisions = _AfterOutput(".revisions")
    resent = _AfterOutput(".resent")
    group = _AfterOutput(".group")

    def __post_init__(self) -> None:
        for name in (self.input, self.output, self.kb_edits):
            if not _LEGAL_NAME.fullmatch(name):
                raise StreamlinkError(
                    f"{name!r} cannot name a topic. Use up to 230 letters, digits, `.`, `_` or `-`."
                )
        if len(set(self.all())) < len(self.all()):
            raise StreamlinkError(
                f"The input ({self.input}), the output ({self.output}) and the edits "
                f"({self.kb_edits}) each need a topic of their own."
            )

    def all(self) -> list[str]:
        return [self.input, self.output, self.kb_edits, *(self.output + each for each in SUFFIXES)]

    def worker_grants(self) -> dict[str, str]:
        """The ACL operations that a worker needs on each topic."""
        return {
            **dict.fromkeys(self.all(), "Read and Write"),
            **dict.fromkeys([self.input, self.kb_edits], "Read"),
            **dict.fromkeys([self.output, self.dead_letters], "Write"),
            self.resent: "Describe",
        }

    def layout(self, name: str, letters_kept_ms: float = 0) -> Layout:
        compacted = {"cleanup.policy": "compact"}
        revisions = _kept_for(max(180 * _DAY_MS, letters_kept_ms)) | {"retention.bytes": "-1"}
        log = TopicRequirements(one_partition=True, every_record=True, full_batches=True)
        table = TopicRequirements(one_partition=True, for_ever=True, full_batches=True)
        week, month = _kept_for(7 * _DAY_MS), _kept_for(30 * _DAY_MS)
        return {
            self.input: Layout(PARTITIONS, week),
            self.output: Layout(PARTITIONS, week),
            self.dead_letters: Layout(1, month, TopicRequirements(every_record=True)),
            self.evidence: Layout(1, week, log._replace(only_key=EVIDENCE_KEY)),
            self.revisions: Layout(1, revisions, log._replace(retention_ms=letters_kept_ms)),
            self.nil_clusters: Layout(1, compacted, table._replace(one_partition=False)),
            self.resent: Layout(1, compacted, table),
            self.group: Layout(1, compacted, table),
            self.kb_edits: Layout(1, compacted, TopicRequirements(for_ever=True)),
        }[name]


SUFFIXES = tuple(each.suffix for each in vars(Topics).values() if isinstance(each, _AfterOutput))


def _kept_for(milliseconds: float) -> dict[str, str]:
    return {"cleanup.policy": "delete", "retention.ms": as_setting(milliseconds)}


async def existing_topics(connection: Connection) -> set[str]:
    """Ask this before reading a topic: naming a missing one can make the broker create it."""
    async with connection.admin() as admin:
        return set(await admin.list_topics())


async def topic_settings(admin: AIOKafkaAdminClient, name: str) -> dict[str, str]:
    """Every setting in force, such as `retention.ms`.

    Empty if the broker will not tell: the topic is missing, or this user lacks DescribeConfigs.
    """
    [response] = await admin.describe_configs([ConfigResource(ConfigResourceType.TOPIC, name)])
    [(*_, entries)] = response.resources
    return {setting: value for setting, value, *_ in entries if value is not None}


async def create_missing(
    connection: Connection, topics: Topics, names: list[str], grants: Mapping[str, str] = {}
) -> None:
    """Creates those of `names` that do not exist, and refuses any whose layout would lose data.

    Existing topics are never altered. `grants` has the ACL operations that the caller needs on
    each topic, for the error messages. The default is Write.
    """
    async with connection.admin() as admin:
        described = {each["topic"]: each["partitions"] for each in await admin.describe_topics()}
        letters_kept = await _letters_kept_ms(admin, topics) if topics.revisions in names else 0
        for name in names:
            if name in described and (needs := topics.layout(name, letters_kept).needs):
                await _check(admin, connection.broker, name, needs, len(described[name]))
        if missing := [name for name in names if name not in described]:
            # Kafka lists only the brokers that are up, but any replica shows one that is down.
            brokers = {each["node_id"] for each in (await admin.describe_cluster())["brokers"]}
            for partitions in described.values():
                brokers.update(*(partition["replicas"] for partition in partitions))
            layouts = {name: topics.layout(name, letters_kept) for name in missing}
            needed = {name: grants.get(name, "Write") for name in missing}
            await _create(admin, layouts, needed, fewest_replicas=min(MOST_REPLICAS, len(brokers)))
            await _until_listed(admin, needed)


async def _letters_kept_ms(admin: AIOKafkaAdminClient, topics: Topics) -> float:
    if topics.dead_letters in await admin.list_topics():
        return retention_ms(await topic_settings(admin, topics.dead_letters))
    return retention_ms(topics.layout(topics.dead_letters).settings)


async def _check(
    admin: AIOKafkaAdminClient, broker: str, name: str, needs: TopicRequirements, partitions: int
) -> None:
    settings = await topic_settings(admin, name)
    if problem := refusal(broker, name, needs, partitions, settings):
        raise BrokerError(problem)
    if not settings:
        _log.warning(
            "The settings of the topic %s cannot be read, so they are not checked. "
            "Grant this user DescribeConfigs on it.",
            name,
            extra={"fields": {"topic": name}},
        )


async def _create(
    admin: AIOKafkaAdminClient,
    layouts: dict[str, Layout],
    grants: Mapping[str, str],
    *,
    fewest_replicas: int,
) -> None:
    """Asks for the most replicas first: the controller also counts brokers that are down."""
    limit = {"max.message.bytes": str(LARGEST_BATCH)}
    for replicas in range(MOST_REPLICAS, fewest_replicas - 1, -1):
        response = await admin.create_topics(
            [
                NewTopic(name, partitions, replicas, topic_configs=settings | limit)
                for name, (partitions, settings, _) in layouts.items()
            ]
        )
        failures = [
            (name, for_code(code), message)
            for name, code, message in response.topic_errors
            if for_code(code) not in (NoError, TopicAlreadyExistsError)
        ]
        if not failures:
            return
        name, error, message = min(failures, key=lambda each: list(layouts).index(each[0]))
        if error is TopicAuthorizationFailedError:
            raise BrokerError(
                f"This user may neither see nor create the topic {name}. Grant {grants[name]} "
                "on it with kafka-acls.sh, and Create if it does not exist."
            )
        if error is not InvalidReplicationFactorError:
            raise BrokerError(f"Cannot create the topic {name}: {message} Create it yourself.")
    raise BrokerError(
        f"Cannot create the topic {name} with {fewest_replicas} replicas: {message} "
        "Start the brokers that are down, or create it yourself."
    )


async def _until_listed(admin: AIOKafkaAdminClient, grants: Mapping[str, str]) -> None:
    for _ in range(200):
        if not (unlisted := grants.keys() - set(await admin.list_topics())):
            return
        await asyncio.sleep(0.05)
    name = min(unlisted)
    raise BrokerError(
        f"The broker does not list the topic {name}. "
        f"Grant this user {grants[name]} on it with kafka-acls.sh."
    )
