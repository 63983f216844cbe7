"""Edits and rebuilt KBs reach workers that are busy."""

import json
import sys
import time

import msgspec

from tests.support.kb import make_kb
from tests.support.processes import wait_until
from tests.support.stream.broker_admin import create_topic, record_count
from tests.support.stream.kafka import as_record, latest_by_key, produce, read_topic
from tests.support.stream.numbered import numbered_records

OBAMA = {"id": "Q76", "title": "Barack Obama", "type": "PER"}
ZENTROVIA = {"id": "crm:7", "title": "Zentrovia Labs", "type": "ORG"}
PARTITIONS = 2


def probe(group, name):
    """What each partition's worker makes of Zentrovia Labs now."""
    article = {"text": "Zentrovia Labs grew.", "spans": [[0, 14]]}
    ids = [f"{name} {partition}" for partition in range(PARTITIONS)]
    records = [as_record(article | {"id": each}, partition=n) for n, each in enumerate(ids)]
    produce(group.broker, group.topics.input, records)
    group.wait_finished()
    linked = latest_by_key(read_topic(group.broker, group.topics.output))
    return [linked[each] for each in ids]


def entities(records):
    return [(record["mentions"][0]["entity"] or {}).get("id") for record in records]


def edits_in_use(worker):
    return worker.metric("streamlink_kb_info") - worker.metric("streamlink_kb_info", edits="0")


def test_an_entity_added_under_load_is_linked_by_both_workers_and_by_a_later_one(group, tmp_path):
    """Each worker has a KB folder of its own, as on separate hosts."""
    broker, topics = group.broker, group.topics
    kbs = [make_kb(tmp_path / name, [OBAMA]) for name in ("one", "two", "editor")]
    (tmp_path / "own.jsonl").write_bytes(msgspec.json.encode(ZENTROVIA))
    create_topic(broker, topics.input, PARTITIONS)
    create_topic(broker, topics.kb_edits, cleanup_policy="compact")
    produce(broker, topics.kb_edits, [{"key": b"junk", "value": b"not an edit"}])
    workers = [group.start("--kb", kb) for kb in kbs[:2]]
    assert [worker.wait_ready() for worker in workers]
    assert entities(probe(group, "before")) == [None, None]

    sent = 0
    with group.spawn("kb", "add", tmp_path / "own.jsonl", "--kb", kbs[2]) as adding:
        deadline = time.monotonic() + 90
        while not all(map(edits_in_use, workers)) and time.monotonic() < deadline:
            produce(broker, topics.input, numbered_records(200, start=sent))
            sent += 200
    assert adding.returncode == 0
    after = probe(group, "after")
    assert entities(after) == ["crm:7", "crm:7"]
    assert all(record["kb_edits"] > 0 for record in after)
    assert all(worker.metric("streamlink_articles_total") > 50 for worker in workers)
    keys = {r.key for t in (topics.output, topics.dead_letters) for r in read_topic(broker, t)}
    assert {str(number).encode() for number in range(sent)} <= keys

    assert [worker.stop() for worker in workers] == [0, 0]
    group.start("--kb", kbs[0])
    assert entities(probe(group, "later")) == ["crm:7", "crm:7"]


def test_a_worker_switches_to_a_rebuilt_kb_without_stopping(group, tmp_path):
    broker, topics = group.broker, group.topics
    kb = make_kb(tmp_path / "kb", [OBAMA], name="old")
    create_topic(broker, topics.input, PARTITIONS)
    worker = group.start("--kb", kb).wait_ready()
    before = probe(group, "before")
    produce(broker, topics.input, numbered_records(3000), linger_ms=50)
    make_kb(kb, [OBAMA, ZENTROVIA], name="new")
    wait_until(lambda: worker.metric("streamlink_kb_info", name="new"), "the new KB")
    after = probe(group, "after")
    assert (entities(before), entities(after)) == ([None, None], ["crm:7", "crm:7"])
    assert before[0]["kb_generation"] != after[0]["kb_generation"]
    assert record_count(broker, topics.output) + record_count(broker, topics.dead_letters) == 3004
    lines = [json.loads(line) for line in worker.log.splitlines()]
    assert [line["kb"]["name"] for line in lines if "kb" in line] == ["old", "new"]


def test_a_worker_frees_the_caches_of_the_kb_that_it_started_with(group, tmp_path):
    program = """
from streamlink.cli.main import main
from streamlink.linking.candidates.search import CandidateSearch
CandidateSearch.__del__ = lambda _: print("A cache was freed", flush=True)
main()
"""
    kb = make_kb(tmp_path / "kb", [OBAMA], name="old")
    worker = group.start("--kb", kb, program=(sys.executable, "-c", program)).wait_ready()
    assert "A cache was freed" not in worker.log
    make_kb(kb, [OBAMA, ZENTROVIA], name="new")
    wait_until(lambda: worker.metric("streamlink_kb_info", name="new"), "the new KB")
    assert "A cache was freed" in worker.log
