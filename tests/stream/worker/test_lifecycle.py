"""How a worker starts, stalls and stops."""

from tests.support.processes import wait_until
from tests.support.stream.broker_admin import committed_offsets, create_topic, record_count
from tests.support.stream.faulty_worker import HANG, faulty
from tests.support.stream.kafka import as_record, latest_by_key, produce, read_topic
from tests.support.stream.numbered import numbered_records

AVRO = {"value": b"\x00\x00\x00\x00\x07\x02\xff\xfe"}


def results(group):
    topics = (group.topics.output, group.topics.dead_letters)
    return sum(record_count(group.broker, topic) for topic in topics)


def committed(group):
    return sum(committed_offsets(group.broker, group.name).values())


def test_sigterm_finishes_the_batch_in_hand_and_commits_exactly_that(group):
    create_topic(group.broker, group.topics.input, 3)
    produce(group.broker, group.topics.input, numbered_records(30_000), linger_ms=50)
    worker = group.start()
    wait_until(lambda: results(group), "a first output", seconds=240)
    wait_until(lambda: worker.metric("streamlink_worker_lag_messages"), "lag to be reported")
    assert worker.stop() == 0
    assert 0 < committed(group) == results(group) < 30_000


def test_a_rebalance_repeats_nothing_and_two_workers_need_no_state_or_port(group, tmp_path):
    create_topic(group.broker, group.topics.input, 4)
    log, workers, sent = tmp_path / "both.log", [], 0

    def feed_until(message, count):
        def fed():
            nonlocal sent
            produce(group.broker, group.topics.input, numbered_records(200, start=sent))
            sent += 200
            return log.read_text().count(message) == count

        wait_until(fed, message, seconds=240)

    try:
        with log.open("ab") as stderr:
            for count in (1, 2):
                workers.append(group.spawn("worker", stderr=stderr))
                feed_until("Joined the group", count)
        workers[0].terminate()
        feed_until("Stopped", 1)
        group.wait_finished()
    finally:
        workers[-1].kill()
        workers[0].kill()
    assert results(group) == sent


def test_from_latest_is_only_where_a_new_group_starts(group):
    create_topic(group.broker, group.topics.input, 2)
    produce(group.broker, group.topics.input, numbered_records(10))
    assert group.start("--from", "latest").wait_ready().stop() == 0
    produce(group.broker, group.topics.input, numbered_records(2, start=10))
    group.start("--from", "latest")
    group.wait_finished()
    assert latest_by_key(read_topic(group.broker, group.topics.output)).keys() == {"10", "11"}


def test_failures_in_a_row_stop_the_worker_and_restarts_drain_nothing(group):
    broker, topic = group.broker, group.topics.input
    worker = group.start("--max-failures", 10).wait_ready()
    first = {"partition": 0}
    produce(broker, topic, [record | first for record in [*numbered_records(3), *[AVRO] * 6]])
    group.wait_finished()
    produce(broker, topic, [AVRO | first] * 500)
    assert worker.process.wait(60) == 1
    assert worker.log.splitlines()[-1].startswith("Error: 10 records in a row failed")
    assert "Avro" in worker.log.splitlines()[-1]
    assert committed(group) == 3

    assert group.start("--max-failures", 10).process.wait(240) == 1
    assert (committed(group), record_count(broker, group.topics.dead_letters)) == (3, 6)


def test_a_worker_that_hangs_fails_healthz_and_its_port_is_not_shared(group):
    worker = group.start("--stall-seconds", 3, program=faulty("bugs")).wait_ready()
    wait_until(lambda: worker.get("/healthz").status_code == 200, "an idle worker to be healthy")
    produce(group.broker, group.topics.input, [as_record({"id": HANG, "text": "Paris"})])
    wait_until(lambda: worker.get("/healthz").status_code != 200, "/healthz to fail")
    assert worker.get("/healthz").status_code == worker.get("/readyz").status_code == 503

    taken = group.run("worker", "--port", worker.port)
    assert taken.returncode == 1
    assert taken.stderr.startswith("Error: Cannot listen on 127.0.0.1")
