"""The example of a downstream Faust app."""

import subprocess
import sys
import time
from pathlib import Path

import psutil

from tests.support.processes import wait_until
from tests.support.stream.kafka import produce
from tests.support.stream.outputs import create_topics, linked, mention, sent, tombstone

EXAMPLE = Path(__file__).parents[2] / "examples" / "co_occurrences.py"
PARIS, ROME, OSLO = mention("Paris", "Q90"), mention("Rome", "Q220"), mention("Oslo", "Q585")


def test_pairs_are_counted_by_the_hour_past_a_tombstone_with_no_web_server(
    broker, topics, tmp_path
):
    create_topics(broker, topics)
    now = int(time.time() * 1000)
    earlier = {"timestamp_ms": now - 2 * 3600 * 1000}
    records = [
        sent(linked("a", PARIS, ROME)) | earlier,
        sent(linked("b", ROME, PARIS, mention("Chidi Okafor", "NIL1"))),
        tombstone("a", "2"),
        sent(linked("c", PARIS, ROME, duplicate_of="b")),
        sent(linked("d", PARIS, ROME, OSLO)),
    ]
    produce(broker, topics.output, [{"timestamp_ms": now} | record for record in records])
    printed = tmp_path / "printed"
    command = [sys.executable, EXAMPLE, broker, topics.output]
    with printed.open("w") as out, subprocess.Popen(command, stdout=out, cwd=tmp_path) as app:
        try:
            wait_until(lambda: app.poll() or printed.read_text().count("\n") >= 5, "five counts")
            connections = psutil.Process(app.pid).net_connections()
        finally:
            app.kill()

    assert sorted(printed.read_text().splitlines()) == [
        *("Oslo + Paris: 1", "Oslo + Rome: 1"),
        *("Paris + Rome: 1", "Paris + Rome: 1", "Paris + Rome: 2"),
    ]
    assert psutil.CONN_LISTEN not in {connection.status for connection in connections}
