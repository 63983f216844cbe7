"""`streamlink tail` at two sizes, against Kafka's console consumer, which only copies bytes."""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import orjson

from benchmarks.support.corpora import read_stream
from streamlink import Linker
from tests.support.stream.broker import KAFKA, LocalBroker
from tests.support.stream.kafka import produce, unique_topics
from tests.support.stream.outputs import create_topics

SIZES = (20_000, 200_000)


def fill(broker, records, count):
    topics = unique_topics()
    create_topics(broker, topics)
    outputs = (
        {"key": b"%d" % number, "value": orjson.dumps(record | {"id": str(number)})}
        for number, record in zip(range(count), itertools.cycle(records))
    )
    produce(broker, topics.output, outputs, compression_type="lz4", max_batch_size=2**19)
    return topics.output


def cost(command):
    """CPU seconds, start-up included, and the lines printed."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        lines = sum(1 for _ in process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, lines


def row(broker, topic, count):
    tail = [sys.executable, "-m", "streamlink", "tail", "--no-follow", "--broker", broker]
    tail += ["--output-topic", topic]
    console = [KAFKA / "tool", "console-consumer", "--bootstrap-server", broker, "--topic", topic]
    console += ["--from-beginning", "--max-messages", str(count)]
    (ours, printed), (theirs, copied) = cost(tail), cost(console)
    assert printed == copied == count
    filtered, _ = cost([*tail, "--entity", "Japan"])
    return (
        f"| {count:,} | {count / ours:,.0f} | {count / filtered:,.0f} | {count / theirs:,.0f} "
        f"| {theirs / ours:.1f}x |"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", required=True)
    parser.add_argument("--kb", required=True)
    arguments = parser.parse_args()
    with Linker.open(arguments.kb) as linker:
        records = linker.link_many(read_stream(arguments.data, "short", 2000))
    print("| records | `tail` | with `--entity` | console consumer | `tail` against it |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, LocalBroker(Path(folder)) as broker:
        for count in SIZES:
            print(row(broker.address, fill(broker.address, records, count), count))


if __name__ == "__main__":
    main()
