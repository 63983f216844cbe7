"""Record batches as the broker stores them, which no consumer shows."""

import asyncio
import struct
from typing import NamedTuple

from aiokafka.conn import create_conn
from aiokafka.protocol.fetch import FetchRequest

_CODECS = ("none", "gzip", "snappy", "lz4", "zstd")


class RawBatch(NamedTuple):
    compression: str
    is_control: bool
    records: int


def raw_batches(broker: str, topic: str) -> list[RawBatch]:
    """Of partition 0, on a one-node Kafka; those of one fetch, so of one log segment."""

    async def fetch() -> bytes:
        host, port = broker.split(":")
        link = await create_conn(host, int(port))
        try:
            response = await link.send(FetchRequest(0, 0, 2**24, 0, [(topic, [(0, 0, 2**24)])]))
        finally:
            link.close()
        [(_, [partition])] = response.topics
        return partition[-1] or b""

    data, batches = asyncio.run(fetch()), []
    while data:
        length, attributes, records = struct.unpack_from(">8xi9xh34xi", data)
        batches.append(RawBatch(_CODECS[attributes & 7], bool(attributes & 0x20), records))
        data = data[12 + length :]
    return batches
