"""The headers that streamlink writes. An input's other headers pass through to its output."""

import contextlib
from collections.abc import Iterable, Sequence

import msgspec
from aiokafka.structs import ConsumerRecord

from streamlink.values.records import SCHEMA
from streamlink.values.revision import Place, Revision, Status

Headers = Sequence[tuple[str, bytes | None]]

SCHEMA_HEADER = "streamlink-schema"
REVISION_HEADER = "streamlink-revision"  # a tombstone has no value to carry its revision
ORIGIN_HEADER = "streamlink-origin"  # TOPIC:PARTITION:OFFSET of the input, if it came from Kafka
_RECEIVED = "streamlink-received"  # PARTITION:OFFSET:TIMESTAMP at which the input first came
_WITHHELD = ("streamlink-withheld", b"1")  # on the tombstone of an article that may be released
_RESENT = ("streamlink-resent", b"1")  # on an input that was a dead letter
_DONE = "streamlink-done"  # on a resent input: the items that need not be linked again
_RELINK = "streamlink-relink"  # on the copy of an input that is to be linked again
_SEQUENCE = "streamlink-sequence"  # on an input: orders those that have one timestamp
_SCHEMA = (SCHEMA_HEADER, str(SCHEMA).encode())
_OURS = {SCHEMA_HEADER, REVISION_HEADER, ORIGIN_HEADER, _RECEIVED, _WITHHELD[0], _RESENT[0], _DONE}
_OURS |= {_RELINK, _SEQUENCE}


class RelinkRequest(msgspec.Struct):
    """What to take from the copy of an input record."""

    output: str  # workers that write another topic skip the record
    edits: int  # the version of the newest KB edit at the time
    articles: dict[str, tuple[str | None, int]]  # id -> the version and digest of its result
    format: int = 1


def output_headers(revision: Revision, origin: ConsumerRecord | None) -> Headers:
    headers: list[tuple[str, bytes | None]] = [_SCHEMA, (REVISION_HEADER, revision.label.encode())]
    if origin is not None:
        place = f"{origin.topic}:{origin.partition}:{origin.offset}"
        headers = [*_passed(origin.headers), *headers, (ORIGIN_HEADER, place.encode())]
    if revision.place is not None:
        headers.append(_received(revision.place))
    if revision.status == "withheld":
        headers.append(_WITHHELD)
    return headers


def revision_of_output(output: ConsumerRecord, label: str | None) -> Revision:
    """`label` is the one in the record's value, or None for a tombstone."""
    headers = dict(output.headers)
    status: Status = "usable"
    if label is None:
        status = "withheld" if _WITHHELD[0] in headers else "withdrawn"
        label = (headers.get(REVISION_HEADER) or b"").decode(errors="replace")
    if not label:  # a tombstone that streamlink did not write
        return Revision(None, Place(output.timestamp, output.offset), status)
    place = _place_in(headers.get(_RECEIVED))
    if place is None:
        return Revision.from_label(label, status)
    unversioned = Revision(None, place, status)
    return unversioned if unversioned.label == label else Revision(label, place, status)


def resent_headers(headers: Headers, place: Place, done: Iterable[str]) -> Headers:
    return [*_passed(headers), _RESENT, _received(place), (_DONE, ",".join(done).encode())]


def relink_headers(headers: Headers, place: Place, request: RelinkRequest) -> Headers:
    return [*_passed(headers), _received(place), (_RELINK, msgspec.json.encode(request))]


def relink_request(headers: Headers) -> RelinkRequest | None:
    """A request that is damaged, or of a newer format, asks for nothing."""
    for name, value in headers:
        if name == _RELINK:
            with contextlib.suppress(msgspec.DecodeError, UnicodeError):
                request = msgspec.json.decode(value or b"", type=RelinkRequest)
                if request.format == 1:
                    return request
            return RelinkRequest("", 0, {})
    return None


def origin_of_output(output: ConsumerRecord) -> tuple[str, int, int] | None:
    """The topic, partition and offset of its input."""
    try:
        topic, partition, offset = (dict(output.headers).get(ORIGIN_HEADER) or b"").split(b":")
        return topic.decode(), int(partition), int(offset)
    except ValueError:
        return None


def sequence_headers(number: int) -> Headers:
    return [(_SEQUENCE, b"%d" % number)]


def sequence_of(headers: Headers) -> int:
    number = (dict(headers).get(_SEQUENCE) or b"")[:18]
    return int(number) if number.isdigit() else 0


def is_resent(headers: Headers) -> bool:
    return _RESENT in headers


def first_place(headers: Headers, place: Place) -> Place:
    """Where an input first came. That is `place`, unless it was resent or is to be relinked."""
    if not (is_resent(headers) or relink_request(headers)):
        return place
    # Release 0.1 resent a record under its first timestamp, and kept no offset.
    return _place_in(dict(headers).get(_RECEIVED)) or Place(place.timestamp, 0, place.partition)


def done_items(headers: Headers) -> list[str]:
    done = dict(headers).get(_DONE) if is_resent(headers) else None
    return done.decode(errors="replace").split(",") if done else []


def _passed(headers: Headers) -> list[tuple[str, bytes | None]]:
    return [header for header in headers if header[0] not in _OURS]


def _received(place: Place) -> tuple[str, bytes]:
    return _RECEIVED, f"{place.partition}:{place.offset}:{place.timestamp}".encode()


def _place_in(header: bytes | None) -> Place | None:
    try:
        partition, offset, timestamp = map(int, (header or b"").split(b":"))
    except ValueError:
        return None
    fits = 0 <= partition < 2**31 and 0 <= offset < 2**63 and 0 <= timestamp < 2**63
    return Place(timestamp, offset, partition) if fits else None
