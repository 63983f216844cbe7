"""Avro, Parquet and WARC. The samples are model-written."""

import gzip
import io
import json
import subprocess
import sys
import uuid
import zlib
from datetime import UTC, date, datetime
from decimal import Decimal

import cramjam
import fastavro
import pytest

from streamlink.articles.files import read_articles
from streamlink.articles.parse import read_message
from tests.support.containers import (
    CRAWLED,
    PAGE,
    avro_blocks,
    avro_file,
    avro_value,
    parquet_file,
    record_schema,
    response,
    warc_record,
)
from tests.support.reading import read_clean, read_file

TEXT = "Zoë Smith met Barack Obama in Berlin on Monday, and they spoke about trade for two hours."
HTML = PAGE.format(TEXT).encode()
SAMPLES = {
    "avro": lambda: avro_file([{"text": TEXT}], codec="deflate"),
    "parquet": lambda: parquet_file(f"SELECT '{TEXT}' AS body"),
    "warc": lambda: warc_record("a", response(HTML)),
    "nitf": lambda: f"<nitf><body><p>{TEXT}</p></body></nitf>".encode(),
    "newsml": lambda: (
        f"<newsItem><contentSet><inlineData>{TEXT}</inlineData></contentSet></newsItem>".encode()
    ),
}


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("form", SAMPLES)
def test_a_file_stdin_and_a_message_are_read_alike(form, pack, tmp_path, monkeypatch):
    data = pack(SAMPLES[form]())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
    for read in (
        read_clean(tmp_path, "no-suffix", data),
        read_articles(["-"]),
        read_message(data),
        read_message(data, content_type="application/x-www-form-urlencoded"),
    ):
        assert [article.text for article in read] == [TEXT]


@pytest.mark.parametrize("form", SAMPLES)
def test_a_file_that_is_cut_short_or_of_another_format_is_refused(form, tmp_path):
    data = SAMPLES[form]()
    for content in (data[:-20], data[: len(data) // 3], b"Rain in Paris today."):
        articles, rejected = read_file(tmp_path, f"a.{form}", content)
        assert (articles, len(rejected)) == ([], 1)


def test_no_formats_library_is_loaded_to_read_json():
    script = """import sys, streamlink.stream.inputs as inputs
assert inputs.read_message(b'[{"text": "Rain."}]')[0].text
print(sorted({"duckdb", "fastavro", "warcio", "lxml", "httpx"} & set(sys.modules)))"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


@pytest.mark.parametrize("codec", ["null", "deflate", "snappy", "zstandard", "bzip2", "xz"])
def test_avro_in_each_codec(codec, tmp_path):
    rows = [{"text": f"{TEXT} {number}"} for number in range(50)]
    data = avro_file(rows, codec=codec, sync_interval=500)
    assert [{"text": a.text} for a in read_clean(tmp_path, "a.avro", data)] == rows


def test_avros_logical_types_bytes_and_recursive_records(tmp_path):
    def logical(base, name, **more):
        return {"type": base, "logicalType": name, **more}

    schema = record_schema(
        id=logical("string", "uuid"),
        text="bytes",
        title=["null", "string"],
        published=logical("long", "timestamp-millis"),
        day=logical("int", "date"),
        price=logical("bytes", "decimal", precision=4, scale=2),
        hash={"type": "fixed", "name": "Hash", "size": 2},
        meta=record_schema("Topic", broader=["null", "Topic"]),
    )
    row = {
        "id": uuid.UUID(int=5),
        "text": TEXT.encode(),
        "title": None,
        "published": datetime(2026, 3, 2, 9, 15, tzinfo=UTC),
        "day": date(2026, 3, 2),
        "price": Decimal("1.50"),
        "hash": b"\xfe\xff",
        "meta": {"broader": {"broader": None}},
    }
    data = avro_file([row | {"text": b"Zo\xeb"}, row], schema)
    [article], [rejected] = read_file(tmp_path, "a.avro", data, keep=("day", "price", "hash"))
    assert (article.id, article.text, article.published) == (str(row["id"]), TEXT, CRAWLED)
    assert article.kept == {"day": "2026-03-02", "price": "1.50", "hash": "feff"}
    assert article.meta == row["meta"]
    assert "record 1: the text is not UTF-8" in str(rejected)


def test_a_broken_avro_block_costs_only_its_own_records(tmp_path):
    good = avro_value(TEXT, "string")
    blocks = [(2, good + b"\x7e"), (2, avro_value(b"\xff", "bytes") + good)]
    articles, rejected = read_file(tmp_path, "a", avro_blocks(record_schema(text="string"), blocks))
    assert [article.text for article in articles] == [TEXT, TEXT]
    assert [each.origin.partition(", ")[2] for each in rejected] == ["records 2 to 2", "record 3"]


def test_parquets_times_nulls_and_nested_and_binary_columns(tmp_path):
    query = f"""SELECT 7 AS id, encode('{TEXT}') AS "Article Body", NULL::VARCHAR AS title,
    '2026-03-02 10:15:00+01'::TIMESTAMPTZ AS published, NULL::BOOLEAN AS withdrawn,
    '2026-03-03 01:02:03'::TIMESTAMP_NS AS updated, '\\xFE\\xFF'::BLOB AS "ha""sh",
    {{'tags': ['a', NULL], 'seen': MAP {{1: DATE '2026-03-02'}}}} AS meta"""
    [article] = read_clean(tmp_path, "a.parquet", parquet_file(query), keep=('ha"sh',))
    assert (article.id, article.title, article.text) == ("7", "", TEXT)
    assert (article.published, article.revision.version) == (CRAWLED, "2026-03-03T01:02:03Z")
    assert article.meta == {"tags": ["a", None], "seen": {"1": "2026-03-02"}}
    assert article.kept == {'ha"sh': "feff"}


def test_parquet_rows_come_in_order_across_batches_and_row_groups(tmp_path, monkeypatch):
    monkeypatch.setattr("streamlink.articles.formats.containers.parquet._BATCH_BYTES", 150_000)
    query = "SELECT range AS id, if(range = 2500, NULL, 'Rain.') AS text FROM range(5000)"
    articles, [rejected] = read_file(tmp_path, "a", parquet_file(query, "row_group_size 2048"))
    assert [int(article.id) for article in articles] == [n for n in range(5000) if n != 2500]
    assert rejected.origin.endswith("row 2501")


def test_a_parquet_files_name_is_neither_a_pattern_nor_sql(tmp_path):
    (folder := tmp_path / "id=9").mkdir()
    for name in ("a1.parquet", "a*.parquet", "a[1].parquet", "it's.parquet"):
        data = parquet_file(f"SELECT 'x' AS id, $${name}$$ AS text")
        assert [(a.id, a.text) for a in read_clean(folder, name, data)] == [("x", name)]


def chunked(data):
    return b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in (data[:9], data[9:], b""))


@pytest.mark.parametrize(
    "block",
    [
        response(chunked(HTML), "Transfer-Encoding: Chunked"),
        response(
            chunked(gzip.compress(HTML)), "transfer-encoding: chunked", "content-encoding: gzip"
        ),
        response(zlib.compress(HTML), "Content-Encoding: deflate"),
        response(zlib.compress(HTML, wbits=-15), "Content-Encoding: deflate"),
        response(bytes(cramjam.brotli.compress(HTML)), "Content-Encoding: br"),
        response(bytes(cramjam.zstd.compress(HTML)), "Content-Encoding: zstd"),
        response(HTML, "Content-Encoding: gzip", "Transfer-Encoding: chunked"),
        response(HTML.decode().encode("cp1252"), content_type='Text/HTML; charset="ISO-8859-1"'),
        response(HTML, content_type="text/html; charset=iso-8859-1"),
        b"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n"
        + response(HTML),
    ],
    ids=range(10),
)
def test_a_page_is_read_as_its_http_headers_say(block, tmp_path):
    [article] = read_clean(tmp_path, "a.warc", warc_record("a", block))
    assert (article.title, article.text, article.published) == ("Talks", TEXT, CRAWLED)
    assert article.id == article.url == "https://example.com/a"


def test_only_pages_and_their_extracts_become_articles(tmp_path):
    meta = b'<head><meta property="article:published_time" content="2020-01-02T03:04:05Z">'
    records = [
        warc_record("info", b"software: x", "warcinfo"),
        warc_record("asked", b"GET / HTTP/1.1\r\n\r\n", "request"),
        warc_record("gone", response(HTML, status="404 Not Found")),
        warc_record("again", response(b""), "revisit"),
        warc_record("empty", b""),
        warc_record("blank", response(gzip.compress(b" \r\n"), "Content-Encoding: gzip")),
        warc_record("no-text", b"\n", "conversion", more="Content-Type: text/plain\r\n"),
        warc_record("image", response(b"WARC/1.0\r\n", content_type="image/png")),
        warc_record("dated", response(HTML.replace(b"<head>", meta))),
        warc_record("wet", TEXT.encode(), "conversion", more="Content-Type: text/plain\r\n"),
    ]
    articles = read_clean(tmp_path, "a.warc.gz", b"".join(map(gzip.compress, records)))
    assert [(a.id.rpartition("/")[2], a.published, a.text) for a in articles] == [
        ("dated", "2020-01-02T03:04:05Z", TEXT),
        ("wet", CRAWLED, TEXT),
    ]


@pytest.mark.parametrize(
    "broken",
    [
        *(warc_record("b", response(HTML), length=n) for n in (99, 333, 9999, 10**12, "many")),
        warc_record("b", response(gzip.compress(HTML)[:-30], "Content-Encoding: gzip")),
        warc_record("b", response(b"\xff\xfd", content_type="text/html; charset=nonsense")),
        b"stray bytes\r\n",
    ],
    ids=range(8),
)
def test_a_broken_warc_record_costs_only_itself(broken, tmp_path):
    first, last = (warc_record(name, response(HTML)) for name in "ac")
    articles, [rejected] = read_file(tmp_path, "a.warc", first + broken + last)
    assert [article.id[-1] for article in articles] == ["a", "c"]
    assert rejected.origin.endswith("record 2")


def test_jobs_extract_an_archives_pages_in_order(tmp_path):
    pages = (response(PAGE.format(f"{TEXT} {n}").encode()) for n in range(25))
    (tmp_path / "a").write_bytes(b"".join(warc_record(n, page) for n, page in enumerate(pages)))
    texts = [article.text for article in read_articles([tmp_path / "a"], jobs=2)]
    assert texts == [f"{TEXT} {n}" for n in range(25)]


def test_an_avro_file_with_a_wrong_schema_or_codec_names_it(tmp_path):
    data = avro_file([{"text": TEXT}], codec="bzip2")
    assert "'bzip9'" in read_file(tmp_path, "a", data.replace(b"bzip2", b"bzip9"))[1][0].reason
    wrong = data.replace(json.dumps("string").encode(), b'"strong"')
    assert "schema is not valid" in read_file(tmp_path, "a", wrong)[1][0].reason


def test_an_avro_time_out_of_range_costs_no_record(tmp_path):
    types = {
        "id": "string",
        "text": "string",
        "embargoed": ["null", {"type": "long", "logicalType": "timestamp-millis"}],
    }
    fields = [{"name": name, "type": kind} for name, kind in types.items()]
    rows = [
        {"id": "a", "text": "A", "embargoed": 2**63 - 1},  # Java's way to say "for ever"
        {"id": "b", "text": "B", "embargoed": None},
    ]
    fastavro.writer(data := io.BytesIO(), {"type": "record", "name": "A", "fields": fields}, rows)
    [article], [held] = read_file(tmp_path, "a.avro", data.getvalue())
    assert (article.id, article.text, held.embargoed) == ("b", "B", True)
