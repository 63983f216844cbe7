"""An archive of any size, made of real linked news that repeats under new ids."""

import hashlib
from datetime import UTC, datetime, timedelta
from itertools import count, islice

import orjson

from benchmarks.support.corpora import read_stream
from streamlink import Linker
from streamlink.database.columns import as_time

START, DAYS = datetime(2025, 1, 1, tzinfo=UTC), 365


def linked_news(data, kb, length, limit):
    """The articles' records and their clusters', as JSON."""
    with Linker.open(kb, include_text=True) as linker:
        records = linker.link_many(read_stream(data, length, limit))
        return list(map(orjson.dumps, records)), list(map(orjson.dumps, linker.memory.clusters()))


def archive(articles, clusters, size):
    """Spread evenly over a year. Each round has NIL clusters and stories of its own.

    Ids are hashes, which is the worst case for an index.
    """
    step = timedelta(days=DAYS) / size
    for first in count(0, len(articles)):
        if first >= size:
            return
        prefix = b'"NIL-%s' % _hashed(first, "")[:4].encode()
        for number, line in enumerate(islice(articles, size - first), first):
            record = orjson.loads(line.replace(b'"NIL-', prefix))
            record["published"] = as_time(START + number * step)
            for field in record.keys() & {"id", "story", "duplicate_of"}:
                record[field] = _hashed(first, record[field])
            yield record
        yield from (orjson.loads(line.replace(b'"NIL-', prefix)) for line in clusters)


def _hashed(first, identifier):
    return hashlib.blake2b(f"{first} {identifier}".encode(), digest_size=8).hexdigest()
