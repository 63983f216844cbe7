"""RSS and Atom, through feedparser."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

import feedparser

from streamlink.articles.errors import BadArticle
from streamlink.articles.formats.document import Document, Item, Record
from streamlink.articles.formats.xml import xml_text
from streamlink.articles.records.markup import has_tags, html_to_text

_END = re.compile(r"</(?:\w+:)?(?:rss|feed|RDF)\s*>")
# feedparser takes a caption for the body.
_CAPTION = re.compile(r"(</?media:)description[^<>]*(?<!/)>")
# It also takes the title, link and description of an item's picture for the item's own.
_IMAGE = re.compile(r"<image>\s*+<(?!!)(?:(?!</?image>).)*+</image>", re.DOTALL)
_SHOWS_CODE = re.compile("<(?:pre|code)")
_HOST = re.compile(r"https?://(?:[^/?#]*@)?(?:www\.)?([^/?#:\s]+)", re.IGNORECASE)
_LONGEST_SITE = 253  # as for a host name
_AS_UTF_8 = {"content-type": "application/xml; charset=utf-8"}


def read(document: Document) -> Iterator[Item]:
    data = document.whole()
    # Latin-1 is HTTP's old default. It is assumed only if no non-ASCII character is valid UTF-8.
    undeclared = "latin-1" if data.decode(errors="ignore").isascii() else None
    # Decoded here, since feedparser would go on to guess, and so garble the sound items.
    if not (text := xml_text(data, document.options.encoding, undeclared)):
        return
    text = _CAPTION.sub(r"\1caption>", _IMAGE.sub("", text))
    stream = io.BytesIO(text.encode())  # bytes or a string might be taken for a path or a URL
    try:
        parsed = feedparser.parse(
            stream, response_headers=_AS_UTF_8, sanitize_html=False, resolve_relative_uris=False
        )
    except (ValueError, OverflowError, AssertionError) as error:
        raise BadArticle(f"the feed is damaged: {error}") from None
    if parsed.version in ("", "atom") and not parsed.entries:  # "atom" is any root named <feed>
        raise BadArticle("this is not an RSS or Atom feed")
    is_whole = not parsed.bozo or _END.search(text)
    entries = parsed.entries if is_whole else parsed.entries[:-1]
    uses = Counter(name for guid, link, *_ in set(map(_identity, entries)) for name in {guid, link})
    record = partial(_record, feed=parsed.feed, uses=uses)
    yield Item("", [Item(f"item {n}", partial(record, e)) for n, e in enumerate(entries, 1)])
    if not is_whole:
        raise BadArticle(f"the feed is cut short at item {len(entries) + 1}")


def _identity(entry: Any) -> tuple[Any, ...]:
    """Equal for an item that is listed twice, and for two dated versions of one item."""
    title = entry.get("title")
    body = None if title and "updated" in entry else entry.get("summary")
    return entry.get("id"), entry.get("link"), title, body


def _id(fields: Record, link: str | None, feed: Any, uses: Counter) -> str | None:
    """Items that share a guid or a link, such as the site's front page, are still different."""
    name = next((n for n in (fields.get("id"), fields.get("link")) if n and uses[n] == 1), None)
    if not (name and name.isdecimal()):
        return name
    # Many sites number their items, so a number is unique only together with its site.
    host = _HOST.match(link or "") or _HOST.match(feed.get("link") or "")
    site = host[1].lower() if host else feed.get("title")
    return f"{site[:_LONGEST_SITE]}:{name}" if site else name


def _record(entry: Any, feed: Any, uses: Counter) -> Record:
    fields = dict(entry)  # feedparser's own dict would give `published` for a missing `updated`
    bodies = [*fields.get("content", ()), fields.get("summary_detail")]
    text = next(filter(None, map(_text, [*bodies, {"value": fields.get("media_caption")}])), "")
    title = fields.get("title_detail")
    link = next((e.get("href") for e in fields.get("links", ()) if e.rel == "alternate"), None)
    return {
        **{name: value for name, value in fields.items() if isinstance(value, str)},
        "categories": [tag.term for tag in fields.get("tags", ())],
        "id": _id(fields, link, feed, uses),
        "link": link,
        "dc:creator": fields.get("author"),
        "title": _text(title),
        "text": text if text or title else None,
        "summary": None,
        "language": (title or {}).get("language") or feed.get("language"),
    }


def _text(detail: Any) -> str:
    value = (detail or {}).get("value") or ""
    if not (value and ("html" in detail.get("type", "html") or has_tags(value))):
        return value
    text = html_to_text(value)
    is_escaped_twice = "</p>" in text and not _SHOWS_CODE.search(value)
    return html_to_text(text.replace("\n", "<br>")) if is_escaped_twice else text
