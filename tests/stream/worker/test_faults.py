"""The short form of the fault suite. `benchmarks.faults` runs the long one."""

from tests.support.broker import LocalBroker
from tests.support.faults import SHORT_FORM, Scenario
from tests.support.kafka import need_kafka
from tests.support.numbered import audit
from tests.support.workers import Group


def test_nothing_is_lost_through_killed_and_frozen_workers_and_a_killed_broker(topics, tmp_path):
    need_kafka()
    with LocalBroker(tmp_path) as broker:
        with Group(broker.address, topics, tmp_path) as group:
            recoveries = list(Scenario(broker, group).run(SHORT_FORM, articles=8000))
        found = audit(broker.address, topics.input, topics.output)
    assert (found.lost, found.wrong) == ([], [])
    assert found.inputs > 8000
    assert found.dead_letters >= 80
    assert all(recovery.resumed < 30 for recovery in recoveries), recoveries
