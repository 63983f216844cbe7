"""The JSON Schemas of the public records, generated from their types."""

from typing import Any

import msgspec

from streamlink.articles.records.schema import InputRecord
from streamlink.kb.entries import Entry
from streamlink.values.records import DeadLetter, LinkedArticle, NilCluster

RECORDS: dict[str, Any] = {
    "article": InputRecord,
    "linked-article": LinkedArticle,
    "nil-cluster": NilCluster,
    "dead-letter": DeadLetter,
    "entity": Entry,
}


def json_schema(name: str) -> dict[str, Any]:
    """The record's own fields stand at the top, where code generators look for them."""
    schema = msgspec.json.schema(RECORDS[name])
    parts = schema.pop("$defs")
    record = parts.pop(schema.pop("$ref").rpartition("/")[2])
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | record | schema | ({"$defs": parts} if parts else {})
