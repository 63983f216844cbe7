"""Reads the records of the public topics, only as far as is needed to pass them on."""

import logging
import re
import zlib
from contextlib import suppress
from typing import Any

import msgspec
import orjson
from aiokafka.structs import ConsumerRecord

from streamlink.stream.kafka.headers import revision_of_output
from streamlink.stream.kafka.reading import location
from streamlink.values.formats import check_format
from streamlink.values.records import SCHEMA, NilCluster
from streamlink.values.revision import PublishedRecord

log = logging.getLogger(__name__)


class OutputRecord(msgspec.Struct):
    """A record of the output topic. Parsing all of it would be most of a subscriber's work."""

    id: str
    result: PublishedRecord
    json: bytes | None  # None withdraws the article
    entities: list[str] = []
    corrects: bool = False

    def line(self) -> bytes:
        """For JSON Lines. A withdrawal is a record with no mentions."""
        if self.json is None:
            stub = {"schema": SCHEMA, "id": self.id, "revision": self.result.revision.label}
            stub |= {"mentions": [], "entities": [], "withdrawn": True}
            if self.result.revision.status == "withheld":
                stub["withheld"] = True
            return orjson.dumps(stub) + b"\n"
        return self.json.replace(b"\n", b" ") + b"\n"


class _Versioned(msgspec.Struct, gc=False):
    schema: int


class _Identified(msgspec.Struct, gc=False):
    id: str


class _Envelope(_Versioned):
    id: str
    revision: str
    entities: list[_Identified]


_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError)
_KB_FIELDS = re.compile(rb'"kb_generation": ?"[^"]*", ?"kb_edits": ?\d+')
_VERSION = msgspec.json.Decoder(_Versioned)
_ENVELOPE = msgspec.json.Decoder(_Envelope)
_CLUSTER = msgspec.json.Decoder(NilCluster)


def decode_output(record: ConsumerRecord) -> OutputRecord | None:
    """None, with a warning in the log, for a record that streamlink did not write."""
    if record.value is None and record.key is not None:
        result = PublishedRecord(revision_of_output(record, None), None, record.timestamp)
        return OutputRecord(record.key.decode(errors="backslashreplace"), result, None)
    if not (known := _decode(record, _ENVELOPE, "linked article")):
        return None
    _check_schema(known.schema, record)
    revision = revision_of_output(record, known.revision)
    result = PublishedRecord(revision, digest(record.value), record.timestamp)
    return OutputRecord(known.id, result, record.value, [entity.id for entity in known.entities])


def digest(record: bytes) -> int:
    """A checksum without the KB's version, so that an unchanged relinking counts as a repeat."""
    return zlib.crc32(_KB_FIELDS.sub(b"", record, count=1))


def decode_cluster(record: ConsumerRecord) -> NilCluster | None:
    """None for the tombstone of an expired cluster, or a record that streamlink did not write."""
    if record.value is None or not (cluster := _decode(record, _CLUSTER, "NIL cluster")):
        return None
    _check_schema(cluster["schema"], record)
    return cluster


def _decode(record: ConsumerRecord, decoder: msgspec.json.Decoder, kind: str) -> Any:
    try:
        return decoder.decode(record.value or b"")
    except _UNREADABLE:
        with suppress(*_UNREADABLE):  # a newer schema may have other fields
            _check_schema(_VERSION.decode(record.value or b"").schema, record)
    log.warning("Skipped %s: it is not a %s.", location(record), kind)
    return None


def _check_schema(schema: int, record: ConsumerRecord) -> None:
    check_format(f"A record of {record.topic}", schema, SCHEMA)
