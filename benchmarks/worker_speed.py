"""A worker's words per CPU-second on Apache Kafka, against spaCy on the same articles."""

from benchmarks.support.baseline import baseline_speed
from benchmarks.support.corpora import count_words, read_stream
from benchmarks.support.local_group import a_broker, a_group, cpu_seconds, parser_for, publish


def worker_seconds(broker, kb, articles):
    """From ready until all is committed. Each article is linked once, and caches start empty."""
    with a_group(broker, kb) as group:
        worker = group.start().wait_ready()
        before = cpu_seconds(worker)
        publish(group, articles)
        group.wait_finished(1800)
        return cpu_seconds(worker) - before


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--limit", type=int, help="articles of each stream")
    arguments = parser.parse_args()
    print("| articles | CPU an article | words a CPU-second | spaCy's | ratio |")
    print("|---|---|---|---|---|")
    with a_broker(arguments.broker) as broker:
        for length in ("long", "short"):
            articles = read_stream(arguments.data, length, arguments.limit)
            seconds = worker_seconds(broker, arguments.kb, articles)
            speed, peer = count_words(articles) / seconds, baseline_speed(articles, arguments.kb)
            print(
                f"| {len(articles):,} {length} | {1000 * seconds / len(articles):.2f} ms "
                f"| {speed:,.0f} | {peer:,.0f} | {speed / peer:.1f}x |"
            )


if __name__ == "__main__":
    main()
