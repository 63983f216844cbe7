"""Encoding and decoding the records of the dead-letter topic."""

import base64
import re
from datetime import UTC, datetime

import msgspec
import orjson
from aiokafka.structs import ConsumerRecord

from streamlink.values.errors import StreamlinkError
from streamlink.values.formats import check_format
from streamlink.values.records import SCHEMA, Bytes, DeadLetter, DeadLetterKind

_LONGEST_REASON = 1000
_LONGEST_SHORT_KEY = 500
_MOST_SHORT_DONE = 2000
_LARGEST_COPY = 20 * 2**20


def dead_letter(record: ConsumerRecord, kind: DeadLetterKind, reason: str) -> DeadLetter:
    copied = record.serialized_value_size <= _LARGEST_COPY
    letter: DeadLetter = {
        "schema": SCHEMA,
        "kind": kind,
        "reason": reason[:_LONGEST_REASON].encode(errors="backslashreplace").decode(),
        "rejected_at": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "origin": {
            "topic": record.topic,
            "partition": record.partition,
            "offset": record.offset,
            "timestamp": record.timestamp,
        },
        "key": _wrap(record.key),
        "value": _wrap(record.value) if copied else None,
        "headers": [{"name": name, "value": _wrap(value)} for name, value in record.headers],
    }
    return letter if copied else truncated(letter)


def truncated(letter: DeadLetter) -> DeadLetter:
    """The letter without its copy of the record. A short key stays, to identify the article."""
    key = letter["key"]
    key = key if key and len(key["data"]) <= _LONGEST_SHORT_KEY else None
    done = letter.get("done", [])[:_MOST_SHORT_DONE]
    return {**letter, "key": key, "value": None, "headers": [], "truncated": True, "done": done}


def decode_dead_letter(data: bytes) -> DeadLetter:
    """Raises StreamlinkError if it is no dead letter, or one of a newer schema."""
    try:
        letter = orjson.loads(data)
        check_format("A dead letter", letter["schema"], SCHEMA)
        return _checked(msgspec.convert(letter, DeadLetter))
    except (ValueError, TypeError, KeyError, msgspec.ValidationError) as error:
        raise StreamlinkError(f"A record is not a dead letter: {error}") from error


def _checked(letter: DeadLetter) -> DeadLetter:
    """Raises ValueError for a field that has the right type but cannot be used."""
    for wrapped in (letter["key"], letter["value"], *(h["value"] for h in letter["headers"])):
        unwrap(wrapped)
    if (until := letter.get("embargoed_until")) is not None:
        datetime.fromisoformat(until)
    origin = letter["origin"]
    is_topic = re.fullmatch(r"[\w.-]{1,249}", origin["topic"], re.ASCII)
    if not is_topic or not 0 <= origin["offset"] < 2**63:
        raise ValueError("its origin is no place in Kafka")
    return letter


def unwrap(wrapped: Bytes | None) -> bytes | None:
    if wrapped is None:
        return None
    data = wrapped["data"].encode()
    return base64.b64decode(data) if wrapped["encoding"] == "base64" else data


def _wrap(data: bytes | None) -> Bytes | None:
    if data is None:
        return None
    try:
        return {"encoding": "utf-8", "data": data.decode()}
    except UnicodeDecodeError:
        return {"encoding": "base64", "data": base64.b64encode(data).decode()}
