"""Reads the records of the public topics."""

import logging
from typing import Any

import orjson
from aiokafka.structs import ConsumerRecord

from streamlink.stream.headers import REVISION_HEADER
from streamlink.stream.subscription.events import Linked, Withdrawn
from streamlink.values.clusters import NilCluster
from streamlink.values.errors import StreamlinkError
from streamlink.values.records import SCHEMA, LinkedArticle
from streamlink.values.revision import kafka_revision

log = logging.getLogger(__name__)


def decode_output(record: ConsumerRecord) -> Linked | Withdrawn | None:
    """None, with a warning in the log, for a record that streamlink did not write."""
    if record.value is None and record.key is not None:
        own = dict(record.headers).get(REVISION_HEADER)
        revision = own.decode() if own else kafka_revision(record.timestamp / 1000, record.offset)
        return Withdrawn(record.key.decode(errors="backslashreplace"), revision)
    linked = _decode(record, LinkedArticle.__required_keys__, "linked article")
    return linked and Linked(linked)


def decode_cluster(record: ConsumerRecord) -> NilCluster | None:
    """None for the tombstone of an expired cluster, too."""
    if record.value is None:
        return None
    return _decode(record, NilCluster.__required_keys__, "NIL cluster")


def _decode(record: ConsumerRecord, keys: frozenset[str], kind: str) -> Any:
    try:
        value = orjson.loads(record.value)
        if value["schema"] > SCHEMA:
            raise StreamlinkError(
                f"{record.topic} holds records of schema {value['schema']}, "
                f"and this version reads {SCHEMA}. Upgrade streamlink."
            )
        if value.keys() >= keys:
            return value
    except (ValueError, TypeError, KeyError):
        pass
    place = f"{record.topic}, partition {record.partition}, offset {record.offset}"
    log.warning("Skipped %s: it is not a %s.", place, kind)
    return None
