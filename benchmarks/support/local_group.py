"""What the Kafka benchmarks share: their options, a broker, and a group of workers."""

import argparse
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import orjson

from tests.support.stream.broker import LocalBroker
from tests.support.stream.kafka import unique_topics
from tests.support.stream.workers import Group


def parser_for(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", required=True)
    parser.add_argument("--kb", required=True)
    parser.add_argument("--broker", help="a running broker, in place of one started for the run")
    return parser


@contextmanager
def a_broker(address):
    if address:
        yield address
        return
    with tempfile.TemporaryDirectory() as folder, LocalBroker(Path(folder)) as broker:
        yield broker.address


@contextmanager
def a_group(broker, kb):
    with (
        tempfile.TemporaryDirectory() as folder,
        Group(broker, unique_topics(), Path(folder)) as group,
    ):
        group.environment["STREAMLINK_KB"] = str(kb)
        yield group


def publish(group, articles):
    """Through `streamlink publish`."""
    with group.spawn("publish", stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        process.stdin.writelines(orjson.dumps(article) + b"\n" for article in articles)
    assert process.returncode == 0


def cpu_seconds(worker):
    """Of all its threads."""
    return worker.metric("process_cpu_seconds_total")


def print_row(columns):
    """A Markdown table of one row, from each column's heading and value."""
    values = [f"{value:,}" if isinstance(value, int) else value for value in columns.values()]
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|\n| {' | '.join(values)} |")
