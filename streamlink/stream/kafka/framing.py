"""Confluent's framing of a key or a value: a zero byte, a schema's id in four bytes, the data."""

import io
from collections.abc import Sequence
from typing import Any

import orjson
from aiokafka.structs import ConsumerRecord

from streamlink.articles.errors import BadArticle
from streamlink.articles.options import DEFAULT_OPTIONS, ReadOptions
from streamlink.stream.kafka.schema_registry import Schema, SchemaRegistry

_PREFIX = 5
_LONG = 8  # the bytes of a key from Kafka's own LongSerializer, which often starts with a zero


def schema_id(data: bytes | None) -> int | None:
    """None if it is not framed."""
    if not data or data[0] or len(data) <= _PREFIX:
        return None
    return int.from_bytes(data[1:_PREFIX]) or None


def schema_ids(record: ConsumerRecord) -> list[int]:
    return [found for data in (record.value, record.key) if (found := schema_id(data))]


def lacking_schemas(
    records: Sequence[ConsumerRecord], registry: SchemaRegistry
) -> list[ConsumerRecord]:
    """Loads the records' schemas, and returns the records that cannot be read yet. It blocks."""
    missing = registry.load(each for record in records for each in schema_ids(record))
    return [record for record in records if not missing.isdisjoint(schema_ids(record))]


def unframed_value(data: bytes, registry: SchemaRegistry | None, options: ReadOptions) -> bytes:
    """A framed value as JSON, and any other as it is. Raises BadArticle."""
    if (number := schema_id(data)) is None:
        return data
    payload = data[_PREFIX:]
    if registry is None:
        if payload.startswith((b"{", b"[")):
            return payload
        raise BadArticle(
            f"this is binary data framed with the schema id {number}, as Avro and Protobuf are; "
            "give --schema-registry URL to read Avro"
        )
    schema = registry[number]
    if schema.avro is None and schema.problem is None:
        return payload
    value = _decoded(payload, schema, options)
    if not isinstance(value, dict | list | str):
        raise BadArticle(f"expected an Avro record with named fields, found {value!r:.40}")
    return orjson.dumps(value)


def unframed_key(data: bytes, registry: SchemaRegistry | None) -> bytes | str:
    """The string or number in a framed key. Any other stays as it is: binary keys can look framed.

    The result depends on the key alone, so that a tombstone gets the same id as its article.
    """
    if (number := schema_id(data)) is None:
        return data
    try:
        value = _decoded(data[_PREFIX:], registry[number] if registry else Schema())
    except (BadArticle, ValueError):
        return data
    if isinstance(value, dict) and len(value) == 1:  # as Kafka Connect and ksqlDB wrap a key
        [value] = value.values()
    if type(value) is int and (registry or len(data) != _LONG):
        return str(value)
    return value if isinstance(value, str) and value else data


def _decoded(payload: bytes, schema: Schema, options: ReadOptions = DEFAULT_OPTIONS) -> Any:
    if schema.problem:
        raise BadArticle(schema.problem)
    if schema.avro is None:
        return orjson.loads(payload)
    from streamlink.articles.formats.containers.rows import as_json_value

    stream = io.BytesIO(payload)
    value = schema.avro.read(stream)
    if stream.read(1):
        raise BadArticle("the Avro data is longer than its schema says")
    return as_json_value(value, options)
