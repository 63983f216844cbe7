"""Every metric that `serve` exports: the lag as measured outside the workers."""

from prometheus_client import CollectorRegistry, Gauge, generate_latest

from streamlink.stream.monitoring.lag import GroupLag

_PER_PARTITION = {
    "lag": ("lag_messages", "Records that the group has not committed"),
    "lag_seconds": ("lag_seconds", "Age of the oldest record that the group has not committed"),
    "end": ("end_offset", "The offset that the next record will get"),
}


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
