"""Writes articles in each input format."""

import csv
import io
import json
from html import escape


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
    writer = csv.DictWriter(table, ["id", "published", "title", "text"], extrasaction="ignore")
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
