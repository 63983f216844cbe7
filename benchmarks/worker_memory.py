"""A worker's private memory while it works off a backlog of distinct articles with new names."""

import itertools
import time

import psutil

from benchmarks.support.corpora import read_stream
from benchmarks.support.endless_news import endless_news
from benchmarks.support.local_group import a_broker, a_group, parser_for, publish

SAMPLES = 10


def private_megabytes(worker):
    """Anonymous memory: the KB's files are mapped, and shared by every process on the host."""
    regions = psutil.Process(worker.process.pid).memory_maps()
    return sum(region.anonymous + region.swap for region in regions) / 1e6


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--articles", type=int, default=500_000)
    arguments = parser.parse_args()
    articles = endless_news(read_stream(arguments.data, "short"))
    print("| articles linked | still waiting | NIL clusters | private memory |")
    print("|---|---|---|---|")
    with a_broker(arguments.broker) as broker, a_group(broker, arguments.kb) as group:
        publish(group, itertools.islice(articles, arguments.articles))
        worker = group.start().wait_ready()
        for sample in range(1, SAMPLES + 1):
            due = arguments.articles * sample // SAMPLES
            while (done := worker.metric("streamlink_latency_seconds_count")) < due:
                time.sleep(1)
            print(
                f"| {done:,.0f} | {worker.metric('streamlink_worker_lag_messages'):,.0f} "
                f"| {worker.metric('streamlink_memory_clusters'):,.0f} "
                f"| {private_megabytes(worker):.0f} MB |",
                flush=True,
            )


if __name__ == "__main__":
    main()
