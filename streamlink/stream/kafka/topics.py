"""The topics' names, their creation, and the check of those that exist."""

import asyncio
import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass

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


@dataclass(frozen=True, kw_only=True)
class Topics:
    """State topics are named after the output, so another output never touches live state."""

    input: str = "articles"
    output: str = "linked-entities"
    kb_edits: str = "kb-edits"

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

    @property
    def nil_clusters(self) -> str:
        return f"{self.output}.nil-clusters"

    @property
    def dead_letters(self) -> str:
        return f"{self.output}.dead-letters"

    @property
    def evidence(self) -> str:
        return f"{self.output}.evidence"

    @property
    def revisions(self) -> str:
        return f"{self.output}.revisions"

    @property
    def resent(self) -> str:
        return f"{self.output}.resent"

    @property
    def group(self) -> str:
        return f"{self.output}.group"

    def all(self) -> list[str]:
        return [self.input, self.output, self.kb_edits, *self._named_after_output()]

    @classmethod
    def suffixes(cls) -> tuple[str, ...]:
        return tuple(name.removeprefix(cls.output) for name in cls()._named_after_output())

    def _named_after_output(self) -> list[str]:
        return [
            self.nil_clusters,
            self.dead_letters,
            self.evidence,
            self.revisions,
            self.resent,
            self.group,
        ]

    def worker_grants(self) -> dict[str, str]:
        """The ACL operations that a worker needs on each topic."""
        return {
            **dict.fromkeys(self.all(), "Read and Write"),
            **dict.fromkeys([self.input, self.kb_edits], "Read"),
            **dict.fromkeys([self.output, self.dead_letters], "Write"),
            self.resent: "Describe",
        }

    def layout(self, name: str, letters_kept_ms: float = 0) -> tuple[int, dict[str, str]]:
        """The partitions and settings with which a missing topic is created."""
        compacted = {"cleanup.policy": "compact"}
        revisions = _kept_for(max(180 * _DAY_MS, letters_kept_ms)) | {"retention.bytes": "-1"}
        partitions, settings = {
            self.input: (PARTITIONS, _kept_for(7 * _DAY_MS)),
            self.output: (PARTITIONS, _kept_for(7 * _DAY_MS)),
            self.dead_letters: (1, _kept_for(30 * _DAY_MS)),
            self.evidence: (1, _kept_for(7 * _DAY_MS)),
            self.revisions: (1, revisions),
            self.nil_clusters: (1, compacted),
            self.resent: (1, compacted),
            self.group: (1, compacted),
            self.kb_edits: (1, compacted),
        }[name]
        return partitions, settings | {"max.message.bytes": str(LARGEST_BATCH)}

    def needs(self, name: str, letters_kept_ms: float) -> TopicRequirements | None:
        """What a topic must be like, whoever created it. Any input or output will do."""
        log = TopicRequirements(one_partition=True, every_record=True, full_batches=True)
        table = TopicRequirements(one_partition=True, for_ever=True, full_batches=True)
        return {
            self.dead_letters: TopicRequirements(every_record=True),
            self.evidence: log._replace(only_key=EVIDENCE_KEY),
            self.revisions: log._replace(retention_ms=letters_kept_ms),
            self.nil_clusters: TopicRequirements(for_ever=True, full_batches=True),
            self.resent: table,
            self.group: table,
            self.kb_edits: TopicRequirements(for_ever=True),
        }.get(name)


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
            if name in described and (needs := topics.needs(name, letters_kept)):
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
    return retention_ms(topics.layout(topics.dead_letters)[1])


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
    layouts: dict[str, tuple[int, dict[str, str]]],
    grants: Mapping[str, str],
    *,
    fewest_replicas: int,
) -> None:
    """Asks for the most replicas first: the controller also counts brokers that are down."""
    for replicas in range(MOST_REPLICAS, fewest_replicas - 1, -1):
        response = await admin.create_topics(
            [
                NewTopic(name, partitions, replicas, topic_configs=settings)
                for name, (partitions, settings) in layouts.items()
            ]
        )
        failures = [
            (name, for_code(code), message)
            for name, code, message in response.topic_errors
            if for_code(code) not in (NoError, TopicAlreadyExistsError)
        ]
        if not failures:
            return
        name, error, message = failures[0]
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
