"""The short form of the fault suite. `benchmarks.faults` runs the long one."""

import pytest

from tests.support.stream.broker_admin import describe_partitions
from tests.support.stream.cluster import Cluster
from tests.support.stream.faults import SHORT_FORM, Scenario
from tests.support.stream.kafka import need_kafka, produce
from tests.support.stream.numbered import audit, numbered_records


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    need_kafka()
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
def cluster(shared_cluster):
    shared_cluster.heal()
    return shared_cluster


def test_nothing_is_lost_through_killed_and_frozen_workers_and_brokers(cluster, topics):
    with cluster.group(topics) as group:
        recoveries = list(Scenario(cluster, group).run(SHORT_FORM, articles=14_000))
    found = audit(cluster.address, topics.input, topics.output)
    assert (found.lost, found.wrong) == ([], [])
    assert found.inputs > 14_000
    assert found.dead_letters >= 140
    assert len(recoveries) == len(SHORT_FORM)


def test_topics_created_while_a_broker_is_down_have_three_replicas(cluster, topics):
    with cluster.group(topics) as group:
        cluster.brokers[0].kill()
        cluster.wait_failed_over()
        group.start().wait_ready()
        produce(cluster.address, topics.input, numbered_records(10), acks="all")
        group.wait_finished()
    partitions = describe_partitions(cluster.address, *topics.all())
    assert {len(partition["replicas"]) for partition in partitions} == {3}
