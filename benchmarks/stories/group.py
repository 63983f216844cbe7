"""How well three workers' stories agree with one process's, with each feed sent in one burst."""

from benchmarks.memory_group.agreement import b_cubed
from benchmarks.stories.__main__ import ARTICLES, read_events, stories_of
from benchmarks.support.corpora import read_stream
from benchmarks.support.local_group import a_broker, a_group, parser_for, publish
from tests.support.processes import wait_until
from tests.support.stream.kafka import latest_by_key, read_topic


def group_stories(articles, broker, kb):
    with a_group(broker, kb) as group:
        workers = [group.start() for _ in range(3)]
        for worker in workers:
            worker.wait_ready()
        wait_until(
            lambda: all(worker.partitions == 2 for worker in workers), "a rebalance", seconds=120
        )
        publish(group, articles)
        group.wait_finished(900)
        linked = latest_by_key(read_topic(broker, group.topics.output))
    return [linked[article["id"]]["story"] for article in articles]


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--feed", action="append", choices=["events", *ARTICLES])
    arguments = parser.parse_args()
    print("| feed | articles | B-cubed against one process | same id |\n|---|---|---|---|")
    with a_broker(arguments.broker) as broker:
        for feed in arguments.feed or ("events", *ARTICLES):
            if feed == "events":
                events = read_events(arguments.data)
                articles = [{"id": each["id"], "text": each["text"]} for each in events]
            else:
                articles = read_stream(arguments.data, feed, ARTICLES[feed])
            found = group_stories(articles, broker, arguments.kb)
            pairs = list(zip(found, stories_of(articles, arguments.kb), strict=True))
            same = sum(ours == theirs for ours, theirs in pairs) / len(pairs)
            print(
                f"| {feed} | {len(pairs):,} | {100 * b_cubed(pairs):.1f} | {same:.1%} |", flush=True
            )


if __name__ == "__main__":
    main()
