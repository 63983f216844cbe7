"""Writes Avro, Parquet and WARC files for tests, each as bytes."""

import io
import tempfile
from pathlib import Path

import duckdb
import fastavro

PAGE = "<html><head><title>Talks</title></head><body><p>{}</p></body></html>"
CRAWLED = "2026-03-02T09:15:00Z"


def record_schema(name="Article", /, **fields):
    return {
        "type": "record",
        "name": name,
        "fields": [{"name": field, "type": kind} for field, kind in fields.items()],
    }


def avro_file(rows, schema=None, **settings):
    file = io.BytesIO()
    fastavro.writer(file, schema or record_schema(text="string"), rows, **settings)
    return file.getvalue()


def avro_value(value, schema):
    file = io.BytesIO()
    fastavro.schemaless_writer(file, schema, value)
    return file.getvalue()


def avro_blocks(schema, blocks, codec="null"):
    """A file of blocks that are given as (count of records, stored bytes)."""
    sync = b"S" * 16
    return avro_file([], schema, codec=codec, sync_marker=sync) + b"".join(
        avro_value(count, "long") + avro_value(stored, "bytes") + sync for count, stored in blocks
    )


def parquet_file(query, options="compression zstd"):
    with tempfile.TemporaryDirectory() as folder, duckdb.connect() as database:
        database.execute(f"COPY ({query}) TO '{folder}/a.parquet' ({options})")
        return Path(folder, "a.parquet").read_bytes()


def warc_record(name, block, kind="response", length=None, more=""):
    head = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: https://example.com/{name}\r\n"
        f"WARC-Date: {CRAWLED}\r\n{more}Content-Length: {length or len(block)}\r\n\r\n"
    )
    return head.encode() + block + b"\r\n\r\n"


def response(body, *headers, status="200 OK", content_type="text/html"):
    lines = [f"HTTP/1.1 {status}", f"Content-Type: {content_type}", *headers, "", ""]
    return "\r\n".join(lines).encode() + body
