"""The topics' names, and their creation."""

import asyncio
import re
from dataclasses import dataclass

from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType
from aiokafka.errors import NoError, TopicAlreadyExistsError, for_code

from streamlink.stream.connection import BrokerError, Connection
from streamlink.values.errors import StreamlinkError

PARTITIONS = 6
MOST_REPLICAS = 3
LARGEST_BATCH = 8 * 2**20  # after compression
_DAY_MS = 24 * 3600 * 1000
_LEGAL_NAME = re.compile(r"[A-Za-z0-9._-]{1,230}")  # Kafka allows 249, and we add suffixes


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

    def all(self) -> list[str]:
        derived = [self.nil_clusters, self.dead_letters, self.evidence, self.revisions, self.resent]
        return [self.input, self.output, self.kb_edits, *derived]

    def layout(self, name: str) -> tuple[int, dict[str, str]]:
        """The partitions and settings with which a missing topic is created."""
        compacted = {"cleanup.policy": "compact"}
        partitions, settings = {
            self.input: (PARTITIONS, _kept_for(days=7)),
            self.output: (PARTITIONS, _kept_for(days=7)),
            self.dead_letters: (1, _kept_for(days=30)),
            self.evidence: (1, _kept_for(days=7)),
            self.revisions: (1, _kept_for(days=180)),
            self.nil_clusters: (1, compacted),
            self.resent: (1, compacted),
            self.kb_edits: (1, compacted),
        }[name]
        return partitions, settings | {"max.message.bytes": str(LARGEST_BATCH)}


def _kept_for(*, days: int) -> dict[str, str]:
    return {"cleanup.policy": "delete", "retention.ms": str(days * _DAY_MS)}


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


async def create_missing(connection: Connection, topics: Topics, names: list[str]) -> None:
    """Creates those of `names` that do not exist. Existing topics are never altered."""
    async with connection.admin() as admin:
        missing = set(names) - set(await admin.list_topics())
        if not missing:
            return
        replicas = min(MOST_REPLICAS, len((await admin.describe_cluster())["brokers"]))
        response = await admin.create_topics([_new(topics, name, replicas) for name in missing])
        for name, code, message in response.topic_errors:
            if for_code(code) not in (NoError, TopicAlreadyExistsError):
                raise BrokerError(f"Cannot create the topic {name}: {message} Create it yourself.")
        await _until_listed(admin, missing)


def _new(topics: Topics, name: str, replicas: int) -> NewTopic:
    partitions, settings = topics.layout(name)
    return NewTopic(name, partitions, replicas, topic_configs=settings)


async def _until_listed(admin: AIOKafkaAdminClient, names: set[str]) -> None:
    for _ in range(200):
        if names <= set(await admin.list_topics()):
            return
        await asyncio.sleep(0.05)
    raise BrokerError(f"The broker does not list {', '.join(sorted(names))}. Check its ACLs.")
