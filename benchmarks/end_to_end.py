"""Two workers link a whole news stream, and Kafka's own console consumer reads the result."""

import json
import time

from benchmarks.corpora import read_stream
from benchmarks.local_group import a_broker, a_group, parser_for, publish
from tests.support.numbered import console_consume


def main():
    arguments = parser_for(__doc__).parse_args()
    articles = {article["id"]: article for article in read_stream(arguments.data, "short")}
    with a_broker(arguments.broker) as broker, a_group(broker, arguments.kb) as group:
        workers = [group.start(), group.start()]
        for worker in workers:
            worker.wait_ready()
        started = time.monotonic()
        publish(group, articles.values())
        group.wait_finished(1800)
        seconds = time.monotonic() - started
        shares = " + ".join(f"{w.metric('streamlink_articles_total'):,.0f}" for w in workers)
        records = {key: json.loads(v) for key, v in console_consume(broker, group.topics.output)}
    mentions = [(key, mention) for key, record in records.items() for mention in record["mentions"]]
    misplaced = sum(
        articles[key][m["field"]][m["start"] : m["end"]] != m["text"] for key, m in mentions
    )
    missing = len(articles.keys() - records.keys())
    print("| articles | by worker | seconds | missing | mentions | with wrong offsets |")
    print("|---|---|---|---|---|---|")
    print(
        f"| {len(articles):,} | {shares} | {seconds:.0f} | {missing} | {len(mentions):,} "
        f"| {misplaced} |"
    )
    raise SystemExit(1 if missing or misplaced else 0)


if __name__ == "__main__":
    main()
