"""Two workers link a whole news stream, and Kafka's own console consumer reads the result."""

import time

from benchmarks.end_to_end.audit import audit_outputs, read_outputs
from benchmarks.support.corpora import read_stream
from benchmarks.support.local_group import a_broker, a_group, parser_for, print_row, publish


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


if __name__ == "__main__":
    main()
