"""What an operator decides about a worker."""

from dataclasses import dataclass
from pathlib import Path

from streamlink.articles.options import DEFAULT_OPTIONS, ReadOptions
from streamlink.memory.settings import MemorySettings
from streamlink.stream.connection import Connection
from streamlink.stream.kafka.schema_registry import SchemaRegistry
from streamlink.stream.kafka.topics import Topics


@dataclass(frozen=True, kw_only=True)
class WorkerSettings:
    connection: Connection
    topics: Topics
    group: str
    replaces_group: str | None = None  # the group that has written the output so far
    memory: MemorySettings
    read_options: ReadOptions = DEFAULT_OPTIONS
    registry: SchemaRegistry | None = None
    from_latest: bool  # where a new group starts
    state: Path | None  # None: the memory is rebuilt from Kafka at each start
    host: str
    port: int | None  # None: no HTTP server
    max_failures: int  # in a row; 0 means no limit
    stall_seconds: float
