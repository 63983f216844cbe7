"""Three `streamlink worker` processes with one memory."""

import shutil

from tests.support.processes import wait_until
from tests.support.stream.kafka import (
    as_record,
    latest_by_key,
    produce,
    read_topic,
    wait_for_records,
)

INTRODUCTION = (
    "Union leader Chidi Okafor said dockers at the container port would strike over wages."
)
BRIEFS = (
    "Talks on the dockers' wages have failed and the port strike goes on, Okafor said.",
    "Striking dockers will reject the port's latest offer on wages, Okafor said.",
    "The port raised wages on Friday, and Okafor told the dockers to end their strike.",
)


def test_a_name_from_one_partition_resolves_on_all_also_after_a_kill_and_a_lost_disk(group):
    broker, topics = group.broker, group.topics
    folders = [group.folder / f"state-{number}" for number in range(3)]
    workers = [group.start("--state", folder) for folder in folders]

    def all_hold(count: int) -> bool:
        return all(w.wait_ready().metric("streamlink_memory_articles") == count for w in workers)

    def nil_of(identifier: str, text: str, partition: int) -> dict:
        produce(
            broker, topics.input, [as_record({"id": identifier, "text": text}, partition=partition)]
        )
        linked = wait_for_records(broker, topics.output, lambda r: identifier in latest_by_key(r))
        mentions = latest_by_key(linked)[identifier]["mentions"]
        return next(mention["nil"] for mention in mentions if "Okafor" in mention["text"])

    wait_until(lambda: all_hold(0), "three workers")
    introduced = nil_of("full", INTRODUCTION, 0)
    wait_until(lambda: all_hold(1), "the evidence to reach every worker")
    assert introduced["name"] == "Chidi Okafor"
    assert nil_of("brief-1", BRIEFS[0], 1) == nil_of("brief-2", BRIEFS[1], 2) == introduced

    group.wait_finished()
    for worker in workers:
        worker.kill()
    shutil.rmtree(folders[0])
    workers = [group.start("--state", folders[0]).wait_ready()]

    assert all_hold(3)
    assert nil_of("brief-3", BRIEFS[2], 3) == introduced
    assert workers[0].stop() == 0
    clusters = latest_by_key(read_topic(broker, topics.nil_clusters))
    assert clusters[introduced["cluster"]]["articles"] == 4
