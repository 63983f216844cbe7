"""`streamlink sink --broker` on Apache Kafka."""

import asyncio
import json
import random
import time

import orjson
import pytest
from aiokafka import TopicPartition
from aiokafka.admin import RecordsToDelete

from streamlink.database.connection import Database
from streamlink.database.queries import Queries
from streamlink.database.sink import Sink
from streamlink.database.topics import follow_topics
from streamlink.stream.connection import Connection
from streamlink.stream.kafka.topics import existing_topics
from tests.database.news import article, eventful_stream
from tests.support.database import contents, rows
from tests.support.postgres import PASSWORD, LocalPostgres
from tests.support.processes import wait_until
from tests.support.programs import Background, user_environment
from tests.support.stream.kafka import as_record, produce
from tests.support.stream.outputs import create_topics, sent, tombstone
from tests.support.stream.workers import STREAMLINK

# The sink, in batches so small that it is nearly always inside a transaction.
IN_SMALL_BATCHES = """
from streamlink.cli.main import main
from streamlink.database import batches, topics
batches._MOST_BYTES, topics._FETCHED_AT_ONCE = 1, 8
main()
"""


def start_sink(broker, topics, target, program=STREAMLINK):
    arguments = ["sink", "--db", target, "--broker", broker, "--output-topic", topics.output]
    return Background([*program, *arguments], env=user_environment())


def catch_up(sink, broker, topics):
    asyncio.run(follow_topics(sink, Connection(broker), topics, follow=False))
    sink.erase_old_text(at_once=True)


def stored_ids(database):
    return [identifier for (identifier,) in rows(database, "SELECT id FROM articles")]


def as_output(record):
    if record.get("withdrawn"):
        return tombstone(record["id"], record["revision"]) | {"partition": None}
    return as_record(record)


def test_sinks_that_are_killed_leave_what_a_single_run_stores(broker, topics, new_target):
    create_topics(broker, topics)
    articles, clusters = eventful_stream(1, length=1800, breadth=120)
    program, rng = (STREAMLINK[0], "-c", IN_SMALL_BATCHES), random.Random(0)
    target = new_target()
    with Database(target) as database, Database(new_target()) as single:
        sink, total = Sink(database), 0

        def records_stored():
            return sum(
                last + 1 for (last,) in rows(database, "SELECT last_offset FROM sink_offsets")
            )

        def start():
            return start_sink(broker, topics, target, program)

        backlogs = []
        for part in range(3):
            for topic, stream in (topics.output, articles), (topics.nil_clusters, clusters):
                size = len(stream) // 3
                produce(broker, topic, map(as_output, stream[part * size : (part + 1) * size]))
                total += size
            enough = records_stored() + 60
            with start() as first, start():
                first.wait_for(lambda enough=enough: records_stored() > enough, "progress")
                time.sleep(rng.uniform(0, 0.05))
            backlogs.append(total - records_stored())
        assert max(backlogs) > 0, "no kill came in the middle of the stream"
        catch_up(sink, broker, topics)
        catch_up(Sink(single), broker, topics)
        assert records_stored() == total
        assert len(stored_ids(database)) > 500
        assert contents(database) == contents(single)


def test_a_sink_that_another_has_overtaken_stores_nothing(sink, broker, topics):
    create_topics(broker, topics)
    produce(broker, topics.output, [sent(article("a"))])
    catch_up(sink, broker, topics)
    reached = sink.positions([topics.output])
    stale = {key: last._replace(offset=-1) for key, last in reached.items()}
    assert not sink.store_from_topics([], [topics.output], {}, stale)
    assert sink.positions([topics.output]) == reached


def test_a_bad_record_loses_nothing_else(sink, broker, topics, caplog):
    create_topics(broker, topics)
    odd = json.dumps(article("a\0", "Q1", text="\0\ud800")).encode()
    values = [b"\xff\\u0000", b"[]", odd, orjson.dumps(article("b", mentions=[{}]))]
    outputs = [{"value": value, "partition": 0} for value in values]
    produce(broker, topics.output, [*outputs, tombstone("c", "9" * 5000), sent(article("c"))])
    produce(broker, topics.nil_clusters, [{"key": b"\xff", "value": v} for v in (b"{}", None)])
    catch_up(sink, broker, topics)
    assert stored_ids(sink.database) == ["a\ufffd", "c"]
    assert caplog.text.count("Skipped") == 6


@pytest.mark.parametrize("new_records", [1, 4])
def test_a_topic_that_was_made_anew_is_read_from_its_start(tmp_path, broker, topics, new_records):
    async def delete():
        async with Connection(broker).admin() as admin:
            await admin.delete_topics([topics.output])
        while topics.output in await existing_topics(Connection(broker)):
            await asyncio.sleep(0.1)

    with Database(str(tmp_path / "news.db")) as database:
        for name, count in ("old", 2), ("new", new_records):
            create_topics(broker, topics)
            produce(broker, topics.output, [sent(article(f"{name}{n}")) for n in range(count)])
            catch_up(Sink(database), broker, topics)
            asyncio.run(delete())
        assert len(stored_ids(database)) == 2 + new_records


def test_records_that_kafka_deleted_before_they_were_stored_are_reported(
    tmp_path, broker, topics, caplog
):
    async def delete_before(offset):
        async with Connection(broker).admin() as admin:
            await admin.delete_records({TopicPartition(topics.output, 0): RecordsToDelete(offset)})

    create_topics(broker, topics)
    with Database(str(tmp_path / "news.db")) as database:
        produce(broker, topics.output, [sent(article("a"))])
        catch_up(Sink(database), broker, topics)
        produce(broker, topics.output, [sent(article(each)) for each in "bcd"])
        asyncio.run(delete_before(3))
        catch_up(Sink(database), broker, topics)
        assert stored_ids(database) == ["a", "d"]
    assert "deleted offsets 1 to 2" in caplog.text


def test_a_database_that_is_down_only_delays(postgres, broker, topics):
    create_topics(broker, topics)
    with LocalPostgres(fsync="off") as server, Database(url := server.new_database()) as database:
        Sink(database)
        with start_sink(broker, topics, url) as sink:
            produce(broker, topics.output, [sent(article("before"))])
            sink.wait_for(lambda: stored_ids(database), "the first article")
            server.stop()
            produce(broker, topics.output, [sent(article("during"))])
            sink.wait_for(lambda: "Waiting for it" in sink.stderr, "the outage to be noticed")
            server.start()
            sink.wait_for(lambda: stored_ids(database) == ["before", "during"], "the second")
            assert sink.interrupt() == 0
            assert PASSWORD not in sink.stderr + sink.stdout


def test_it_follows_a_real_group_through_an_editors_decisions(group, tmp_path):
    news = {
        "a1": "Union leader Chidi Okafor said dockers at the Lagos port would strike over wages.",
        "a2": "Talks on wages at the Lagos port failed, and Chidi Okafor told dockers to strike.",
        "a3": "Pension funds should buy more bonds, union leader Papa Wharf told investors.",
    }
    group.start("--include-text").wait_ready()
    with Database(str(tmp_path / "news.db")) as database:
        Sink(database)
        queries = Queries(database)

        def articles_of(name):
            found = [queries.articles(each.id).articles for each in queries.search(name).entities]
            return sorted(sorted(each.id for each in page) for page in found)

        def after(*command, okafor):
            done = group.run(*command)
            assert done.returncode == 0, done.stderr
            wait_until(lambda: articles_of("Okafor") == okafor, f"the effect of {command}")

        with start_sink(group.broker, group.topics, database.name):
            records = [as_record({"id": key, "text": text}) for key, text in news.items()]
            produce(group.broker, group.topics.input, records)
            wait_until(lambda: articles_of("Okafor") == [["a1", "a2"]], "the articles")
            wait_until(lambda: articles_of("Wharf"), "the third article")
            okafor, wharf = (queries.search(each).entities[0].id for each in ("Okafor", "Wharf"))
            after("clusters", "merge", wharf, okafor, okafor=[["a1", "a2", "a3"]])
            after("decisions", "undo", wharf, okafor=[["a1", "a2"]])
            assert articles_of("Wharf") == [["a3"]]
            after("clusters", "split", okafor, "a2", okafor=[["a1"], ["a2"]])
            after("clusters", "reject", okafor, okafor=[["a2"]])
            produce(group.broker, group.topics.input, [{"key": b"a2", "value": None}])
            wait_until(lambda: "Talks" not in str(contents(database)), "the withdrawal")
            assert stored_ids(database) == ["a1", "a3"]
