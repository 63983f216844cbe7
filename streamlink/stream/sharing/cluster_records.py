"""The records of the cluster topic: JSON for subscribers, and a header for rebuilding workers."""

import msgspec
import orjson
from aiokafka.structs import ConsumerRecord

from streamlink.memory.clusters.cluster import Cluster
from streamlink.memory.memory import Memory
from streamlink.memory.replication.messages import FORMAT, Checkpoint, ClusterState, unpack
from streamlink.stream.kafka.delivery import Outgoing

STATE_HEADER = "streamlink-state"


class _Revised(msgspec.Struct):
    revision: int


def to_outgoing(
    topic: str, identifier: str, cluster: Cluster | None, memory: Memory, checkpoint: Checkpoint
) -> Outgoing:
    """An expired or withdrawn cluster becomes a tombstone."""
    record = None if cluster is None else memory.record(cluster)
    state = ClusterState(FORMAT, checkpoint, cluster if record else None)
    value = orjson.dumps(record) if record else None
    return Outgoing(
        topic, identifier.encode(), value, [(STATE_HEADER, msgspec.msgpack.encode(state))]
    )


def cluster_state(record: ConsumerRecord) -> ClusterState:
    """A record without the header, as `replay` writes, only sets a floor for revisions."""
    state = unpack(dict(record.headers).get(STATE_HEADER), ClusterState)
    if state is not None:
        return state
    try:
        revision = msgspec.json.decode(record.value or b"", type=_Revised).revision
    except msgspec.DecodeError:
        revision = -1
    return ClusterState(FORMAT, Checkpoint(revision + 1, 0), None)
