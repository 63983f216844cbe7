"""Embargoes, withdrawals and resent dead letters, with a worker on Apache Kafka."""

import json
import shutil
import time
from unittest.mock import patch

import pytest
from aiokafka import TopicPartition
from aiokafka.admin import RecordsToDelete
from aiokafka.record.default_records import _DefaultRecordBatchBuilderPy as _Builder

from tests.support.processes import wait_until
from tests.support.stream.broker import kafka_tool
from tests.support.stream.broker_admin import ask_admin, create_topic, record_count
from tests.support.stream.kafka import as_record, latest_by_key, produce, read_topic, unique_topics
from tests.support.stream.workers import Group

TEXT = "Barack Obama toured Zentrovia Labs."
FAR = "2999-01-01T00:00:00Z"


def article(name, text=TEXT, **fields):
    return as_record({"id": name, "text": text, **fields})


def tombstone(name, **keywords):
    return {"key": name.encode(), "value": None, **keywords}


def send(group, *records):
    produce(group.broker, group.topics.input, records)
    group.wait_finished()


def published(group):
    """Each article's revisions that were published with content, in order."""
    revisions = {}
    for record in read_topic(group.broker, group.topics.output):
        if record.value:
            revisions.setdefault(record.key.decode(), []).append(
                json.loads(record.value)["revision"]
            )
    return revisions


def standing(group):
    return {
        key for key, v in latest_by_key(read_topic(group.broker, group.topics.output)).items() if v
    }


def resend(group, *options):
    run = group.run("dead-letters", "resend", "--kind", "embargoed", *options)
    assert run.returncode == 0, run.stderr
    group.wait_finished()
    return run.stderr.strip()


def soon(seconds=4):
    end = int(time.time()) + seconds
    return end, iso(end)


def iso(seconds):
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def wait_past(end):
    time.sleep(max(0, end + 0.1 - time.time()))


def forget_evidence(group):
    everything = {TopicPartition(group.topics.evidence, 0): RecordsToDelete(-1)}
    ask_admin(group.broker, lambda admin: admin.delete_records(everything))


@pytest.mark.parametrize("stamped", ["CreateTime", "LogAppendTime"])
def test_resending_releases_only_what_is_still_the_newest_word(group, stamped):
    create_topic(group.broker, group.topics.input, 2, message_timestamp_type=stamped)
    worker = group.start().wait_ready()
    end, until = soon()
    names = ["released", "put off", "withheld", "cancelled", "deleted", "corrected", "lifted"]
    send(
        group,
        *[article(name, version=1, embargoed=until) for name in names],
        article("unversioned", embargoed=until),
        article("put off", version=2, embargoed=FAR),
        article("withheld", version=2, pubstatus="withheld"),
        article("cancelled", updated="2026-03-02T12:00:00Z", pubstatus="canceled"),
        tombstone("deleted"),
        article("corrected", version=2),
        article("lifted", version=1),
        tombstone("unversioned"),
    )
    before = published(group)
    assert before == {"corrected": ["2"], "lifted": ["1"]}
    if stamped == "LogAppendTime":  # and the worker starts anew once the evidence has aged out
        worker.kill()
        forget_evidence(group)
        group.start().wait_ready()

    wait_past(end)
    assert resend(group) == "Records sent again: 8. Still held: 2."
    assert published(group) == before | {"released": ["1"]}
    resent_by = int(time.time()) + 1
    wait_past(resent_by)
    send(group, article("deleted", version=1), article("cancelled", version=1))
    assert standing(group) == {"released", "corrected", "lifted"}

    # A replay gives out no more, whether its range holds everything or only what was resent.
    for since, public in [(0, {"released", "corrected", "lifted"}), (end, {"released"})]:
        topic = f"{group.topics.output}-{since}"
        times = ["--since", iso(since), "--until", iso(resent_by) if since else FAR]
        group.run("replay", *times, "--output-topic", topic, "--jobs", 1)
        assert {r.key.decode() for r in read_topic(group.broker, topic) if r.value} == public


@pytest.fixture(scope="module")
def live(broker, tmp_path_factory):
    folder = tmp_path_factory.mktemp("live")
    with Group(broker, unique_topics(), folder) as group:
        group.start().wait_ready()
        yield group
    shutil.rmtree(folder)


def tailed(group, name):
    lines = group.run("tail", "--no-follow").stdout.splitlines()
    return [record for record in map(json.loads, lines) if record["id"] == name]


def test_withheld_takes_back_what_was_published_until_it_is_usable_again(live, tmp_path):
    send(live, article("on hold", version=1))
    file = tmp_path / "withheld.json"
    file.write_bytes(article("on hold", "A secret.", version=2, pubstatus="withheld")["value"])
    assert "withheld until further notice" in live.run("publish", file).stderr
    live.wait_finished()
    assert "on hold" not in standing(live)
    assert not any(
        b"secret" in (r.value or b"") for r in read_topic(live.broker, live.topics.input)
    )

    send(live, article("on hold", version=2))
    seen = [(record["revision"], "withdrawn" in record) for record in tailed(live, "on hold")]
    assert seen == [("1", False), ("2", True), ("2", False)]


def test_publish_tells_the_workers_of_a_later_embargo_without_its_text(live, tmp_path):
    file = tmp_path / "later.json"
    file.write_bytes(article("put off", "A secret.", version=2, embargoed=FAR)["value"])
    assert "Sent 0" in live.run("publish", file).stderr
    send(live, article("put off", version=1))
    assert "put off" not in published(live)
    send(live, article("put off", version=2))
    assert published(live)["put off"] == ["2"]
    letters = read_topic(live.broker, live.topics.dead_letters)
    assert b"put off" not in [letter.key for letter in letters]


def test_a_header_whose_name_is_not_utf8_stops_nothing(live):
    class Latin1(str):
        def encode(self, _):
            return super().encode("latin-1")

    odd = article("odd") | {"partition": 0, "headers": [(Latin1("région"), b"sud")]}
    with (
        patch("aiokafka.producer.message_accumulator.DefaultRecordBatchBuilder", _Builder),
        patch("aiokafka.producer.producer.DefaultRecordBatchBuilder", _Builder),
    ):
        send(live, article("before") | {"partition": 0}, odd, article("after") | {"partition": 0})
    assert [published(live).get(name, []) != [] for name in ("before", "odd", "after")] == [
        True
    ] * 3
    [output] = [r for r in read_topic(live.broker, live.topics.output) if r.key == b"odd"]
    assert ("r\ufffdgion", b"sud") in output.headers


def test_a_tombstone_that_is_stamped_earlier_than_its_article_still_withdraws_it(live):
    now = round(time.time() * 1000)
    send(
        live,
        article("skewed") | {"timestamp_ms": now},
        tombstone("skewed", timestamp_ms=now - 2000),
    )
    assert ["withdrawn" in record for record in tailed(live, "skewed")] == [False, True]


def test_a_withdrawal_that_has_no_effect_is_logged(live):
    send(live, article("kept", version=2), article("kept", version=1, withdrawn=True))
    assert "kept" in standing(live)
    assert "Dropped the withdrawal '1' of the article 'kept'" in live.workers[0].log


def test_a_full_name_leaves_the_cluster_record_and_later_outputs_with_its_article(live):
    strike = "said the dockers would strike at the container port over wages."
    send(live, article("full", f"Union leader Chidi Okafor {strike}"))
    send(live, article("short", "The dockers will end their port strike, Okafor said."))
    assert "Chidi" in str(tailed(live, "short"))
    send(live, tombstone("full"))
    send(live, article("later", "Okafor thanked the dockers after the port strike."))
    assert "Chidi" not in str(tailed(live, "later"))

    def names():
        clusters = latest_by_key(read_topic(live.broker, live.topics.nil_clusters)).values()
        return [
            c["name"] for c in clusters if c and "Okafor" in str(c) and "later" in c["examples"]
        ]

    assert wait_until(names, "the cluster's record") == ["Okafor"]


def test_the_same_revision_reaches_subscribers_again_only_with_another_outcome(live, tmp_path):
    again = article("again", "Barack Obama toured Quillfeather Works.", version=1)
    same = article("same", "Floods closed the roads of Kenya.", version=1)
    send(live, again, same)
    (tmp_path / "firm.jsonl").write_text('{"id": "crm:1", "title": "Quillfeather Works"}')
    added = live.run("kb", "add", tmp_path / "firm.jsonl", "--broker", live.broker)
    assert added.returncode == 0, added.stderr
    wait_until(lambda: live.workers[0].log.count("KB in use") > 1, "the worker to take the edit")
    send(live, again, same)

    # The first record names a cluster, which a subscriber renames once it has passed to the firm.
    _, second = tailed(live, "again")
    assert second["mentions"][1]["entity"]["id"] == "crm:1"
    assert (len(published(live)["same"]), len(tailed(live, "same"))) == (2, 1)


def test_scheduled_resends_copy_nothing_repeat_nothing_and_keep_their_place(group):
    group.start().wait_ready()
    end, until = soon()
    items = [{"id": "sound", "text": TEXT}, {"id": "due", "text": TEXT, "embargoed": until}]
    send(group, article("held", embargoed=FAR), {"value": json.dumps(items).encode()})
    wait_past(end)
    assert resend(group) == "Records sent again: 1. Still held: 1."
    # No consumer group holds the place, so there are no offsets that could expire.
    assert group.topics.dead_letters not in kafka_tool("consumer-groups", group.broker, "--list")
    assert resend(group) == "Records sent again: 0. Still held: 1."
    assert {name: len(each) for name, each in published(group).items()} == {"sound": 1, "due": 1}
    assert record_count(group.broker, group.topics.dead_letters) == 2
    [waiting] = group.run("dead-letters", "list").stdout.splitlines()
    assert json.loads(waiting)["embargoed_until"] == FAR


def test_a_letter_that_would_be_deleted_before_its_embargo_ends_is_renewed(group):
    create_topic(group.broker, group.topics.dead_letters, retention_ms=8000)
    group.start().wait_ready()
    send(group, article("held", embargoed=FAR))
    time.sleep(4)
    assert resend(group) == "Records sent again: 1."
    assert record_count(group.broker, group.topics.dead_letters) == 2
    assert published(group) == {}


def test_a_tombstone_withdraws_the_article_that_came_under_its_key(group):
    worker = group.start().wait_ready()
    keys = {"quoted": b'"quoted"', "first": b"\0\0\0\x07", "second": b"\0\0\0\x07", "old": b"7"}
    send(group, *[article(name) | {"key": key} for name, key in keys.items()])
    send(group, tombstone('"quoted"'), {"key": keys["second"], "value": None})
    assert standing(group) == {"first", "old"}
    worker.kill()
    forget_evidence(group)
    group.start().wait_ready()
    send(group, tombstone("7"))
    assert standing(group) == {"first"}


def test_a_withdrawal_empties_its_cluster_after_the_evidence_has_aged_out(group):
    def names():
        clusters = latest_by_key(read_topic(group.broker, group.topics.nil_clusters)).values()
        return {cluster["name"] for cluster in clusters if cluster}

    worker = group.start().wait_ready()
    send(group, article("arrest", "Police arrested Adaeze Okonkwo on Monday."), article("other"))
    wait_until(lambda: names() == {"Adaeze Okonkwo", "Zentrovia Labs"}, "the clusters")
    worker.kill()
    forget_evidence(group)
    group.start().wait_ready()
    send(group, tombstone("arrest"))
    wait_until(lambda: names() == {"Zentrovia Labs"}, "the cluster's deletion")
