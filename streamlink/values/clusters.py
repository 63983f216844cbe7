"""The public record of a NIL cluster."""

from typing import TypedDict

from streamlink.values.records import NameType


class NilCluster(TypedDict):
    """An entity that the KB lacks. Once `merged_into` is set, that cluster stands for this one."""

    schema: int
    id: str
    revision: int
    name: str
    aliases: list[str]
    type: NameType
    first_seen: str | None
    last_seen: str | None
    articles: int
    related: list[str]
    examples: list[str]
    merged_into: str | None
