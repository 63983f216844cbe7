"""Every metric that a worker exports."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Info, ProcessCollector

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, 300, 3600)


class WorkerMetrics:
    """Each name is prefixed with `streamlink_`, and a counter's ends in `_total`."""

    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        shared: dict = {"namespace": "streamlink", "registry": self.registry}
        self.articles = Counter(
            "articles",
            "Articles, by outcome: linked, skipped, withdrawn or outdated",
            ["outcome"],
            **shared,
        )
        self.mentions = Counter(
            "mentions", "Mentions, by decision: link or nil", ["decision"], **shared
        )
        self.dead_letters = Counter(
            "dead_letters",
            "Rejected records, by kind: unreadable, embargoed, too-large or failed",
            ["kind"],
            **shared,
        )
        self.latency = Histogram(
            "latency_seconds",
            "From an input's Kafka timestamp until the broker confirmed its result",
            buckets=_SECONDS,
            **shared,
        )
        self.stage_seconds = Counter(
            "stage_seconds", "Time spent in each stage", ["stage"], **shared
        )
        self.lag_messages = Gauge(
            "worker_lag_messages",
            "Records of an assigned partition that are not linked yet",
            ["topic", "partition"],
            **shared,
        )
        self.lag_seconds = Gauge(
            "worker_lag_seconds",
            "Age of the last record linked from a partition that has more; otherwise 0",
            ["topic", "partition"],
            **shared,
        )
        self.memory_articles = Gauge("memory_articles", "Articles in the window", **shared)
        self.memory_clusters = Gauge("memory_clusters", "NIL clusters remembered", **shared)
        self.kb = Info("kb", "The KB in use: its name, generation and edits", **shared)
