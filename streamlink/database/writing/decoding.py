"""Checks all that the database will take from a record, so that no record can fail a batch."""

import json
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
import orjson

from streamlink.articles.limits import MAX_REVISION_LENGTH
from streamlink.database.columns import as_key, as_text, as_time
from streamlink.stream.subscription.decoding import digest
from streamlink.values.formats import check_format
from streamlink.values.records import SCHEMA, NameType
from streamlink.values.revision import PublishedRecord, Revision

Id = Annotated[str, msgspec.Meta(min_length=1)]
Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
Large = Annotated[int, msgspec.Meta(ge=0, lt=2**62)]

_UNSTORABLE_ESCAPE = re.compile(rb"\\u(?:0000|[dD][89a-fA-F])")


UNREADABLE = (ValueError, RecursionError)  # what decoding a bad record raises


class Link(msgspec.Struct, frozen=True, gc=False):
    id: Id
    title: str = ""
    qid: str | None = None
    url: str | None = None


class Nil(msgspec.Struct, gc=False):
    id: Id = msgspec.field(name="cluster")
    title: str = msgspec.field(name="name", default="")


class Mention(msgspec.Struct, gc=False):
    start: Count
    end: Count
    text: str
    field: Literal["title", "text"] = "text"
    type: NameType = "MISC"
    confidence: float | None = None
    entity: Link | None = None
    nil: Nil | None = None

    def __post_init__(self) -> None:
        if self.entity is None and self.nil is None:
            raise ValueError("a mention has neither `entity` nor `nil`")


class Entity(msgspec.Struct, gc=False):
    id: Id
    name: str
    type: NameType = "MISC"
    nil: bool = False
    salience: float = 0.0
    kind: str | None = None
    ids: list[str] = []
    attributes: dict[str, object] = {}


class Article(msgspec.Struct, gc=False):
    schema: int
    id: Id
    revision: Annotated[str, msgspec.Meta(max_length=MAX_REVISION_LENGTH)]
    mentions: list[Mention]
    entities: list[Entity]
    published: str | None = None
    kb_generation: str = ""
    kb_edits: Large = 0
    title: str | None = None
    text: str | None = None
    url: str | None = None
    story: str | None = None
    duplicate_of: str | None = None
    meta: object = None
    kept: object = None
    withdrawn: bool = False
    withheld: bool = False
    outdated: bool = False

    def __post_init__(self) -> None:
        self.id = as_key(self.id)
        # Refuses what no linker could have written, such as endless nesting.
        orjson.dumps([self.meta, self.kept, [entity.attributes for entity in self.entities]])
        if self.published is not None:
            try:
                moment = datetime.fromisoformat(self.published)
                self.published = as_time(moment if moment.tzinfo else moment.replace(tzinfo=UTC))
            except (ValueError, OverflowError):
                raise ValueError("`published` is no ISO 8601 time") from None


class Cluster(msgspec.Struct, gc=False):
    schema: int
    id: Id
    revision: Large
    name: str
    articles: Large
    type: NameType = "MISC"
    aliases: list[str] = []
    examples: list[str] = []
    merged_into: Id | None = None
    entity: Link | None = None
    rejected: bool = False

    def __post_init__(self) -> None:
        self.id = as_key(self.id)
        self.merged_into = self.merged_into and as_key(self.merged_into)


class ArticleUpdate(NamedTuple):
    """A record of an article. `json` and `article` are None for a withdrawal."""

    id: str
    result: PublishedRecord
    json: bytes | None
    article: Article | None
    withdrawn_in: Literal["this input", "an earlier input"] | None = None  # of the same run


class ClusterUpdate(NamedTuple):
    """A record of a cluster, or None for its tombstone."""

    id: str
    cluster: Cluster | None


Update = ArticleUpdate | ClusterUpdate

decode_article = msgspec.json.Decoder(Article).decode
decode_cluster = msgspec.json.Decoder(Cluster).decode


def update_of(record: Mapping[str, Any]) -> Update | None:
    """For a record that no topic has ordered. None if the linker knew it to be outdated."""
    if "mentions" not in record and "merged_into" not in record:
        raise ValueError(
            "it is no linked article or NIL cluster; run `streamlink link` on articles"
        )
    if isinstance(schema := record.get("schema"), int):
        check_format("it", schema, SCHEMA)
    try:
        data = storable(msgspec.json.encode(record))
    except UnicodeEncodeError:
        data = msgspec.json.encode(_storable_value(record))
    if "mentions" not in record:
        return ClusterUpdate((cluster := decode_cluster(data)).id, cluster)
    if (article := decode_article(data)).outdated:
        return None
    if article.withdrawn:
        taken = Revision.from_label(
            article.revision, "withheld" if article.withheld else "withdrawn"
        )
        return ArticleUpdate(article.id, PublishedRecord(taken, None, 0), None, None)
    result = PublishedRecord(Revision.from_label(article.revision), digest(data), 0)
    return ArticleUpdate(article.id, result, data, article)


def storable(record: bytes) -> bytes:
    """The record with each of its strings as `as_text` gives it."""
    if not _UNSTORABLE_ESCAPE.search(record):
        return record
    return msgspec.json.encode(_storable_value(json.loads(record)))


def _storable_value(value: object) -> object:
    if isinstance(value, dict):
        return {as_text(key): _storable_value(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_storable_value, value))
    return as_text(value) if isinstance(value, str) else value
