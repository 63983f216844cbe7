"""The fixtures that a group of workers and a replay write."""

import random
import shutil
import time
from datetime import UTC, datetime
from pathlib import Path

import orjson
from streamlink.stream.topics import Topics
from tests.support.broker_admin import create_topic
from tests.support.faulty_worker import POISON, faulty
from tests.support.kafka import as_record, produce
from tests.support.workers import Group

from tests.released.making import texts
from tests.released.making.commands import PATCHED, edit_kb, run
from tests.released.stored_topics import fixture_broker, save_topics
from tests.support.processes import wait_until

_FIRST_TIMESTAMP = 1_772_442_000_000  # 2026-03-02T09:00:00Z


def make_all(scratch: Path) -> None:
    with fixture_broker(scratch) as broker:
        _make_group(broker.address, scratch)
        _make_replay(broker.address)
        _make_poisoned_group(broker.address, scratch)


def _group(broker: str, name: str, scratch: Path) -> Group:
    topics = Topics(input=f"{name}-articles", output=f"{name}-linked", kb_edits=f"{name}-edits")
    (scratch / name).mkdir()
    group = Group(broker, topics, scratch / name)
    group.environment["STREAMLINK_KB"] = "kb"
    return group


def _news_records(articles: list[dict], **keywords) -> list[dict]:
    """A second apart. A bare withdrawal is a tombstone."""
    records = []
    for number, article in enumerate(articles):
        record = as_record(article, timestamp_ms=_FIRST_TIMESTAMP + 1000 * number, **keywords)
        is_tombstone = article.keys() == {"id", "withdrawn"}
        records.append(record | {"value": None} if is_tombstone else record)
    return records


def _make_group(broker: str, scratch: Path) -> None:
    with _group(broker, "released", scratch) as group:
        topics = group.topics
        # The copy takes these edits into its folder, so the fixture KB knows nothing of them.
        copy = shutil.copytree("kb", scratch / "kb")
        destination = ("--kb", copy, "--broker", broker, "--edits-topic", topics.kb_edits)
        edit_kb(texts.TOPIC_ENTITIES, texts.TOPIC_EDITS, scratch, *destination)
        create_topic(broker, topics.dead_letters, max_message_bytes=20_000)  # for a truncated one
        worker = group.start("--state", "worker-state", program=faulty("bugs")).wait_ready()
        for record in _news_records(texts.NEWS, headers=[("desk", b"world")]):
            _send(group, record)
        _make_dead_letters(group)
        assert worker.stop() == 0, worker.log
    groups = [group.name, f"{topics.dead_letters}.resent"]
    save_topics(broker, "released", groups, Path("topics.json"))


def _make_dead_letters(group: Group) -> None:
    _send(group, {"key": b"broken", "value": b'{"id": "broken", "text": "Barack Ob'})
    _send(group, {"key": b"binary", "value": b"\0\0\0\0\7\xff", "headers": [("trace", b"\xfe")]})
    _send(group, {"key": b"truncated", "value": b"\0" + random.Random(0).randbytes(20_000)})
    _send(group, as_record({"id": "crowded", "text": "Kenya, Peru, " * 10_001}))
    _send(group, as_record({"id": POISON, "text": "Kenya met a bug."}))
    mixed = [{"id": "sound-item", "text": "Peru sold copper."}, {"id": "bad-item", "text": 7}]
    _send(group, {"key": b"mixed", "value": orjson.dumps(mixed)})

    # The first resend publishes "resent", and copies "held" into a second letter.
    _send(group, _embargoed("held", "2999-01-01T00:00:00Z"))
    _send_under_short_embargo(group, "resent")
    resend = group.run("dead-letters", "resend", "--kind", "embargoed")
    assert resend.returncode == 0, resend.stderr
    group.wait_finished()
    _send_under_short_embargo(group, "due")
    _send_under_short_embargo(group, "killed")
    _send(group, {"key": b"killed", "value": None})


def _embargoed(identifier: str, until: str) -> dict:
    text = f"Kenya will publish the {identifier} report."
    return as_record({"id": identifier, "revision": "1", "text": text, "embargoed": until})


def _send_under_short_embargo(group: Group, identifier: str) -> None:
    end = time.time() + 3
    _send(group, _embargoed(identifier, datetime.fromtimestamp(end, UTC).isoformat()))
    time.sleep(max(0, end - time.time()))


def _send(group: Group, record: dict) -> None:
    """One at a time, so that the worker meets the records of all partitions in this order."""
    produce(group.broker, group.topics.input, [record])
    group.wait_finished()


def _make_replay(broker: str) -> None:
    create_topic(broker, "replay-articles", 2)
    produce(broker, "replay-articles", _news_records(texts.NEWS))
    replay = ("replay", "--since", "2026-01-01", "--kb", "kb", "--jobs", 1, "--broker", broker)
    replay += ("--input-topic", "replay-articles", "--output-topic", "replay-linked")
    run(*replay, "--state", "replay-state", program=PATCHED, status=9)
    save_topics(broker, "replay", [], Path("replay-topics.json"))

    shutil.copytree("replay-state", "finished")
    run(*replay, "--state", "finished")
    shutil.rmtree("finished")
    save_topics(broker, "replay-linked", [], Path("answers/replay-topics.json"))


def _make_poisoned_group(broker: str, scratch: Path) -> None:
    """One worker links the poison and sends its evidence, which stops the other."""
    with _group(broker, "poisoned", scratch) as group:
        create_topic(broker, group.topics.input)
        states = ["poisoned-worker-state-1", "poisoned-worker-state-2"]
        workers = [group.start("--state", state).wait_ready() for state in states]
        sound, *poisoned = _news_records(texts.POISONED_NEWS)
        _send(group, sound)
        produce(broker, group.topics.input, poisoned, linger_ms=500)
        group.wait_finished()
        wait_until(lambda: any(worker.process.poll() for worker in workers), "a worker to fail")
        assert sorted(worker.stop() for worker in workers) == [0, 1]
    save_topics(broker, "poisoned", [group.name], Path("poisoned-topics.json"))
