"""Inputs that would take gigabytes are refused by a process that has little memory to spare."""

import gzip
import json
import os
import subprocess
import sys
import zlib
from pathlib import Path

import cramjam
import pytest

from streamlink.articles.errors import Rejected
from streamlink.articles.files import read_articles
from streamlink.articles.parse import read_message
from tests.support.containers import (
    PAGE,
    avro_blocks,
    avro_file,
    avro_value,
    parquet_file,
    record_schema,
    response,
    warc_record,
)
from tests.support.memory_cap import cap_memory

MB = 10**6
SPARE_MB = 300
TEXT = "Angela Merkel met Barack Obama in Berlin on Monday, and they spoke about trade."
TEXTS = record_schema(text="string")
GOOD_ROW = avro_value(TEXT, "string")
GOOD_PAGE = warc_record("good", response(PAGE.format(TEXT).encode()))


def zstd_zeros(megabytes):
    return bytes(cramjam.zstd.compress(bytes(10 * MB))) * (megabytes // 10)


def avro_with(kind, data):
    """A record with these bytes for its second field, then a block with a sound one."""
    schema = record_schema(text="string", other=kind)
    return avro_blocks(schema, [(1, GOOD_ROW + data), (1, GOOD_ROW + b"\0")])


def doubling_records():
    schema = record_schema("R0")
    for level in range(1, 60):
        schema = record_schema(f"R{level}", left=schema, right=f"R{level - 1}")
    return avro_blocks(schema, [(1, b"\0")])


def array(items):
    return {"type": "array", "items": items}


# Name: the input, a part of the first reason, and how many articles survive.
FILES = {
    "xml-size": (lambda: b"<nitf>" + b" " * 17 * MB, "limit of 16,000,000", 0),
    "xml-tags": (lambda: b"<nitf>" + b"<p/>" * 3 * MB + b"</nitf>", "tags and attributes", 0),
    "xml-depth": (lambda: b"<newsItem>" + b"<p>" * 100_000, "nested too deeply", 0),
    "xml-entities": (
        lambda: b"<!DOCTYPE nitf [<!ENTITY a '%s'>]><nitf>%s</nitf>" % (b"a" * MB, b"&a;" * 9999),
        "never expanded",
        0,
    ),
    "warc-page": (
        lambda: (
            gzip.compress(warc_record("a", response(b" " * 40 * MB)), 1) + gzip.compress(GOOD_PAGE)
        ),
        "limit of 16,000,000",
        1,
    ),
    "warc-bomb": (
        lambda: warc_record("a", response(zstd_zeros(2000), "Content-Encoding: zstd")) + GOOD_PAGE,
        "expands past",
        1,
    ),
    "warc-header": (lambda: b"WARC/1.0\r\nA: " + b"a" * 20 * MB + GOOD_PAGE, "too long", 1),
    "avro-bomb": (
        lambda: avro_blocks(
            TEXTS, [(1, zstd_zeros(2000)), (1, bytes(cramjam.zstd.compress(GOOD_ROW)))], "zstandard"
        ),
        "expands past",
        1,
    ),
    "avro-block": (lambda: avro_blocks(TEXTS, [(1, bytes(17 * MB)), (1, GOOD_ROW)]), "larger", 1),
    "avro-length": (lambda: b"Obj\x01\x02" + avro_value(2**40, "long"), "damaged", 0),
    "avro-count": (lambda: avro_blocks(record_schema(), [(2**60, b"")]), "more records", 0),
    "avro-nulls": (lambda: avro_with(array("null"), avro_value(2**60, "long")), "Avro", 1),
    "avro-values": (
        lambda: avro_with(
            array(record_schema("B", b="boolean")), avro_value(15 * MB, "long") + bytes(15 * MB + 1)
        ),
        "1,000,000 values",
        1,
    ),
    "avro-depth": (lambda: avro_with(["null", "Article"], b"\2\0" * MB), "nested deeper", 1),
    "avro-doubling": (doubling_records, "values", 0),
    "parquet-row": (
        lambda: parquet_file(
            f"SELECT if(range = 1, repeat('a', {17 * MB}), 'A') AS text FROM range(3)"
        ),
        "limit of 16,000,000",
        2,
    ),
    "parquet-repeats": (
        lambda: parquet_file(
            "SELECT repeat('a', 1100000) AS text FROM range(500)",
            "compression zstd, string_dictionary_page_size_limit 9000000",
        ),
        "limit is 1,000,000",
        0,
    ),
    "parquet-list": (
        lambda: parquet_file("SELECT 'A' AS text, list_resize([1], 12000000, 1) AS ones"),
        "limit",
        0,
    ),
    "parquet-depth": (
        lambda: parquet_file(f"SELECT 'A' AS text, {'[' * 70}1{']' * 70} AS deep"),
        "nested deeper",
        0,
    ),
}
# All of a message is held at once, so its parts may not add up to more than its own limit.
LONG = b"a " * 450_000
MESSAGES = {
    "avro": lambda: avro_blocks(
        TEXTS, [(1, zlib.compress(avro_value(LONG, "bytes"), wbits=-15))] * 2000, "deflate"
    ),
    "warc": lambda: (
        warc_record("a", response(gzip.compress(LONG), "Content-Encoding: gzip")) * 2000
    ),
    "parquet": FILES["parquet-repeats"][0],
}


def read_under_a_cap(folder):
    for sample in (avro_file([{"text": TEXT}]), parquet_file("SELECT 'A' AS text"), GOOD_PAGE):
        read_message(sample)  # loads the libraries
    results = {}
    for path in sorted(Path(folder).iterdir()):
        cap_memory(os.getpid(), SPARE_MB)  # anew, since DuckDB keeps the addresses that it frees
        read = read_message(path.read_bytes()) if path.name in MESSAGES else read_articles([path])
        results[path.name] = [item.reason if isinstance(item, Rejected) else None for item in read]
    print(json.dumps(results))


@pytest.fixture(scope="module")
def reasons(tmp_path_factory):
    """For each input, why each item was refused, or None for an article."""
    folder = tmp_path_factory.mktemp("limits")
    for name, write in ({name: row[0] for name, row in FILES.items()} | MESSAGES).items():
        (folder / name).write_bytes(write())
    script = f"from tests.articles.test_limits import *; read_under_a_cap({str(folder)!r})"
    root = Path(__file__).parents[2]
    output = subprocess.check_output([sys.executable, "-c", script], cwd=root, timeout=300)
    return json.loads(output)


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit_is_refused_and_its_sound_parts_are_read(name, reasons):
    _, reason, survivors = FILES[name]
    assert reason in next(filter(None, reasons[name]))
    assert reasons[name].count(None) == survivors


@pytest.mark.parametrize("name", MESSAGES)
def test_a_messages_parts_cannot_expand_past_its_limit(name, reasons):
    assert reasons[name][-1] == "the input expands past the limit of 16,000,000 bytes"
