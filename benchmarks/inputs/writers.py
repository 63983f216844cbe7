"""Writes articles in each input format."""

import csv
import io
import json
import tempfile
from html import escape
from pathlib import Path

import duckdb
import fastavro
from warcio import WARCWriter

_COLUMNS = ["id", "published", "title", "text"]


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


def as_avro(articles):
    fields = [{"name": name, "type": "string"} for name in _COLUMNS]
    file = io.BytesIO()
    fastavro.writer(file, {"type": "record", "name": "Article", "fields": fields}, articles)
    return file.getvalue()


def as_parquet(articles):
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "a.jsonl"), Path(folder, "a.parquet")
        source.write_bytes(as_json_lines(articles))
        duckdb.read_json(str(source)).to_parquet(str(target))
        return target.read_bytes()


def as_wet(articles):
    file = io.BytesIO()
    writer = WARCWriter(file, gzip=False)
    for article in articles:
        url, text = f"https://example.org/{article['id']}", io.BytesIO(article["text"].encode())
        writer.write_record(
            writer.create_warc_record(url, "conversion", text, warc_content_type="text/plain")
        )
    return file.getvalue()
