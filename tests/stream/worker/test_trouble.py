"""A worker that cannot work says why: ACLs, refused records, a full disk and a frozen broker."""

import asyncio
import json
import re
import resource
import subprocess
import sys

import psutil
import pytest
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType
from aiokafka.conn import create_conn
from aiokafka.errors import InvalidTimestampError
from aiokafka.protocol.admin import CreateAclsRequest

from streamlink.stream.connection import BrokerError, Connection
from streamlink.stream.kafka.topics import create_missing
from streamlink.stream.sharing.follower import Replica
from streamlink.stream.sharing.publisher import Publisher
from tests.support.processes import wait_until
from tests.support.stream.broker import LocalBroker
from tests.support.stream.broker_admin import ask_admin
from tests.support.stream.kafka import as_record, need_kafka, produce, wait_for_records
from tests.support.stream.workers import Group

# Kafka's codes.
RESOURCES = {"topic": 2, "group": 3, "transactional id": 5}
OPERATIONS = {"All": 2, "Read": 3, "Write": 4, "DescribeConfigs": 10}
LITERAL, DENY, ALLOW = 3, 2, 3

STRIKE = "Union leader Chidi Okafor said dockers at the container port would strike over wages."


def add_acl(kafka, permission, operation, kind, name):
    """Kafka's own tool would take seconds for each."""
    request = CreateAclsRequest(
        RESOURCES[kind], name, LITERAL, "User:*", "*", OPERATIONS[operation], permission
    )

    async def send():
        link = await create_conn("127.0.0.1", kafka.port)
        try:
            return await link.send(request)
        finally:
            link.close()

    assert asyncio.run(send()).creation_responses[0][0] == 0


@pytest.fixture(scope="module")
def kafka(tmp_path_factory):
    """It allows all that a test does not deny."""
    need_kafka()
    authorizer = "authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer"
    folder = tmp_path_factory.mktemp("guarded")
    with LocalBroker(folder, authorizer, "allow.everyone.if.no.acl.found=true") as local:
        for kind in RESOURCES:
            add_acl(local, ALLOW, "All", kind, "*")
        yield local


@pytest.fixture
def group(kafka, topics, tmp_path):
    asyncio.run(create_missing(Connection(kafka.address), topics, topics.all()))
    with Group(kafka.address, topics, tmp_path) as workers:
        yield workers


def send(group, identifier, text=STRIKE):
    produce(group.broker, group.topics.input, [as_record({"id": identifier, "text": text})])


def last_words(log):
    """The one plain line, which only JSON lines with no traceback may precede."""
    *lines, last = log.splitlines()
    assert all(line.startswith("{") for line in lines), log
    assert [line for line in lines if "traceback" in json.loads(line)] == [], log
    assert last.startswith("Error: "), log
    return last


@pytest.mark.parametrize(
    ("operation", "kind", "resource"),
    [
        ("All", "group", None),
        ("Read", "group", None),
        ("Read", "group", "nil_clusters"),
        ("All", "transactional id", "nil_clusters"),
        ("All", "topic", "input"),
        ("Read", "topic", "input"),
        ("Read", "topic", "kb_edits"),
        ("Read", "topic", "evidence"),
        ("Read", "topic", "group"),
        ("Write", "topic", "output"),
        ("Write", "topic", "evidence"),
        ("Write", "topic", "nil_clusters"),
    ],
)
def test_a_missing_acl_ends_the_worker_with_a_line_that_names_it(
    kafka, group, operation, kind, resource
):
    name = getattr(group.topics, resource) if resource else group.name
    send(group, "a")
    add_acl(kafka, DENY, operation, kind, name)
    worker = group.start()
    assert worker.process.wait(40) == 1
    line = last_words(worker.log)
    assert name in line and re.search("Grant|Authorization", line)


def test_unreadable_settings_are_a_warning_and_a_refused_cluster_record_ends_the_worker(
    kafka, group
):
    clusters = group.topics.nil_clusters
    settings = {"cleanup.policy": "compact", "max.message.bytes": "150"}
    change = ConfigResource(ConfigResourceType.TOPIC, clusters, settings)
    ask_admin(group.broker, lambda admin: admin.alter_configs([change]))
    add_acl(kafka, DENY, "DescribeConfigs", "topic", clusters)
    worker = group.start().wait_ready()
    assert f"The settings of the topic {clusters} cannot be read" in worker.log

    send(group, "a")
    assert worker.process.wait(40) == 1
    line = last_words(worker.log)
    assert clusters in line and "refuses NIL cluster records as too large" in line


def test_any_other_refusal_of_cluster_records_ends_the_worker_at_the_fifth(topics):
    """A broker can be set to refuse timestamps, but may then refuse its own markers and hang."""
    publisher = Publisher(Replica(None, topics, None, None), None)
    for _ in range(4):
        publisher._raise_unless_transient(InvalidTimestampError())
    with pytest.raises(BrokerError, match="keeps refusing NIL cluster records"):
        publisher._raise_unless_transient(InvalidTimestampError())


def test_a_state_folder_that_takes_no_more_ends_the_worker_with_one_line(group, tmp_path):
    worker = group.spawn("worker", "--state", tmp_path / "full", stderr=subprocess.PIPE, text=True)
    try:
        assert any("Joined the group" in line for line in worker.stderr)
        # Every write to a file now fails, as on a full disk.
        psutil.Process(worker.pid).rlimit(resource.RLIMIT_FSIZE, (0, 0))
        wait_until(lambda: send(group, "a") or worker.poll(), "the worker to end", seconds=40)
    finally:
        worker.kill()
    assert str(tmp_path / "full") in last_words(worker.communicate()[1])
    assert worker.returncode == 1


def test_a_frozen_broker_is_logged_and_fails_readiness_but_never_liveness(kafka, group):
    worker = group.start("--stall-seconds", 4).wait_ready()

    def alive_and(condition):
        assert worker.get("/healthz").status_code == 200
        return condition()

    kafka.freeze()
    try:
        wait_until(
            lambda: alive_and(lambda: worker.log.count("Waiting for Kafka") == 2), "two warnings"
        )
        assert worker.get("/readyz").status_code == 503
        assert worker.metric("streamlink_kafka_available") == 0
    finally:
        kafka.thaw()
    wait_until(lambda: worker.get("/readyz").status_code == 200, "the worker to be ready again")
    assert "Kafka answers again" in worker.log
    assert worker.metric("streamlink_kafka_available") == 1
    send(group, "a")
    wait_for_records(group.broker, group.topics.output, 1)


def test_a_broker_that_cannot_create_its_transaction_log_fails_readiness(topics, tmp_path):
    need_kafka()
    impatient = (
        "from streamlink.stream.sharing import publisher; publisher._PATIENCE_SECONDS = 1\n"
        "from streamlink.cli.main import main; main()"
    )
    with (
        LocalBroker(tmp_path, "transaction.state.log.replication.factor=3") as kafka,
        Group(kafka.address, topics, tmp_path) as group,
    ):
        worker = group.start(program=(sys.executable, "-c", impatient))
        wait_until(lambda: "Joined the group" in worker.log, "the worker to join", seconds=240)
        remedy = "set transaction.state.log.replication.factor"
        wait_until(lambda: remedy in worker.get("/readyz").text, "the reason")
        assert (worker.get("/readyz").status_code, worker.get("/healthz").status_code) == (503, 200)
