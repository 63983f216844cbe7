"""The dashboard shows nothing that is, or may be, embargoed or withdrawn."""

import asyncio
from contextlib import asynccontextmanager

import msgspec
import orjson
import pytest

from streamlink import Linker
from streamlink.articles.options import DEFAULT_OPTIONS
from streamlink.stream.connection import Connection
from streamlink.stream.inputs import read_record
from streamlink.stream.kafka.headers import ORIGIN_HEADER
from streamlink.stream.kafka.peek import peeking
from streamlink.web.dashboard import group_watch
from streamlink.web.dashboard.group_news import GroupNews
from streamlink.web.dashboard.group_watch import GroupWatch, WatchedGroup
from streamlink.web.dashboard.overview import Overview
from tests.support.stream.kafka import produce, read_topic
from tests.support.stream.outputs import cluster, create_topics, linked, mention, sent, tombstone

SECRET = linked("a", mention("Secret", "NIL-1"), title="Secret deal", text="Secret terms.")
WITHDRAWAL = tombstone("a", "2")


@pytest.fixture(scope="module")
def linker():
    with Linker.open("starter") as opened:
        yield opened


@pytest.fixture
def send(broker, topics):
    create_topics(broker, topics)
    return lambda topic, *records: asyncio.to_thread(produce, broker, topic, records)


@pytest.fixture
def watching(broker, topics, linker):
    @asynccontextmanager
    async def watching():
        async with peeking(Connection(broker)) as peek:
            yield GroupNews(peek, topics, linker, DEFAULT_OPTIONS)

    return watching


def shown(value):
    return msgspec.json.encode(value).decode()


def test_a_dead_letter_shows_its_key_size_and_origin_but_no_content(broker, topics, send, watching):
    values = [
        b'{"embargoed": "2999-01-01", "text": "Secret results',
        b'{"embargoed": "2999-01-01", "text": "Secret results"}',
        b'{"embargoed": "2999-01-01", "Secret results": 1}',
        b"Secret results",
    ]
    produce(broker, topics.input, [{"key": b"k", "value": v, "partition": 0} for v in values])
    letters = [read_record(r, DEFAULT_OPTIONS).letter() for r in read_topic(broker, topics.input)]
    assert "Secret" in letters[-1]["reason"]
    records = [{"key": b"k", "value": orjson.dumps(letter), "partition": 0} for letter in letters]

    async def check():
        await send(topics.dead_letters, *records)
        async with watching() as news:
            found = (await news.look()).dead_letters[::-1]
        assert "Secret" not in shown(found)
        assert [(each.key, each.size, each.origin["offset"]) for each in found] == [
            ("k", len(value), offset) for offset, value in enumerate(values)
        ]

    asyncio.run(check())


@pytest.mark.parametrize("later_outputs", [0, 400])
def test_a_withdrawal_is_obeyed_even_between_two_samples(topics, send, watching, later_outputs):
    async def check():
        await send(topics.output, sent(SECRET))
        await send(topics.nil_clusters, sent(cluster("NIL-1", examples=["a"])))
        async with watching() as news:
            before = await news.look()
            assert before.feed[0].title == before.clusters[0].examples[0].headline == "Secret deal"
            await send(topics.output, WITHDRAWAL, *[sent(linked("busy"))] * later_outputs)
            after = await news.look()
        assert "Secret" not in shown(after)
        assert [each.id for each in after.feed] == ["busy"] * bool(later_outputs)

    asyncio.run(check())


def test_the_text_shown_is_of_the_outputs_own_revision(topics, send, watching):
    versions = [("a", 1, "Secret draft."), ("a", 2, "Final."), ("b", 1, "Secret draft.")]
    versions += [("c", 1, "Secret draft."), ("c", 1, "Final.")]
    items = [{"id": name, "revision": number, "text": text} for name, number, text in versions]
    origin = {"headers": [(ORIGIN_HEADER, f"{topics.input}:0:0".encode())]}
    outputs = [linked("a", revision="2"), linked("b", revision="2"), linked("c", revision="1")]

    async def check():
        await send(topics.input, {"value": orjson.dumps(items), "partition": 0})
        await send(topics.output, *(sent(output) | origin for output in outputs))
        async with watching() as news:
            feed = (await news.look()).feed
        assert {each.id: each.text for each in feed} == {"a": "Final.", "b": "", "c": ""}

    asyncio.run(check())


def test_the_first_look_after_a_pause_is_not_given_old_news(broker, topics, send, linker, tmp_path):
    async def check():
        watch = GroupWatch(WatchedGroup(Connection(broker), "g", topics), linker, DEFAULT_OPTIONS)

        async def news():
            await watch.fill(overview := Overview(kb="starter"), 60)
            return shown(overview.news)

        await send(topics.output, sent(SECRET))
        running = asyncio.create_task(watch.run(tmp_path / "edits"))
        async with asyncio.timeout(120):
            while "Secret" not in await news():
                await asyncio.sleep(0.1)
        await send(topics.output, WITHDRAWAL)
        await asyncio.sleep(group_watch._FRESH_SECONDS + group_watch.SAMPLE_SECONDS)
        assert "Secret" not in await news()
        running.cancel()
        await asyncio.gather(running, return_exceptions=True)

    asyncio.run(check())
