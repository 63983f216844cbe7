"""A `link` that is stopped, killed, or outlives its KB."""

import os
import shutil
import signal
import subprocess
from contextlib import closing, suppress

import orjson
import pytest

from streamlink.kb.storage.folder import KbFolder
from streamlink.memory.memory import Memory
from streamlink.values.errors import StreamlinkError
from tests.cli.test_link import LINK
from tests.support.feed_server import FeedServer, rss
from tests.support.kb import make_kb
from tests.support.programs import Background, user_environment

NEWS = "Shares in Zentrovia Labs rose."


def records(link):
    return [orjson.loads(line) for line in link.stdout.split("\n")[:-1]]


def saved_clusters(state):
    with closing(Memory(None, state)) as memory:
        return {each["name"]: each["articles"] for each in memory.clusters()}


@pytest.mark.parametrize(("number", "jobs"), [(signal.SIGTERM, 2), (signal.SIGINT, 1)])
def test_a_signal_saves_exactly_what_was_written(tmp_path, number, jobs):
    lines = (b'{"id": "%d", "text": "Zentrovia Labs sold %d."}\n' % (n, n) for n in range(500_000))
    (news := tmp_path / "news.jsonl").write_bytes(b"".join(lines))
    state = tmp_path / "state"
    with Background([*LINK, news, "--kb", "starter", "--state", state, "--jobs", jobs]) as link:
        link.wait_for(lambda: link.stdout.count("\n") > 1000, "some records")
        link.process.send_signal(number)
        os.killpg(link.process.pid, number)  # as `timeout` does
        assert link.process.wait(60) == 1
        assert link.stderr.endswith("The rest of the input is not linked.\n")
        assert "Traceback" not in link.stderr
        written = records(link)
    assert [each["id"] for each in written] == list(map(str, range(len(written))))
    with closing(Memory(None, state)) as memory:
        assert memory.clusters_of(written[-1]["id"])
        assert not memory.clusters_of(str(len(written)))


def test_a_signal_cuts_no_record_short_when_python_is_unbuffered(tmp_path):
    line = orjson.dumps({"id": "0", "text": NEWS, "meta": {"padding": "x" * 200_000}}) + b"\n"
    (news := tmp_path / "news.jsonl").write_bytes(line)  # its record is more than a pipe holds
    with subprocess.Popen(
        [*LINK, news, "--kb", "starter"],
        stdout=subprocess.PIPE,
        bufsize=0,
        env=user_environment() | {"PYTHONUNBUFFERED": "1"},
    ) as link:
        start = link.stdout.read(1)
        link.terminate()
        rest = link.communicate(timeout=60)[0]
    assert orjson.loads(start + rest)["meta"] == orjson.loads(line)["meta"]


def test_a_signal_ends_the_wait_for_a_silent_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    command = [*LINK, pipe, "--kb", "starter", "--state", tmp_path / "state"]
    with Background(command) as link, pipe.open("wb", buffering=0) as source:
        source.write(orjson.dumps({"text": NEWS}) + b"\n")
        link.wait_for(lambda: records(link), "the record")
        assert link.interrupt() == 1
    assert saved_clusters(tmp_path / "state") == {"Zentrovia Labs": 1}


def test_an_idle_run_has_saved_its_state_without_being_told(tmp_path):
    state, copy = tmp_path / "state", tmp_path / "copy"

    def left_by_a_crash():
        shutil.rmtree(copy, ignore_errors=True)
        with suppress(OSError, StreamlinkError):  # it may be copied in the middle of a write
            return saved_clusters(shutil.copytree(state, copy))

    with FeedServer() as server:
        url = server.serve("/feed", rss(a=NEWS))
        with Background([*LINK, url, "--every", "1h", "--kb", "starter", "--state", state]) as link:
            link.wait_for(lambda: records(link), "the record")
            link.wait_for(left_by_a_crash, "a save")
    assert saved_clusters(state) == {"Zentrovia Labs": 1}


def test_polling_takes_up_a_changed_kb_and_outlasts_a_damaged_one(tmp_path):
    kb = make_kb(tmp_path / "kb", [{"title": "Paris"}])

    def linked_now(guid):
        server.serve("/feed", rss(**{guid: NEWS}))
        [record] = link.wait_for(lambda: [r for r in records(link) if r["id"] == guid], guid)
        return [each["name"] for each in record["entities"] if not each["nil"]]

    with FeedServer() as server:
        url = server.serve("/feed", rss(a=NEWS))
        with Background([*LINK, url, "--every", "0.1s", "--kb", kb, "--jobs", 2]) as link:
            assert linked_now("a") == []
            make_kb(kb, [{"title": "Zentrovia Labs", "type": "ORG"}])
            assert linked_now("b") == ["Zentrovia Labs"]
            KbFolder(kb).edits.write_text("no edit\n")
            assert linked_now("c") == ["Zentrovia Labs"]
            assert link.interrupt() == 0
            assert link.stderr.count("the old one stays") == 1
            assert "Traceback" not in link.stderr
