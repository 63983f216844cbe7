"""The sink's CPU time for an article, against that of the worker whose output it stores."""

import asyncio
import time

from benchmarks.database.servers import KINDS, a_database
from benchmarks.support.corpora import read_stream
from benchmarks.support.local_group import a_broker, a_group, cpu_seconds, parser_for, publish
from streamlink.cli.process import tune_process
from streamlink.database.connection import Database
from streamlink.database.sink import Sink
from streamlink.database.topics import follow_topics
from streamlink.stream.connection import Connection


def worker_seconds(group, articles):
    worker = group.start("--include-text").wait_ready()
    before = cpu_seconds(worker)
    publish(group, articles)
    group.wait_finished(1800)
    seconds = cpu_seconds(worker) - before
    worker.stop()
    return seconds


def sink_seconds(group, kind, articles):
    """Its own and the server's. As for the worker, starting up is left out."""
    with a_database(kind) as (target, server_seconds), Database(target) as database:
        sink = Sink(database)
        own, server = time.process_time(), server_seconds()
        asyncio.run(follow_topics(sink, Connection(group.broker), group.topics, follow=False))
        assert sink.changed > 0.99 * len(articles)
        return time.process_time() - own, server_seconds() - server


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--limit", type=int, help="articles of each stream")
    arguments = parser.parse_args()
    tune_process()
    print("| articles | database | worker | sink | server | ratio | ratio with the server |")
    print("|---" * 7 + "|")
    with a_broker(arguments.broker) as broker:
        for length in ("long", "short"):
            articles = read_stream(arguments.data, length, arguments.limit)
            with a_group(broker, arguments.kb) as group:
                worker = worker_seconds(group, articles)
                for kind in KINDS:
                    own, server = sink_seconds(group, kind, articles)
                    each = [f"{1000 * s / len(articles):.2f} ms" for s in (worker, own, server)]
                    print(
                        f"| {len(articles):,} {length} | {kind} | {' | '.join(each)} "
                        f"| {worker / own:.1f}x | {worker / (own + server):.1f}x |",
                        flush=True,
                    )


if __name__ == "__main__":
    main()
