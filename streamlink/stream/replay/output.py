"""A replay's topics, which must not be those of anything live."""

from typing import NamedTuple

from streamlink.stream.connection import Connection
from streamlink.stream.kafka.peek import peeking
from streamlink.stream.kafka.topics import Topics, create_missing
from streamlink.values.errors import StreamlinkError


class Output(NamedTuple):
    cluster: str  # Kafka's id for itself
    is_new: bool


async def prepare_output(connection: Connection, topics: Topics) -> Output:
    """Creates the topics. Only workers have an evidence topic, so it marks an output as live."""
    async with peeking(connection) as peek:
        existing = set(await peek.admin.list_topics())
        cluster = (await peek.admin.describe_cluster())["cluster_id"]
        has_records = any((await peek.offsets(topics.output)).values())
    if topics.evidence in existing or topics.output.endswith(Topics.suffixes()):
        raise _refusal(topics, "belongs to a group of workers")
    if has_records and topics.nil_clusters not in existing:
        raise _refusal(topics, "holds records that no replay wrote")
    names = [topics.output, topics.nil_clusters, topics.dead_letters]
    await create_missing(connection, topics, names)
    return Output(cluster, is_new=topics.output not in existing)


def _refusal(topics: Topics, why: str) -> StreamlinkError:
    return StreamlinkError(f"The topic {topics.output} {why}. Replay into another --output-topic.")
