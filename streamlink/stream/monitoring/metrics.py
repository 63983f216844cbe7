"""Every Prometheus metric: those of a worker, and the group's lag, which `serve` exports."""

import collections
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, get_args

from aiokafka.structs import ConsumerRecord, TopicPartition
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    Info,
    ProcessCollector,
    generate_latest,
)

from streamlink.stream.monitoring.lag import GroupLag
from streamlink.values.records import DeadLetterKind, LinkedArticle

if TYPE_CHECKING:
    from streamlink.linking.linker import Linker

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, 300, 3600)
_PER_PARTITION = {
    "lag": ("lag_messages", "Records that the group has not committed"),
    "lag_seconds": ("lag_seconds", "Age of the oldest record that the group has not committed"),
    "end": ("end_offset", "The offset that the next record will get"),
}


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
        self.skipped_evidence = Counter(
            "skipped_evidence", "Items of the evidence topic that could not be applied", **shared
        )
        self.deleted_unread = Counter(
            "deleted_unread", "Input records that Kafka deleted before they were linked", **shared
        )
        self.lost_offsets = Counter(
            "lost_offsets", "Times that the group's offsets were gone or past the end", **shared
        )
        self.kafka_available = Gauge(
            "kafka_available", "1 while Kafka can serve this worker, 0 in an outage", **shared
        )
        self.kb = Info("kb", "The KB in use: its name, generation and edits", **shared)
        self._stage = cache(self.stage_seconds.labels)
        self._linker_seconds: dict[str, float] = {}
        self._partitions: set[TopicPartition] = set()
        self._start_at_zero()
        self.kafka_available.set(1)  # a worker that cannot connect at its start exits

    @contextmanager
    def timing(self, stage: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self._stage(stage).inc(time.perf_counter() - start)

    def count_linked(self, records: Sequence[LinkedArticle], linker: "Linker") -> None:
        for outcome, count in collections.Counter(map(_outcome, records)).items():
            self.articles.labels(outcome).inc(count)
        mentions = nils = 0
        for record in records:
            mentions += len(record["mentions"])
            nils += [mention["entity"] for mention in record["mentions"]].count(None)
        self.mentions.labels("link").inc(mentions - nils)
        self.mentions.labels("nil").inc(nils)
        for stage, seconds in linker.stage_seconds.items():
            self._stage(stage).inc(seconds - self._linker_seconds.get(stage, 0))
        self._linker_seconds = dict(linker.stage_seconds)

    def count_memory(self, linker: "Linker") -> None:
        self.memory_articles.set(linker.memory.window_articles)
        self.memory_clusters.set(linker.memory.cluster_count)

    def count_finished(
        self, records: Sequence[ConsumerRecord], waiting: Mapping[TopicPartition, int]
    ) -> None:
        """`waiting` has every partition that the worker holds; any other is forgotten."""
        now = time.time()
        ages = {}
        for record in records:
            ages[record.partition] = age = max(0, now - record.timestamp / 1000)
            self.latency.observe(age)
        for partition in self._partitions - waiting.keys():
            self.lag_messages.remove(*partition)
            self.lag_seconds.remove(*partition)
        self._partitions = set(waiting)
        for partition, count in waiting.items():
            self.lag_messages.labels(*partition).set(count)
            lag_seconds = self.lag_seconds.labels(*partition)
            if not count or partition.partition in ages:
                lag_seconds.set(count and ages[partition.partition])

    def _start_at_zero(self) -> None:
        """A rate over a counter that is born at 1 would miss the first event."""
        for kind in get_args(DeadLetterKind):
            self.dead_letters.labels(kind)
        for outcome in ("linked", "skipped", "withdrawn", "outdated"):
            self.articles.labels(outcome)
        for decision in ("link", "nil"):
            self.mentions.labels(decision)


def _outcome(record: LinkedArticle) -> str:
    return (
        "withdrawn" if record.get("withdrawn") else "skipped" if "skipped" in record else "linked"
    )


def lag_metrics(lag: GroupLag | None) -> bytes:
    """In Prometheus's text format. A lag that cannot be measured is left out, never stale."""
    registry = CollectorRegistry()
    shared: dict = {"namespace": "streamlink_group", "registry": registry}
    Gauge("measured", "1 while the lag can be measured", **shared).set(lag is not None)
    if lag is not None:
        Gauge("members", "Workers", ["group"], **shared).labels(lag.group).set(len(lag.workers))
        for field, (name, meaning) in _PER_PARTITION.items():
            gauge = Gauge(name, meaning, ["group", "topic", "partition"], **shared)
            for each in lag.partitions:
                gauge.labels(lag.group, lag.topic, each.partition).set(getattr(each, field))
    return generate_latest(registry)
