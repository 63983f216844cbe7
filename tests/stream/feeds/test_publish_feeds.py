import json
import signal
import subprocess
from collections import Counter

import pytest

from streamlink.stream.feeds.topic_mark import TopicMark, _Partition
from tests.support.feed_server import FeedServer, rss
from tests.support.processes import wait_until
from tests.support.programs import Background
from tests.support.stream.broker import LocalBroker
from tests.support.stream.broker_admin import ask_admin, create_topic, list_topics, record_count
from tests.support.stream.kafka import as_record, need_kafka, produce, read_topic
from tests.support.stream.workers import STREAMLINK, Group


@pytest.fixture
def server():
    with FeedServer() as running:
        yield running


def sent(group):
    return Counter(record.key.decode() for record in read_topic(group.broker, group.topics.input))


def delete_input(group):
    ask_admin(group.broker, lambda admin: admin.delete_topics([group.topics.input]))
    wait_until(lambda: group.topics.input not in list_topics(group.broker), "the topic to go")


def test_each_item_is_sent_once_across_runs_and_again_to_a_topic_made_anew(group, server):
    url = server.serve("/feed", rss("a", "b")).replace("//", "//ann:hunter2@") + "?key=hunter2"
    together = [group.spawn("publish", url, stderr=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait(240) for process in together] == [0, 0]
    assert sent(group) == {"a": 1, "b": 1}

    server.serve("/feed", rss("a", "c", b="It was Lima."))
    done = group.run("publish", f"{server.url}/dead", url)
    assert done.returncode == 1 and "/dead: the server answers 404" in done.stderr
    assert "Sent 0 articles" in group.run("publish", url).stderr
    assert (sent(group), server.requests[-1].status) == ({"a": 1, "b": 2, "c": 1}, 304)
    state = b"".join(file.read_bytes() for file in group.folder.rglob("*.sqlite"))
    records = b"".join(record.value for record in read_topic(group.broker, group.topics.input))
    assert state and b"hunter2" not in state + records + done.stderr.encode()

    delete_input(group)
    create_topic(group.broker, group.topics.input, 6)
    others = [as_record({"id": "x"}, partition=n % 6) for n in range(30)]  # so offsets are higher
    produce(group.broker, group.topics.input, others)
    assert group.run("publish", url).returncode == 0
    assert sent(group) == {"a": 1, "b": 1, "c": 1, "x": 30}


def test_an_item_that_the_broker_refuses_is_not_noted_as_sent(group, server, tmp_path):
    create_topic(group.broker, group.topics.input, max_message_bytes=2000)
    url = server.serve("/feed", rss("a", large="Rain in Paris. " * 300))
    command = ["publish", url, "--feed-state", tmp_path / "own"]
    done = group.run(*command, "--compression", "none")
    assert (done.returncode, "too large" in done.stderr, sent(group)) == (1, True, {"a": 1})
    assert group.run(*command).returncode == 0
    assert sent(group) == {"a": 1, "large": 1}
    assert len(list(tmp_path.glob("own/*.sqlite"))) == 1


def test_a_feed_file_published_twice_gives_subscribers_only_the_true_corrections(group, tmp_path):
    group.start().wait_ready()
    file = tmp_path / "feed.rss"
    texts = {"a": "Chidi Okafor of Zentrovia Labs spoke.", "b": "Okafor left Zentrovia Labs."}
    whole = rss("c", **texts)
    # Partitions keep no order. Linked before "a", "b" would rightly come out otherwise next time.
    for feed in (rss(a=texts["a"]), whole, whole, rss(c="It was Lima."), whole):
        file.write_bytes(feed)
        assert group.run("publish", file).returncode == 0
        group.wait_finished()
    tailed = group.run("tail", "--no-follow").stdout.splitlines()
    assert sent(group) == {"a": 4, "b": 3, "c": 4}
    assert Counter(json.loads(line)["id"] for line in tailed) == {"a": 1, "b": 1, "c": 3}


def test_the_service_rides_out_an_outage_and_a_new_topic_and_ends_cleanly(server, topics, tmp_path):
    need_kafka()
    url = server.serve("/feed", rss("a"))
    with LocalBroker(tmp_path) as broker:
        group = Group(broker.address, topics, tmp_path)
        command = [*STREAMLINK, "publish", url, "--every", "0.2s"]
        with Background(command, env=group.environment) as service:

            def until_fetched(body):
                server.serve("/feed", body)
                before = len(server.requests)
                service.wait_for(lambda: len(server.requests) > before + 1, "two polls")

            service.wait_for(lambda: "1 new or changed" in service.stderr, "the first item")
            broker.kill()
            until_fetched(rss("a", "brief"))  # it has left the feed when the broker is back
            until_fetched(rss("a", "b"))
            service.wait_for(lambda: "Trying again" in service.stderr, "the outage's report")
            broker.start()
            service.wait_for(lambda: service.stderr.count("new or changed") == 3, "the rest")
            assert sent(group) == {"a": 1, "brief": 1, "b": 1}

            ask_admin(group.broker, lambda admin: admin.delete_topics([topics.input]))
            service.wait_for(lambda: "2 new or changed" in service.stderr, "the items again")
            service.process.send_signal(signal.SIGTERM)
            assert service.process.wait(60) == 0
            assert "Traceback" not in service.stderr
        before = len(server.requests)
        with Background(command, env=group.environment) as service:
            service.wait_for(lambda: len(server.requests) > before + 1, "two polls")
            assert service.interrupt() == 0
        assert record_count(group.broker, topics.input) == 2


@pytest.mark.parametrize(
    ("end", "first", "continues"),
    [
        (9, (2, 100), True),
        (9, (7, 500), True),  # retention has deleted records
        (5, None, True),
        (4, (2, 100), False),
        (9, (0, 900), False),
        (9, (2, 900), False),
    ],
)
def test_whether_a_topic_is_still_the_same(end, first, continues):
    earlier = TopicMark("cluster", {0: _Partition(5, (2, 100))})
    assert TopicMark("cluster", {0: _Partition(end, first)}).continues(earlier) == continues
