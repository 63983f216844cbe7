"""Several memories that share through Apache Kafka, without the rest of a worker."""

import asyncio
import functools
import gc
import logging
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from pathlib import Path

import orjson
import pytest
from aiokafka import TopicPartition
from aiokafka.admin import RecordsToDelete
from aiokafka.errors import ProducerFenced

from streamlink.memory.memory import Memory
from streamlink.memory.settings import MemorySettings
from streamlink.memory.storage.database import StateError
from streamlink.stream.connection import Connection
from streamlink.stream.kafka.topics import Topics, create_missing
from streamlink.stream.monitoring.logs import log_as_json
from streamlink.stream.sharing.shared_memory import SharedMemory
from tests.support.engine.evidence import (
    OPERA,
    STRIKE,
    Result,
    article,
    link_one,
    records,
    withdrawal,
)
from tests.support.stream.kafka import latest_by_key, read_topic, unique_topics


class Peer:
    def __init__(self, connection: Connection, topics: Topics, state: Path | None) -> None:
        self._thread = ThreadPoolExecutor(1)
        self.shared = SharedMemory(connection, topics, MemorySettings(), state, self._thread)

    async def call(self, function, *args):
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, function, self.shared.memory, *args)

    async def link(self, evidence) -> Result:
        result = await self.call(link_one, evidence)
        await self.shared.publish()
        return result

    async def holds(self, articles: int) -> None:
        async with asyncio.timeout(30):
            while self.shared.memory.window_articles != articles:
                self.shared.check()
                await asyncio.sleep(0.01)


class Peers:
    def __init__(self, broker: str, topics: Topics) -> None:
        self.connection, self.topics = Connection(broker), topics
        self.running = AsyncExitStack()

    async def start(self, state: Path | None = None) -> Peer:
        topics = self.topics
        await create_missing(self.connection, topics, topics.all())
        peer = Peer(self.connection, topics, state)
        self.running.push_async_callback(peer.shared.stop)
        await peer.shared.start()
        return peer

    async def published(self, enough) -> dict[str, dict | None]:
        async with asyncio.timeout(60):
            while not enough(latest := latest_by_key(await self.history())):
                await asyncio.sleep(0.1)
        return latest

    async def history(self) -> list:
        return await asyncio.to_thread(read_topic, self.connection.broker, self.topics.nil_clusters)

    async def delete_evidence(self) -> None:
        async with self.connection.admin() as admin:
            everything = RecordsToDelete(-1)
            await admin.delete_records({TopicPartition(self.topics.evidence, 0): everything})


@pytest.fixture
def peers(broker: str, topics: Topics) -> Peers:
    return Peers(broker, topics)


def on_a_loop(test):
    @functools.wraps(test)
    def run(peers: Peers, **fixtures) -> None:
        async def then_stop() -> None:
            async with peers.running:
                await test(peers, **fixtures)

        asyncio.run(then_stop())

    return run


@on_a_loop
async def test_a_name_met_by_one_worker_resolves_a_short_mention_at_another(peers):
    one, other = await peers.start(), await peers.start()
    first = await one.link(article("a", STRIKE[0], "Chidi Okafor"))
    await other.holds(1)
    second = await other.link(article("b", STRIKE[1], "Okafor"))

    assert second.antecedents == ["Chidi Okafor"]
    assert second.clusters == first.clusters
    latest = await peers.published(lambda found: any(r["articles"] == 2 for r in found.values()))
    assert latest == await one.call(records)


@on_a_loop
async def test_workers_that_meet_a_name_at_once_publish_a_merge_into_the_earliest(peers):
    one, other = await peers.start(), await peers.start()
    (late,) = (await other.call(link_one, article("b", STRIKE[1], "Chidi Okafor"))).clusters
    (early,) = (await one.link(article("a", STRIKE[0], "Chidi Okafor"))).clusters
    await other.shared.publish()

    latest = await peers.published(lambda found: len(found) == 2)
    assert (latest[late]["merged_into"], latest[early]["merged_into"]) == (early, None)
    assert latest[early]["articles"] == 2


@on_a_loop
async def test_an_empty_disk_is_rebuilt_although_old_evidence_is_gone(peers, tmp_path):
    worker = await peers.start(tmp_path / "state")
    old = await worker.link(article("a", STRIKE[0], "Chidi Okafor"))
    await peers.published(len)
    await peers.delete_evidence()
    await worker.link(article("b", OPERA[0], "Ilse Varga"))
    await peers.running.aclose()
    before = latest_by_key(await peers.history())
    shutil.rmtree(tmp_path / "state")

    rebuilt = await peers.start(tmp_path / "state")

    assert await rebuilt.call(records) == before
    assert (await rebuilt.link(article("c", STRIKE[1], "Chidi Okafor"))).clusters == old.clusters
    assert (await rebuilt.link(article("d", OPERA[1], "Varga"))).antecedents == ["Ilse Varga"]


@on_a_loop
async def test_a_restarted_worker_goes_on_from_its_folder_and_counts_nothing_twice(peers, tmp_path):
    story = article("a", STRIKE[0], "Chidi Okafor")
    first = await (await peers.start(tmp_path)).link(story)
    await peers.running.aclose()
    await peers.delete_evidence()

    worker = await peers.start(tmp_path)

    assert (await worker.link(story)).clusters == first.clusters
    assert (await worker.link(article("b", STRIKE[1], "Okafor"))).antecedents == ["Chidi Okafor"]
    await peers.running.aclose()
    assert [r["articles"] for r in latest_by_key(await peers.history()).values()] == [2]


@on_a_loop
async def test_a_new_group_starts_from_a_backfill_and_keeps_its_ids(peers, tmp_path):
    backfill = Memory(state=tmp_path)
    old = link_one(backfill, article("a", STRIKE[0], "Chidi Okafor"))
    backfill.close()

    await peers.start(tmp_path)
    empty_handed = await peers.start()

    assert list(await peers.published(len)) == old.clusters
    later = await empty_handed.link(article("b", STRIKE[1], "Okafor"))
    assert (later.antecedents, later.clusters) == (["Chidi Okafor"], old.clusters)


@on_a_loop
async def test_a_withdrawal_deletes_the_record_of_a_cluster_that_has_no_other_article(peers):
    worker = await peers.start()
    (cluster,) = (await worker.link(article("a", STRIKE[0], "Chidi Okafor"))).clusters
    await peers.published(len)
    await worker.link(withdrawal("a", "2"))

    assert await peers.published(lambda found: not found[cluster]) == {cluster: None}


@on_a_loop
async def test_a_stale_writer_is_refused_once_another_has_published(peers):
    topic = peers.topics.nil_clusters
    await create_missing(peers.connection, peers.topics, [topic])
    async with peers.connection.producer(transactional_id=topic) as stale:
        worker = await peers.start()
        (cluster,) = (await worker.link(article("a", STRIKE[0], "Chidi Okafor"))).clusters
        newer = await peers.published(len)

        with pytest.raises(ProducerFenced):
            async with stale.transaction():
                await stale.send_and_wait(topic, b'{"revision": -1}', cluster.encode())

    assert latest_by_key(await peers.history()) == newer


@on_a_loop
async def test_a_writer_that_was_fenced_takes_over_again_with_rising_revisions(
    peers, capsys, monkeypatch
):
    monkeypatch.setattr(logging.root, "handlers", [])
    log_as_json("warning")
    worker = await peers.start()
    (cluster,) = (await worker.link(article("a", STRIKE[0], "Chidi Okafor"))).clusters
    await peers.published(len)
    async with peers.connection.producer(transactional_id=peers.topics.nil_clusters):
        pass
    await worker.link(article("b", STRIKE[1], "Chidi Okafor"))

    await peers.published(lambda found: found[cluster]["articles"] == 2)
    revisions = [orjson.loads(record.value)["revision"] for record in await peers.history()]
    assert revisions == sorted(revisions)
    await peers.running.aclose()
    gc.collect()  # asyncio logs an exception that nobody retrieved when its future is freed
    log = capsys.readouterr().err
    assert "will be retried" in log
    assert "Traceback" not in log


@on_a_loop
async def test_clusters_outlive_an_evidence_topic_that_is_made_anew(peers, tmp_path):
    worker = await peers.start(tmp_path)
    await worker.link(article("a", OPERA[0], "Ilse Varga"))
    (cluster,) = (await worker.link(article("b", STRIKE[0], "Chidi Okafor"))).clusters
    await peers.running.aclose()
    before = latest_by_key(await peers.history())[cluster]
    async with peers.connection.admin() as admin:
        await admin.delete_topics([peers.topics.evidence])
        while peers.topics.evidence in await admin.list_topics():
            await asyncio.sleep(0.05)

    with pytest.raises(StateError, match="filled from another"):
        await peers.start(tmp_path)
    await (await peers.start()).link(article("c", STRIKE[1], "Chidi Okafor"))

    after = await peers.published(lambda found: found[cluster]["articles"] == 2)
    assert after[cluster]["revision"] > before["revision"]


@on_a_loop
async def test_the_state_of_one_output_topic_is_refused_elsewhere(peers, tmp_path):
    await peers.start(tmp_path)
    await peers.running.aclose()

    with pytest.raises(StateError, match=peers.topics.output):
        Peer(peers.connection, unique_topics(), tmp_path)
    with pytest.raises(StateError, match=peers.topics.output):
        Memory(state=tmp_path)
