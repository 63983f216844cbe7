"""A Faust app that counts, hour by hour, the articles in which two entities occur together.

python examples/co_occurrences.py localhost:9092 [OUTPUT_TOPIC]

The counts are approximate. Workers and Faust both deliver at least once, so an article can be
counted again after a crash. A correction is counted as another article, and a withdrawal does not
lower a count. `streamlink.subscribe` drops repeats, and reports corrections and withdrawals.
"""

import json
import sys
import tempfile
from datetime import timedelta
from itertools import combinations

import faust

MOST_ENTITIES = 5  # of each article, the most salient
WINDOW = timedelta(hours=1)  # by the time at which an article was linked


def create_app(broker: str, topic: str, folder: str) -> faust.App:
    app = faust.App(
        f"{topic}.co-occurrences",  # names its consumer group, and starts its own topics' names
        broker=f"kafka://{broker}",
        datadir=folder,
        web_enabled=False,  # Faust's web server would show the table to anyone who can reach it
        topic_disable_leader=True,
        topic_partitions=2,
    )
    articles = app.topic(topic, value_serializer="raw", allow_empty=True)
    # Keyed by pair, so that one instance of this app sees all of a pair's articles.
    pairs = app.topic(f"{app.conf.id}-pairs", value_type=str, internal=True)
    counts = app.Table("counts", default=int).tumbling(WINDOW, expires=24 * WINDOW)

    @app.agent(articles)
    async def find_pairs(stream: faust.Stream) -> None:
        async for event in stream.events():
            if not event.value:  # a tombstone: the article was withdrawn
                continue
            record = json.loads(event.value)
            if "duplicate_of" in record:  # a syndicated copy of an article that was counted
                continue
            entities = [entity for entity in record["entities"] if not entity["nil"]]
            names = sorted(entity["name"] for entity in entities[:MOST_ENTITIES])
            for pair in map(" + ".join, combinations(names, 2)):
                sent = await pairs.send(key=pair, value=pair, timestamp=event.message.timestamp)
                await sent  # `send` only queues the record; this waits for the broker

    @app.agent(pairs)
    async def count_pairs(stream: faust.Stream) -> None:
        async for pair in stream:
            counts[pair] += 1
            print(f"{pair}: {counts[pair].current()}", flush=True)

    return app


if __name__ == "__main__":
    output_topic = sys.argv[2] if len(sys.argv) > 2 else "linked-entities"
    with tempfile.TemporaryDirectory() as scratch:
        co_occurrences = create_app(sys.argv[1], output_topic, scratch)
        worker = faust.Worker(co_occurrences, loglevel="error", quiet=True, redirect_stdouts=False)
        worker.spinner = None  # it would write to stdout
        worker.execute_from_commandline()
