"""Which group may write an output, where it starts, and what it says of articles that it missed."""

import json

from aiokafka import TopicPartition
from aiokafka.admin import RecordsToDelete

from tests.support.processes import wait_until
from tests.support.stream.broker import kafka_tool
from tests.support.stream.broker_admin import ask_admin, create_topic, list_topics
from tests.support.stream.kafka import as_record, produce, read_topic


def send(group, numbers):
    records = [as_record({"id": str(number), "text": "Paris is quiet."}) for number in numbers]
    produce(group.broker, group.topics.input, records)


def linked(group):
    return sorted(int(record.key) for record in read_topic(group.broker, group.topics.output))


def delete_before(group, offset):
    """What retention does."""
    doomed = {TopicPartition(group.topics.input, 0): RecordsToDelete(offset)}
    ask_admin(group.broker, lambda admin: admin.delete_records(doomed))


def reported_gaps(worker):
    lines = [json.loads(line) for line in worker.log.splitlines()]
    return [(line["first_offset"], line["records"]) for line in lines if "first_offset" in line]


def test_a_second_group_is_refused_until_it_replaces_the_first_and_then_repeats_nothing(group):
    create_topic(group.broker, group.topics.input)
    create_topic(group.broker, group.topics.evidence, 2)  # its one key goes to the first partition
    send(group, range(3))
    first, old, new = group.start().wait_ready(), group.name, f"{group.name}-new"
    group.wait_finished()

    refused = group.run("worker", "--group", new)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert f"{group.topics.output} is the output of the group {old}," in refused.stderr
    assert f"--replaces-group {old}" in refused.stderr
    too_soon = group.run("worker", "--group", new, "--replaces-group", old)
    assert too_soon.stderr.startswith(f"Error: The group {old} still has workers (1).")

    assert first.stop() == 0
    send(group, [3])
    group.name = new
    group.start("--group", new, "--replaces-group", old, "--from", "latest").wait_ready()
    group.wait_finished()
    assert linked(group) == [0, 1, 2, 3]
    assert f"is the output of the group {new}," in group.run("worker", "--group", old).stderr


def test_articles_deleted_unread_are_reported_and_expired_offsets_skip_nothing(group):
    create_topic(group.broker, group.topics.input)
    send(group, range(2))
    assert group.start("--from", "latest").wait_ready().stop() == 0

    send(group, range(2, 10))
    delete_before(group, 7)
    worker = group.start("--from", "latest").wait_ready()
    group.wait_finished()
    assert (reported_gaps(worker), linked(group)) == ([(2, 5)], [7, 8, 9])
    assert worker.metric("streamlink_deleted_unread_total") == 5
    assert worker.metric("streamlink_lost_offsets_total") == 0
    assert worker.stop() == 0

    send(group, range(10, 15))
    delete_before(group, 13)
    kafka_tool("consumer-groups", group.broker, "--delete", "--group", group.name)  # as expiry does
    worker = group.start("--from", "latest").wait_ready()
    group.wait_finished()
    assert (reported_gaps(worker), linked(group)) == ([(10, 3)], [7, 8, 9, 13, 14])
    assert worker.metric("streamlink_deleted_unread_total") == 3
    assert worker.metric("streamlink_lost_offsets_total") == 1
    assert "Kafka has no offsets" in worker.log
    assert worker.stop() == 0

    # With no record of the group at all, its evidence still shows that it has run.
    send(group, [15])
    kafka_tool("consumer-groups", group.broker, "--delete", "--group", group.name)
    ask_admin(group.broker, lambda admin: admin.delete_topics([group.topics.group]))
    wait_until(lambda: group.topics.group not in list_topics(group.broker), "the topic to go")
    group.start("--from", "latest").wait_ready()
    group.wait_finished()
    assert linked(group)[-1] == 15


def test_a_group_topic_of_a_newer_format_is_refused(group):
    create_topic(group.broker, group.topics.group, cleanup_policy="compact")
    produce(group.broker, group.topics.group, [{"key": b"claim/x", "value": b'{"format": 2}'}])
    refused = group.run("worker")
    assert refused.returncode == 1
    assert f"{group.topics.group} has format 2, and this release reads up to 1." in refused.stderr
