"""The short form of the fault suite. `benchmarks.faults` runs the long one."""

import pytest

from tests.support.cluster import Cluster
from tests.support.faults import SHORT_FORM, Scenario
from tests.support.kafka import need_kafka
from tests.support.numbered import audit


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    need_kafka()
    with Cluster(tmp_path_factory.mktemp("cluster")) as three_brokers:
        yield three_brokers


def test_nothing_is_lost_through_killed_and_frozen_workers_and_brokers(cluster, topics):
    with cluster.group(topics) as group:
        recoveries = list(Scenario(cluster, group).run(SHORT_FORM, articles=14_000))
    found = audit(cluster.address, topics.input, topics.output)
    assert (found.lost, found.wrong) == ([], [])
    assert found.inputs > 14_000
    assert found.dead_letters >= 140
    assert len(recoveries) == len(SHORT_FORM)
