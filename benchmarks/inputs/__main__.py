"""Times the article reader on each format, at a usual size and at ten times that."""

import argparse
import csv
import gzip
import io
import json
import lzma
import re
import tempfile
import time
from collections import deque
from functools import cache
from pathlib import Path

import duckdb
import fastavro
import feedparser
import lxml.etree
import lxml.html
import msgspec
import trafilatura
from aiokafka.structs import ConsumerRecord
from warcio import ArchiveIterator

from benchmarks.inputs.writers import (
    AVRO_SCHEMA,
    FRAME,
    as_avro,
    as_csv,
    as_framed_avro,
    as_framed_json,
    as_html_bodies,
    as_json_lines,
    as_newsml,
    as_ninjs,
    as_nitf,
    as_parquet,
    as_rss,
    as_warc,
    as_wet,
    as_wordpress,
)
from streamlink.articles.errors import Rejected
from streamlink.articles.files import read_articles
from streamlink.articles.options import DEFAULT_OPTIONS
from streamlink.articles.parse import read_message
from streamlink.stream.inputs import read_record
from streamlink.stream.kafka.schema_registry import SchemaRegistry
from tests.support.stream.registry import Registry

ARTICLES = 300
ONE_PAGE_IN = 6
REPEATS = 5


def read_file(path):
    for item in read_articles([path]):
        assert not isinstance(item, Rejected), item


def read_as_kafka_records(path):
    with path.open("rb") as lines:
        for offset, line in enumerate(lines):
            (item,) = read_message(line, key=b"key", timestamp=1.7e9, offset=offset)
            assert not isinstance(item, Rejected), item


@cache
def registry_with_schema():
    with Registry() as server:
        number = server.register("articles-value", {"schema": json.dumps(AVRO_SCHEMA)})
        (registry := SchemaRegistry(server.url)).load([number])
    return registry


def read_framed(path, registry=None):
    for offset, value in enumerate(msgspec.msgpack.decode(path.read_bytes())):
        record = ConsumerRecord("articles", 0, offset, 1, 0, b"key", value, None, 0, 0, ())
        assert read_record(record, DEFAULT_OPTIONS, registry).articles


def payloads(path):
    return (value[len(FRAME) :] for value in msgspec.msgpack.decode(path.read_bytes()))


def load_framed_avro(path):
    schema = fastavro.parse_schema(AVRO_SCHEMA)
    for payload in payloads(path):
        fastavro.schemaless_reader(io.BytesIO(payload), schema)


def load_lines(path, opener=open):
    with opener(path, "rb") as lines:
        deque(map(json.loads, lines), maxlen=0)


def load_html(path):
    for line in path.read_bytes().splitlines():
        lxml.html.fromstring(json.loads(line)["html"]).text_content()


def load_wordpress(path):
    for post in json.loads(path.read_bytes()):
        lxml.html.fromstring(post["content"]["rendered"]).text_content()


def load_nitf(folder):
    deque(map(lxml.etree.parse, folder.iterdir()), maxlen=0)


def load_csv(path):
    with path.open(encoding="utf-8", newline="") as table:
        deque(csv.DictReader(table), maxlen=0)


def load_avro(path):
    with path.open("rb") as file:
        deque(fastavro.reader(file), maxlen=0)


def load_parquet(path):
    with duckdb.connect(config={"threads": 1}) as database:
        database.read_parquet(str(path)).fetchall()


def load_warc(path, read=bytes.decode):
    with path.open("rb") as file:
        for record in ArchiveIterator(file):
            read(record.content_stream().read())


LINES = ("`json.loads`", load_lines)
# Name, suffix, writer, our reader, and a peer that only decodes.
FORMATS = [
    ("Kafka records", "jsonl", as_json_lines, read_as_kafka_records, LINES),
    (
        "Kafka records, framed JSON",
        "values",
        as_framed_json,
        read_framed,
        ("`json.loads`", lambda path: deque(map(json.loads, payloads(path)), maxlen=0)),
    ),
    (
        "Kafka records, framed Avro",
        "values",
        as_framed_avro,
        lambda path: read_framed(path, registry_with_schema()),
        ("`fastavro`", load_framed_avro),
    ),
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
    ("WordPress", "json", as_wordpress, read_file, ("`lxml.html`", load_wordpress)),
    ("RSS", "rss", as_rss, read_file, ("`feedparser`", lambda path: feedparser.parse(str(path)))),
    ("NewsML-G2", "xml", as_newsml, read_file, ("`lxml.etree`", lxml.etree.parse)),
    ("NITF, a file each", "xml", as_nitf, read_file, ("`lxml.etree`", load_nitf)),
    ("Avro", "avro", as_avro, read_file, ("`fastavro`", load_avro)),
    ("Parquet", "parquet", as_parquet, read_file, ("`duckdb`", load_parquet)),
    ("WET", "wet", as_wet, read_file, ("`warcio`", load_warc)),
    (
        "WARC of real pages",
        "warc",
        as_warc,
        read_file,
        ("`warcio`, `trafilatura`", lambda path: load_warc(path, trafilatura.extract)),
    ),
]


def stored(content, folder, suffix):
    """A file, or for a list a folder of files."""
    folder = Path(tempfile.mkdtemp(dir=folder))
    for number, data in enumerate(content if isinstance(content, list) else [content]):
        (file := folder / f"{number}.{suffix}").write_bytes(data)
    return folder if isinstance(content, list) else file


def cpu_seconds(read, path):
    times = []
    for _ in range(REPEATS):
        started = time.process_time()
        read(path)
        times.append(time.process_time() - started)
    return min(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds news/ and feeds/pages/")
    parser.add_argument("--only", default="", metavar="PATTERN", help="the rows that match it")
    arguments = parser.parse_args()
    lines = (arguments.data / "news/wikinews.jsonl").read_bytes().splitlines()
    news = list(map(json.loads, lines[:ARTICLES]))
    files = sorted(arguments.data.glob("feeds/pages/*.gz"))[::ONE_PAGE_IN]
    pages = [gzip.decompress(file.read_bytes()) for file in files]
    print("| format | µs an article | peer | time / peer's | time for 10 times the input |")
    print("|---|---:|---|---:|---:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, suffix, write, read, (peer_name, peer) in FORMATS:
            if not re.search(arguments.only, name):
                continue
            articles = pages if write is as_warc else news
            usual, large = (stored(write(articles * n), folder, suffix) for n in (1, 10))
            ours = cpu_seconds(read, usual)
            print(
                f"| {name} | {ours / len(articles) * 1e6:,.0f} | {peer_name} "
                f"| {ours / cpu_seconds(peer, usual):.2f} "
                f"| {cpu_seconds(read, large) / ours:.1f}x |"
            )


if __name__ == "__main__":
    main()
