"""Times the article reader on each format, at a usual size and at ten times that."""

import argparse
import csv
import gzip
import json
import lzma
import tempfile
import time
from collections import deque
from pathlib import Path

import duckdb
import fastavro
import feedparser
import lxml.etree
import lxml.html
from warcio import ArchiveIterator

from benchmarks.inputs.writers import (
    as_avro,
    as_csv,
    as_html_bodies,
    as_json_lines,
    as_newsml,
    as_ninjs,
    as_parquet,
    as_rss,
    as_wet,
)
from streamlink.articles.errors import Rejected
from streamlink.articles.files import read_articles
from streamlink.articles.parse import read_message

ARTICLES = 300
REPEATS = 5


def read_file(path):
    for item in read_articles([path]):
        assert not isinstance(item, Rejected), item


def read_as_kafka_records(path):
    with path.open("rb") as lines:
        for offset, line in enumerate(lines):
            (item,) = read_message(line, key=b"key", timestamp=1.7e9, offset=offset)
            assert not isinstance(item, Rejected), item


def load_lines(path, opener=open):
    with opener(path, "rb") as lines:
        deque(map(json.loads, lines), maxlen=0)


def load_html(path):
    for line in path.read_bytes().splitlines():
        lxml.html.fromstring(json.loads(line)["html"]).text_content()


def load_csv(path):
    with path.open(encoding="utf-8", newline="") as table:
        deque(csv.DictReader(table), maxlen=0)


def load_avro(path):
    with path.open("rb") as file:
        deque(fastavro.reader(file), maxlen=0)


def load_parquet(path):
    with duckdb.connect(config={"threads": 1}) as database:
        database.read_parquet(str(path)).fetchall()


def load_wet(path):
    with path.open("rb") as file:
        for record in ArchiveIterator(file):
            record.content_stream().read().decode()


LINES = ("`json.loads`", load_lines)
# Name, suffix, writer, our reader, and a peer that only decodes.
FORMATS = [
    ("Kafka records", "jsonl", as_json_lines, read_as_kafka_records, LINES),
    ("JSON Lines", "jsonl", as_json_lines, read_file, LINES),
    (
        "JSON Lines, gzip",
        "jsonl.gz",
        lambda articles: gzip.compress(as_json_lines(articles)),
        read_file,
        ("`gzip`, `json.loads`", lambda path: load_lines(path, gzip.open)),
    ),
    (
        "JSON Lines, xz",
        "jsonl.xz",
        lambda articles: lzma.compress(as_json_lines(articles), preset=0),
        read_file,
        ("`lzma`, `json.loads`", lambda path: load_lines(path, lzma.open)),
    ),
    (
        "JSON array",
        "json",
        lambda articles: json.dumps(articles, indent=2).encode(),
        read_file,
        ("`json.loads`", lambda path: json.loads(path.read_bytes())),
    ),
    ("ninjs", "jsonl", as_ninjs, read_file, LINES),
    ("CSV", "csv", as_csv, read_file, ("`csv.DictReader`", load_csv)),
    ("HTML bodies", "jsonl", as_html_bodies, read_file, ("`lxml.html`", load_html)),
    ("RSS", "rss", as_rss, read_file, ("`feedparser`", lambda path: feedparser.parse(str(path)))),
    ("NewsML-G2", "xml", as_newsml, read_file, ("`lxml.etree`", lxml.etree.parse)),
    ("Avro", "avro", as_avro, read_file, ("`fastavro`", load_avro)),
    ("Parquet", "parquet", as_parquet, read_file, ("`duckdb`", load_parquet)),
    ("WET", "wet", as_wet, read_file, ("`warcio`", load_wet)),
]


def cpu_seconds(read, path):
    times = []
    for _ in range(REPEATS):
        started = time.process_time()
        read(path)
        times.append(time.process_time() - started)
    return min(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds news/wikinews.jsonl")
    lines = (parser.parse_args().data / "news/wikinews.jsonl").read_bytes().splitlines()
    articles = list(map(json.loads, lines[:ARTICLES]))
    print("| format | µs an article | peer | time / peer's | time for 10 times the input |")
    print("|---|---:|---|---:|---:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, suffix, write, read, (peer_name, peer) in FORMATS:
            usual, large = Path(folder, f"usual.{suffix}"), Path(folder, f"large.{suffix}")
            usual.write_bytes(write(articles))
            large.write_bytes(write(articles * 10))
            ours = cpu_seconds(read, usual)
            print(
                f"| {name} | {ours / len(articles) * 1e6:.0f} | {peer_name} "
                f"| {ours / cpu_seconds(peer, usual):.2f} "
                f"| {cpu_seconds(read, large) / ours:.1f}x |"
            )


if __name__ == "__main__":
    main()
