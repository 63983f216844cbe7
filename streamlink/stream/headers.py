"""The headers that streamlink adds to an output. An input's other headers pass through."""

from collections.abc import Sequence

from aiokafka.structs import ConsumerRecord

from streamlink.values.records import SCHEMA

Headers = Sequence[tuple[str, bytes | None]]

SCHEMA_HEADER = "streamlink-schema"
REVISION_HEADER = "streamlink-revision"  # a tombstone has no value to carry its revision
ORIGIN_HEADER = "streamlink-origin"  # TOPIC:PARTITION:OFFSET of the input, if it came from Kafka
_RESENT = ("streamlink-resent", b"1")  # on an input that was a dead letter
_OURS = {SCHEMA_HEADER, REVISION_HEADER, ORIGIN_HEADER, _RESENT[0]}
_SCHEMA = (SCHEMA_HEADER, str(SCHEMA).encode())


def output_headers(revision: str, origin: ConsumerRecord | None) -> Headers:
    ours = [_SCHEMA, (REVISION_HEADER, revision.encode())]
    if origin is None:
        return ours
    passed = [header for header in origin.headers if header[0] not in _OURS]
    place = f"{origin.topic}:{origin.partition}:{origin.offset}"
    return [*passed, *ours, (ORIGIN_HEADER, place.encode())]


def marked_resent(headers: Headers) -> Headers:
    return headers if _RESENT in headers else [*headers, _RESENT]


def is_resent(record: ConsumerRecord) -> bool:
    return _RESENT in record.headers
