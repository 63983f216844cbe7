"""RSS and Atom."""

import io
import re
from collections import Counter
from typing import Any

import feedparser
from feedparser.encodings import convert_to_utf8

from streamlink.articles.errors import BadArticle
from streamlink.articles.markup import html_to_text

_ENTITY_DECLARATION = re.compile(rb"<!ENTITY\s")
_FEED_END = re.compile(rb"</(?:\w+:)?(?:rss|feed|RDF)\s*>")
_LEFT_OVER_MARKUP = re.compile("</(?:p|div|a)>")
_SHOWS_CODE = re.compile("<(?:pre|code)")


def read_feed(data: bytes, encoding: str | None) -> tuple[list[dict[str, Any]], bool]:
    """Each item as our fields, and whether the feed is complete."""
    headers = {"content-type": f"application/xml; charset={encoding}"} if encoding else {}
    data = convert_to_utf8(headers, data.lstrip(), {})
    if _ENTITY_DECLARATION.search(data):
        raise BadArticle("the feed declares XML entities, which are never expanded; remove them")
    try:
        # Given bytes rather than a stream, feedparser would try them as a file name.
        feed = feedparser.parse(io.BytesIO(data), sanitize_html=False, resolve_relative_uris=False)
    except (ValueError, OverflowError, AssertionError) as error:
        raise BadArticle(f"the feed cannot be read: {error!s:.200}") from None
    if not feed.entries and not feed.get("version"):
        raise BadArticle("this XML is not an RSS or Atom feed")
    links = Counter(entry.get("link") for entry in feed.entries)
    items = [_read_entry(entry, feed.feed.get("language"), links) for entry in feed.entries]
    return items, not feed.bozo or bool(_FEED_END.search(data))


def _read_entry(entry: Any, language: str | None, links: Counter[str]) -> dict[str, Any]:
    bodies = [*entry.get("content", ()), entry.get("summary_detail")]
    text, body = next(((text, body) for body in bodies if (text := _text(body))), ("", {}))
    title, link = _text(entry.get("title_detail")), entry.get("link")
    return {
        **{name: value for name, value in entry.items() if name in ("author", "comments")},
        "categories": [tag["term"] for tag in entry.get("tags", ())],
        # Items that share a link, such as the site's front page, are still different articles.
        "id": entry.get("id") or (link if links[link] == 1 else None),
        "title": title,
        "text": text if text or title else None,
        "url": link,
        "published": entry.get("published"),
        "updated": dict.get(entry, "updated"),  # `entry.get` would give `published` in its place
        "language": body.get("language") or entry.get("language") or language,
    }


def _text(construct: Any) -> str:
    value: str = construct.get("value", "") if construct else ""
    if not value or "html" not in construct.get("type", ""):
        return value
    text = html_to_text(value)
    escaped_twice = _LEFT_OVER_MARKUP.search(text) and not _SHOWS_CODE.search(value)
    return html_to_text(text.replace("\n", "<br>")) if escaped_twice else text
