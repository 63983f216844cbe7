import asyncio
import time

import orjson
import pytest
from aiokafka import AIOKafkaProducer

from streamlink.stream.monitoring.lag import GroupLag, GroupMember, PartitionLag
from tests.support.processes import wait_until
from tests.support.stream.broker import kafka_tool
from tests.support.stream.kafka import as_record, produce
from tests.support.stream.outputs import create_topics


def status(group):
    done = group.run("status", "--json", "--interval", 0)
    assert done.returncode == 0, done.stderr
    return orjson.loads(done.stdout)


def send(group, numbers, **keywords):
    articles = [{"id": str(number), "text": "Rain fell in Paris."} for number in numbers]
    produce(group.broker, group.topics.input, [as_record(a, **keywords) for a in articles])


def leave_a_transaction_marker(group):
    async def abort():
        producer = AIOKafkaProducer(bootstrap_servers=group.broker, transactional_id=group.name)
        async with producer:
            await producer.begin_transaction()
            await producer.send_and_wait(group.topics.input, b"aborted", partition=0)
            await producer.abort_transaction()

    asyncio.run(abort())


def test_the_lag_equals_that_of_kafkas_own_tool(group):
    worker = group.start().wait_ready()
    send(group, range(60))
    wait_until(lambda: status(group)["lag"] == 0, "the group to catch up")
    working = status(group)
    assert [w["partitions"] for w in working["workers"]] == [[0, 1, 2, 3, 4, 5]]
    assert str(worker.process.pid) in working["workers"][0]["name"]
    assert (working["lag_seconds"], working["catch_up_seconds"]) == (0, 0)

    assert worker.stop() == 0
    send(group, range(60, 160), timestamp_ms=int(1000 * (time.time() - 600)))
    leave_a_transaction_marker(group)
    wait_until(lambda: status(group)["lag"] == 102, "the marker")
    table = kafka_tool("consumer-groups", group.broker, "--describe", "--group", group.name)
    rows = [line.split() for line in table.splitlines() if line.startswith(group.name)]
    kafkas = sorted([int(cell) for cell in row[2:6]] for row in rows)

    stopped = status(group)
    ours = [[p["partition"], p["committed"], p["end"], p["lag"]] for p in stopped["partitions"]]
    assert ours == kafkas
    assert (stopped["workers"], stopped["catch_up_seconds"]) == ([], None)
    assert 600 <= stopped["lag_seconds"] < 900

    printed = group.run("status").stdout.splitlines()
    assert [[int(cell) for cell in line.split()[:4]] for line in printed[2:8]] == kafkas
    assert printed[8].split()[:2] == ["total", "102"]
    assert printed[9].startswith("No worker is running")


def test_a_group_that_never_ran_has_everything_to_read(group):
    create_topics(group.broker, group.topics)
    send(group, range(7))
    lag = status(group)
    assert lag["lag"] == 7
    assert {partition["committed"] for partition in lag["partitions"]} == {None}


def test_a_missing_topic_is_named_and_not_created(group):
    for _ in range(2):
        done = group.run("status")
        assert done.returncode == 1
        assert f"The topic {group.topics.input} does not exist" in done.stderr


@pytest.mark.parametrize(
    ("end", "lag", "expected"),
    [(1100, 600, (10, 50, 15)), (1100, 1000, (10, 10, None)), (1100, 0, (10, 110, 0))],
)
def test_time_to_catch_up_follows_from_two_measurements(end, lag, expected):
    def measured(at, end, lag):
        partitions, workers = (
            [PartitionLag(0, end - lag, end, lag, 1)],
            [GroupMember("w", "h", [0])],
        )
        named = {"group": "g", "topic": "t", "state": "Stable", "lag_seconds": 1}
        return GroupLag(time=at, lag=lag, partitions=partitions, workers=workers, **named)

    now = measured(10, end, lag).since(measured(0, 1000, 1000))
    assert (now.arriving_per_second, now.linked_per_second, now.catch_up_seconds) == expected
