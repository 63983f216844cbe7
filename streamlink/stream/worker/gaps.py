"""Articles that Kafka deleted before the group had read them."""

import logging

from aiokafka import TopicPartition

from streamlink.stream.monitoring.metrics import WorkerMetrics

_log = logging.getLogger(__name__)


def report_deleted_unread(metrics: WorkerMetrics, place: TopicPartition, offsets: range) -> None:
    metrics.deleted_unread.inc(len(offsets))
    fields = {"records": len(offsets), "first_offset": offsets.start, **place._asdict()}
    _log.error(
        "Kafka deleted records before they were linked. Publish them again, and raise the "
        "topic's retention.",
        extra={"fields": fields},
    )
