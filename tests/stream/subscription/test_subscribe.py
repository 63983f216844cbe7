import asyncio
import socket
import subprocess
import sys
from contextlib import aclosing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamlink import StreamlinkError, subscribe
from streamlink.stream.subscribe import Linked, Merged, Withdrawn
from streamlink.stream.subscription.merges import Merges
from streamlink.stream.subscription.revisions import SeenRevisions
from streamlink.values.revision import PublishedRecord, Revision
from tests.support.stream.kafka import produce
from tests.support.stream.outputs import cluster, create_topics, linked, mention, sent, tombstone


@pytest.fixture
def events(broker, topics):
    """Publishes outputs, and gives the events that come before a closing article."""
    create_topics(broker, topics)

    async def read(**options):
        received = []
        async with aclosing(subscribe(broker, topic=topics.output, **options)) as stream:
            async for event in stream:
                if isinstance(event, Linked) and event.record["id"] == "end":
                    return received
                received.append(event)

    def run(*records, **options):
        produce(broker, topics.output, [*records, sent(linked("end"))])
        return asyncio.run(asyncio.wait_for(read(start="earliest", **options), 60))

    return run


def test_repeats_and_late_revisions_are_dropped_and_corrections_kept(events):
    first, second, tenth = (linked("a", revision=revision) for revision in ("1", "2", "10"))
    assert events(*map(sent, [first, first, tenth, second, tenth])) == [
        Linked(first),
        Linked(tenth, corrects=True),
    ]


def test_a_withdrawal_is_passed_once_and_only_a_newer_revision_undoes_it(events):
    third, fourth = linked("a", revision="3"), linked("a", revision="4")
    withdrawal = tombstone("a", "kafka:1000:7")
    assert events(sent(third), withdrawal, sent(third), withdrawal, sent(fourth), withdrawal) == [
        Linked(third),
        Withdrawn("a", "kafka:1000:7"),
        Linked(fourth, corrects=False),
    ]


def test_a_withdrawal_that_keeps_its_revision_is_no_repeat(events):
    article = linked("a", revision="3")
    received = events(sent(article), tombstone("a", "3"), sent(article))
    assert received == [Linked(article), Withdrawn("a", "3")]


def test_merged_clusters_are_announced_and_renamed(broker, topics, events):
    merges = [cluster("NIL-c", merged_into="NIL-b"), cluster("NIL-b", merged_into="NIL-a")]
    expired = {"key": b"NIL-x", "value": None}
    produce(broker, topics.nil_clusters, [*map(sent, merges), sent(merges[0]), expired])
    names = [mention("Paris", "Q90"), mention("Orvelle", "NIL-c"), mention("T. Orvelle", "NIL-a")]
    record = linked("a", *names)
    for entity, salience in zip(record["entities"], (0.5, 0.4, 0.6), strict=True):
        entity["salience"] = salience
    *merged, article = events(sent(record))
    assert merged == [Merged("NIL-c", "NIL-b"), Merged("NIL-b", "NIL-a")]
    assert [m["nil"]["cluster"] for m in article.record["mentions"][1:]] == ["NIL-a", "NIL-a"]
    entities = [(e["id"], e["count"], e["salience"]) for e in article.record["entities"]]
    assert entities == [("NIL-a", 2, 0.6), ("Q90", 1, 0.5)]


def test_a_foreign_record_is_skipped_with_a_warning(events, caplog):
    foreign = [{"value": value, "partition": 0} for value in (b"\xff", b"[]", b'{"schema": 1}')]
    assert events(*foreign, sent(linked("a"))) == [Linked(linked("a"))]
    assert caplog.text.count("it is not a linked article") == 3


@pytest.mark.parametrize("record", [linked("a", schema=2), {"id": "a", "schema": 2}])
def test_a_newer_schema_is_refused(events, record):
    with pytest.raises(StreamlinkError, match="format 2"):
        events(sent(record))


def test_a_group_resumes_without_losing_what_it_had_not_finished(broker, topics):
    create_topics(broker, topics)

    async def take(count):
        stream = subscribe(broker, topic=topics.output, group=topics.output, start="earliest")
        async with aclosing(stream):
            return [int((await anext(stream)).record["id"]) for _ in range(count)]

    produce(broker, topics.output, [sent(linked(str(number))) for number in range(500)])
    assert asyncio.run(take(450)) == list(range(450))
    [resumed_at] = asyncio.run(take(1))
    assert 0 < resumed_at <= 449


def test_latest_skips_the_past_and_follows_live_merges(broker, topics):
    create_topics(broker, topics)
    produce(broker, topics.output, [sent(linked("old"))])
    produce(broker, topics.nil_clusters, [sent(cluster("NIL-b", merged_into="NIL-a"))])

    async def follow():
        async with aclosing(subscribe(broker, topic=topics.output)) as stream:
            received = [await anext(stream)]
            merge = sent(cluster("NIL-c", merged_into="NIL-b"))
            for topic, record in [
                (topics.nil_clusters, merge),
                (topics.output, sent(linked("new"))),
            ]:
                await asyncio.to_thread(produce, broker, topic, [record])
                received.append(await anext(stream))
            return received

    assert asyncio.run(asyncio.wait_for(follow(), 60)) == [
        Merged("NIL-b", "NIL-a"),
        Merged("NIL-c", "NIL-a"),
        Linked(linked("new")),
    ]


def test_a_subscriber_may_start_before_the_workers(broker, topics, caplog):
    async def first():
        async with aclosing(subscribe(broker, topic=topics.output)) as stream:
            arriving = asyncio.ensure_future(anext(stream))
            while "Waiting for a worker" not in caplog.text:
                await asyncio.sleep(0.05)
            await asyncio.to_thread(create_topics, broker, topics)
            await asyncio.to_thread(produce, broker, topics.output, [sent(linked("a"))])
            return await arriving

    assert asyncio.run(asyncio.wait_for(first(), 60)) == Linked(linked("a"))


@pytest.mark.parametrize("group", [None, "breaks"])
def test_breaking_out_of_the_loop_ends_a_program_quietly(broker, topics, group):
    create_topics(broker, topics)
    produce(broker, topics.output, [sent(linked("a"))])
    program = f"""
import asyncio, streamlink
async def main():
    options = dict(topic={topics.output!r}, start="earliest", group={group and topics.output!r})
    async for event in streamlink.subscribe({broker!r}, **options):
        print(event.record["id"])
        break
asyncio.run(main())
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "a\n", "")


def test_an_unreachable_broker_is_one_clear_error():
    async def first():
        return await anext(subscribe(f"127.0.0.1:{unused.getsockname()[1]}"))

    with socket.socket() as unused, pytest.raises(StreamlinkError, match="Cannot connect"):
        unused.bind(("127.0.0.1", 0))
        asyncio.run(first())


def test_only_the_latest_articles_and_merges_are_remembered():
    seen, merges = SeenRevisions(2), Merges(2)
    for name in "abc":
        seen.accept(name, PublishedRecord(Revision("1"), 0, 0))
        merges.add(name, "survivor")
    assert [seen.stands(name) for name in "abc"] == [False, True, True]
    assert [merges.survivor(name) for name in "abc"] == ["a", "survivor", "survivor"]


@given(st.lists(st.integers(1, 12), min_size=1))
def test_any_delivery_order_gives_rising_revisions_that_end_at_the_newest(revisions):
    seen = SeenRevisions(10)
    accepted = [
        number
        for number in revisions
        if seen.accept("a", PublishedRecord(Revision(str(number)), 0, 0))
    ]
    assert accepted == sorted(set(accepted))
    assert accepted[-1] == max(revisions)


@given(st.lists(st.tuples(st.sampled_from("abcde"), st.sampled_from("abcde"))))
def test_merges_in_any_order_give_both_clusters_one_survivor(pairs):
    merges = Merges(100)
    for pair in pairs:
        merges.add(*pair)
    assert all(merges.survivor(a) == merges.survivor(b) for a, b in pairs)
