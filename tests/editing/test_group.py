"""Decisions in a running group."""

import asyncio
import shutil
import time
from datetime import UTC, datetime

import orjson

from streamlink.editing import Desk, RunningGroup
from streamlink.stream.connection import Connection
from streamlink.stream.kafka.headers import ORIGIN_HEADER
from streamlink.stream.subscribe import Linked, Merged, Subscription, Withdrawn, subscribe
from tests.support.kb import make_kb
from tests.support.newsroom import ENTITIES, LATER, STORIES, id_of, story
from tests.support.processes import wait_until
from tests.support.stream.broker_admin import create_topic, record_count
from tests.support.stream.kafka import as_record, latest_by_key, produce, read_topic
from tests.support.stream.outputs import create_topics, linked, sent

PARTITIONS = 3


def send(group, records):
    """Returns every article's latest output, once the group has finished the records."""
    produce(group.broker, group.topics.input, records)
    group.wait_finished()
    return latest_by_key(read_topic(group.broker, group.topics.output))


def apply(held, event):
    """What a subscriber does: `held` has each article's ids."""
    match event:
        case Linked(record):
            held[record["id"]] = {entity["id"] for entity in record["entities"]}
        case Withdrawn(article):
            held.pop(article, None)
        case Merged(old, new):
            for article, ids in held.items():
                held[article] = {new if each == old else each for each in ids}


async def read_from_the_start(group):
    held = {}
    connection, topic = Connection(group.broker), group.topics.output
    async for batch in Subscription(connection, topic, start="earliest", follow=False).batches():
        for event in batch.events():
            apply(held, event)
    return held


def test_three_workers_honour_every_decision_after_a_kill_and_a_lost_state_folder(group):
    held, merges = {}, []

    async def follow():
        async for event in subscribe(group.broker, topic=group.topics.output, start="earliest"):
            apply(held, event)
            merges.extend([(event.old, event.new)] if isinstance(event, Merged) else [])

    async def main():
        following = asyncio.create_task(follow())
        expected = await asyncio.to_thread(edit_while_workers_fail, group)
        fresh = await read_from_the_start(group)
        await asyncio.to_thread(wait_until, lambda: held == fresh, "the subscribers to agree")
        following.cancel()
        assert set(expected) <= set(merges)
        assert not {old for old, _ in expected} & set().union(*held.values())

    asyncio.run(main())


def edit_while_workers_fail(group):
    """Returns the changes of id that subscribers must hear of."""
    create_topic(group.broker, group.topics.input, PARTITIONS)
    kb, own_kb = (make_kb(group.folder / name, ENTITIES) for name in ("kb", "editor"))
    folders = [group.folder / f"state-{number}" for number in range(3)]
    workers = [group.start("--kb", kb, "--state", folder) for folder in folders]
    assert [worker.wait_ready() for worker in workers]
    first = send(group, [as_record(story(each), partition=0) for each in STORIES])
    okafor = id_of(first["strike"], "Chidi Okafor")
    nwosu = id_of(first["pension"], "Chidiebere Nwosu")
    labs, paint = (id_of(first[each], "Zentrovia Labs") for each in ("drug", "paint"))
    quorbix = id_of(first["junk"], "Quorbix Holdings")
    desk = Desk(RunningGroup(Connection(group.broker), group.topics), own_kb)
    wait_until(lambda: quorbix in {each["id"] for each in desk.clusters()}, "cluster records")

    desk.merge(quorbix, labs)
    quorbix = desk.undo(quorbix)[1].split()[-1]
    desk.reject(quorbix)
    desk.merge(nwosu, okafor)
    if paint != labs:
        desk.merge(paint, labs)
    paint = desk.split(labs, ["paint"])[0].split()[-3]
    desk.ignore("Vienna")
    desk.correct("trial", "Paris", "Paris, Texas")
    latest = send(group, [])
    assert id_of(latest["trial"], "Paris") == "enwiki:Paris,_Texas"
    assert id_of(latest["paint"], "Zentrovia Labs") == paint

    for worker in workers[:2]:
        worker.kill()
    shutil.rmtree(folders[0])
    workers[:2] = [group.start("--kb", kb, "--state", folder) for folder in folders[:2]]
    promoted = group.run("clusters", "promote", okafor, "--kb", own_kb)
    assert promoted.returncode == 0, promoted.stderr
    make_kb(kb, [ENTITIES[0] | {"qid": "Q8673"}, *ENTITIES[1:]], name="new")
    for worker in workers:
        wait_until(lambda w=worker: w.wait_ready().metric("streamlink_kb_info", name="new"), "KB")
    counts = [worker.metric("streamlink_articles_total") for worker in workers]
    texts = LATER | {"opera": "The opera season opened in Vienna.", "trial": STORIES["trial"]}
    for partition in range(PARTITIONS):
        ids = {each: each if each == "trial" else f"{each}-{partition}" for each in texts}
        articles = [{"id": ids[each], "text": text} for each, text in texts.items()]
        latest = send(group, [as_record(each, partition=partition) for each in articles])
        own = {each: latest[identifier] for each, identifier in ids.items()}
        assert id_of(own["bonds"], "Chidiebere Nwosu") == "user:Chidi_Okafor"
        assert id_of(own["varnish"], "Zentrovia Labs") == paint
        assert id_of(own["malaria"], "Zentrovia Labs") == labs
        assert id_of(own["trial"], "Paris") == "enwiki:Paris,_Texas"
        assert own["mine"]["mentions"] == own["opera"]["mentions"] == []
    after = [worker.metric("streamlink_articles_total") for worker in workers]
    assert all(now > before for now, before in zip(after, counts, strict=True))
    assert len(desk.decisions()) >= 6
    return [(nwosu, okafor), (okafor, "user:Chidi_Okafor"), ("enwiki:Lagos", "Q8673")]


def test_relink_publishes_what_changed_and_nothing_that_is_not_public(group):
    create_topic(group.broker, group.topics.input, 1)
    kb = make_kb(group.folder / "kb", ENTITIES)
    worker = group.start("--kb", kb).wait_ready()
    ends = time.time() + 3
    soon = datetime.fromtimestamp(ends, UTC).isoformat()
    bundle = [
        story("strike", version=1),
        story("talks", version=1),
        {"id": "held", "text": "A secret deal was signed in Lagos.", "embargoed": soon},
        story("strike", version=2, text="Police in Lagos made secret arrests.", embargoed=soon),
    ]
    withdrawal = {"id": "talks", "version": 2, "pubstatus": "canceled"}
    records = [as_record(story("junk")), {"key": b"bundle", "value": orjson.dumps(bundle)}]
    before = send(group, [*records, as_record(withdrawal)])
    assert (before.keys(), before["talks"]) == ({"junk", "strike", "talks"}, None)
    topics = (group.topics.output, group.topics.dead_letters)
    outputs, letters = (record_count(group.broker, topic) for topic in topics)

    time.sleep(max(0, ends - time.time()))
    desk = Desk(RunningGroup(Connection(group.broker), group.topics), kb)
    desk.ignore("Lagos")
    for article in ("talks", "held"):
        assert desk.correct(article, "Lagos", "Paris")[-1].endswith(": 0")
    assert group.run("relink", "--since", "2999-01-01").stdout.endswith(": 0\n")
    assert group.run("relink", "--since", "2000-01-01").stdout.endswith(": 2\n")
    after = send(group, [])
    assert [record_count(group.broker, topic) for topic in topics] == [outputs + 1, letters]
    assert (after["strike"]["revision"], id_of(after["strike"], "Lagos")) == ("1", None)

    # A withdrawal that waits in the input comes before the copy, and outdates it.
    worker.stop()
    produce(group.broker, group.topics.input, [{"key": b"junk", "value": None}])
    assert desk.correct("junk", "Quorbix Holdings", "Paris")[-1].endswith(": 1")
    group.start("--kb", kb)
    assert send(group, [])["junk"] is None


def test_relink_displaces_no_later_record_of_a_compacted_input(broker, topics):
    """Compaction keeps a key's last record, which must remain the withdrawal."""
    create_topic(broker, topics.input, cleanup_policy="compact")
    create_topics(broker, topics)
    records = [as_record(story("junk")), as_record(story("drug")), {"key": b"junk", "value": None}]
    produce(broker, topics.input, records)
    outputs = [
        sent(linked(each)) | {"headers": [(ORIGIN_HEADER, f"{topics.input}:0:{n}".encode())]}
        for n, each in enumerate(("junk", "drug"))
    ]
    produce(broker, topics.output, outputs)
    assert RunningGroup(Connection(broker), topics).relink() == (1, 1)
    assert [record.key for record in read_topic(broker, topics.input)[3:]] == [b"drug"]
