"""One record must cost nothing but itself."""

import gzip
import json

from tests.support.memory_cap import cap_memory
from tests.support.processes import wait_until
from tests.support.stream.broker_admin import create_topic, record_count
from tests.support.stream.kafka import as_record, latest_by_key, produce, read_topic

BLANK_SPAN = {"id": "blank", "text": "Kenya beat Peru.", "spans": [[5, 6]]}


def test_odd_articles_and_foreign_evidence_stop_no_worker_of_a_group(group):
    create_topic(group.broker, group.topics.input, 2, message_timestamp_after_max_ms=2**63 - 1)
    workers = [group.start(), group.start()]
    for worker in workers:
        worker.wait_ready()
    produce(group.broker, group.topics.evidence, [{"value": b"\x81\xa6format\x01"}])
    produce(group.broker, group.topics.nil_clusters, [{"key": b"\xff", "value": b"?"}])
    far_off = as_record({"id": "far", "text": "Zentrovia Labs is hiring."}, timestamp_ms=2**62)
    records = [as_record(BLANK_SPAN), as_record({"id": "other", "text": "In Paris."}), far_off]
    produce(group.broker, group.topics.input, [record | {"partition": 0} for record in records])
    group.wait_finished()

    assert latest_by_key(read_topic(group.broker, group.topics.output)).keys() == {
        "blank",
        "other",
        "far",
    }
    for worker in [*workers, group.start().wait_ready()]:
        wait_until(lambda w=worker: w.metric("streamlink_skipped_evidence_total") == 1, "the count")
        assert worker.get("/healthz").status_code == 200


def test_small_compressed_records_of_many_articles_fit_under_a_memory_cap(group):
    worker = group.start("--window-size", 1000).wait_ready()
    produce(group.broker, group.topics.input, [as_record(BLANK_SPAN)])
    group.wait_finished()
    cap_memory(worker.process.pid, 200)

    def packed(record):
        padding = "x" * 10_000  # the linker skips it quickly, but it is read, held and written
        items = [{"id": f"{record}-{n}", "text": "In Paris.", "meta": padding} for n in range(1000)]
        return {"value": gzip.compress(json.dumps(items).encode()), "partition": 0}

    produce(
        group.broker,
        group.topics.input,
        map(packed, range(30)),
        linger_ms=500,
        max_batch_size=2**20,
    )

    def has_ended():
        return (
            worker.process.poll() is not None
            or record_count(group.broker, group.topics.output) > 30_000
        )

    wait_until(has_ended, "every output", 200)
    assert worker.process.poll() is None, worker.log[-2000:]
