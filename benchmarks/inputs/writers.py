"""Writes articles in each input format."""

import csv
import io
import json
import tempfile
from html import escape
from pathlib import Path

import duckdb
import msgspec

from tests.support.containers import avro_file, avro_value, record_schema, response, warc_record

_COLUMNS = ["id", "published", "title", "text"]
AVRO_SCHEMA = record_schema(**dict.fromkeys(_COLUMNS, "string"))
FRAME = b"\0\0\0\0\1"  # Confluent's, for the schema with the id 1


def as_json_lines(articles):
    return "".join(json.dumps(article, ensure_ascii=False) + "\n" for article in articles).encode()


def as_html(article):
    return "".join(f"<p>{escape(part)}</p>" for part in article["text"].split("\n\n"))


def as_html_bodies(articles):
    return as_json_lines({"id": a["id"], "title": a["title"], "html": as_html(a)} for a in articles)


def as_ninjs(articles):
    return as_json_lines(
        {
            "uri": article["id"],
            "versionCreated": article["published"],
            "headlines": [{"role": "main", "value": article["title"]}],
            "bodies": [{"contentType": "text/plain", "value": article["text"]}],
        }
        for article in articles
    )


def as_wordpress(articles):
    posts = [
        {
            "id": number,
            "date_gmt": article["published"].removesuffix("Z"),
            "link": f"https://example.org/{article['id']}",
            "title": {"rendered": escape(article["title"])},
            "content": {"rendered": as_html(article), "protected": False},
        }
        for number, article in enumerate(articles, 1)
    ]
    return json.dumps(posts).encode()


def as_csv(articles):
    table = io.StringIO()
    writer = csv.DictWriter(table, _COLUMNS, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(articles)
    return table.getvalue().encode()


def as_rss(articles):
    items = "".join(
        f"<item><guid>{a['id']}</guid><title>{escape(a['title'])}</title>"
        f"<pubDate>Mon, 02 Mar 2026 09:15:00 GMT</pubDate>"
        f"<description>{escape(as_html(a))}</description></item>"
        for a in articles
    )
    return f'<rss version="2.0"><channel>{items}</channel></rss>'.encode()


def as_newsml(articles):
    items = "".join(
        f'<newsItem guid="{a["id"]}" version="1">'
        f"<itemMeta><versionCreated>{a['published']}</versionCreated></itemMeta>"
        f"<contentMeta><headline>{escape(a['title'])}</headline></contentMeta><contentSet>"
        f"<inlineXML><html><body>{as_html(a)}</body></html></inlineXML></contentSet></newsItem>"
        for a in articles
    )
    return f"<newsMessage><itemSet>{items}</itemSet></newsMessage>".encode()


def as_nitf(articles):
    """A list of files, since a document holds one article."""
    return [
        f'<nitf><head><docdata><doc-id id-string="{a["id"]}"/><date.issue norm="{a["published"]}"/>'
        f"</docdata></head><body><body.head><hedline><hl1>{escape(a['title'])}</hl1></hedline>"
        f"</body.head><body.content>{as_html(a)}</body.content></body></nitf>".encode()
        for a in articles
    ]


def as_avro(articles):
    return avro_file(articles, AVRO_SCHEMA)


def as_framed_avro(articles):
    """A list of Kafka values, in MessagePack."""
    return msgspec.msgpack.encode([FRAME + avro_value(each, AVRO_SCHEMA) for each in articles])


def as_framed_json(articles):
    return msgspec.msgpack.encode([FRAME + as_json_lines([each]) for each in articles])


def as_parquet(articles):
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "a.jsonl"), Path(folder, "a.parquet")
        source.write_bytes(as_json_lines(articles))
        duckdb.read_json(str(source)).to_parquet(str(target))
        return target.read_bytes()


def as_wet(articles):
    plain = "Content-Type: text/plain\r\n"
    return b"".join(
        warc_record(a["id"], a["text"].encode(), "conversion", more=plain) for a in articles
    )


def as_warc(pages):
    return b"".join(warc_record(number, response(page)) for number, page in enumerate(pages))
