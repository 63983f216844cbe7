"""The public record of an input that could not be linked."""

from typing import Literal, NotRequired, TypedDict

DeadLetterKind = Literal["unreadable", "embargoed", "too-large", "failed"]


class Bytes(TypedDict):
    """Bytes as they came: as text if they are UTF-8, otherwise in base64."""

    encoding: Literal["utf-8", "base64"]
    data: str


class Header(TypedDict):
    """A Kafka header."""

    name: str
    value: Bytes | None


class Origin(TypedDict):
    """Where a record lay. `timestamp` is Kafka's, in epoch milliseconds."""

    topic: str
    partition: int
    offset: int
    timestamp: int


class DeadLetter(TypedDict):
    """A rejected record. If `truncated`, it was too large to copy and only its origin has it."""

    schema: int
    kind: DeadLetterKind
    reason: str
    rejected_at: str
    origin: Origin
    key: Bytes | None
    value: Bytes | None
    headers: list[Header]
    embargoed_until: NotRequired[str]
    truncated: NotRequired[bool]
    done: NotRequired[list[str]]
