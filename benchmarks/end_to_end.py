"""Two workers link a whole news stream, and Kafka's own console consumer reads the result."""

import json
import time
from typing import NamedTuple

from benchmarks.support.corpora import read_stream
from benchmarks.support.local_group import a_broker, a_group, parser_for, print_row, publish
from tests.support.stream.numbered import console_consume


class Audit(NamedTuple):
    missing: int
    mentions: int
    misplaced: int

    @property
    def passed(self):
        return not self.missing and not self.misplaced

    @property
    def columns(self):
        return dict(zip(("missing", "mentions", "with wrong offsets"), self, strict=True))


def main():
    arguments = parser_for(__doc__).parse_args()
    articles = read_stream(arguments.data, "short")
    with a_broker(arguments.broker) as broker, a_group(broker, arguments.kb) as group:
        workers = [group.start(), group.start()]
        for worker in workers:
            worker.wait_ready()
        started = time.monotonic()
        publish(group, articles)
        group.wait_finished(1800)
        seconds = round(time.monotonic() - started)
        shares = " + ".join(f"{w.metric('streamlink_articles_total'):,.0f}" for w in workers)
        audit = audit_outputs(articles, read_outputs(group))
    print_row({"articles": len(articles), "by worker": shares, "seconds": seconds, **audit.columns})
    raise SystemExit(0 if audit.passed else 1)


def read_outputs(group):
    """The last record of each article, as Kafka's console consumer reads it."""
    return {key: json.loads(v) for key, v in console_consume(group.broker, group.topics.output)}


def audit_outputs(articles, records):
    by_id = {article["id"]: article for article in articles}
    mentions = [(key, mention) for key, record in records.items() for mention in record["mentions"]]
    misplaced = sum(
        by_id[key][m["field"]][m["start"] : m["end"]] != m["text"] for key, m in mentions
    )
    return Audit(len(by_id.keys() - records.keys()), len(mentions), misplaced)


if __name__ == "__main__":
    main()
