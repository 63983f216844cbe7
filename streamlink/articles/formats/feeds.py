"""The items of RSS and Atom as our fields."""

import re
from collections import Counter
from typing import Any

from lxml import etree

from streamlink.articles.errors import BadArticle
from streamlink.articles.formats.feed_xml import local_name, parse_items
from streamlink.articles.formats.markup import html_to_text

# Elements of these keep their bare names. Others get their prefix, as in `media:description`.
_CORE_NAMESPACE = re.compile(r"\{[^}]*(?:Atom|atom/ns#|/rss/1\.0/|/rss2|/simple/0\.9/)\}")
_PREFIXES = {
    "http://purl.org/dc/elements/1.1/": "dc",
    "http://purl.org/dc/terms/": "dc",
    "http://purl.org/rss/1.0/modules/content/": "content",
}
_BODIES = ("content:encoded", "content", "description", "summary", "dc:description")
_LAST_RESORT_BODIES = ("itunes:summary", "media:description")
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_RDF_ABOUT = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}about"
_LOOKS_LIKE_HTML = re.compile(r"</[a-zA-Z]\w*>|<br ?/?>|&#?\w+;")
_LEFT_OVER_MARKUP = re.compile("(?:<|&lt;)/(?:p|div|a)(?:>|&gt;)")
_SHOWS_CODE = re.compile("<(?:pre|code)")


def read_feed(data: bytes, encoding: str | None) -> tuple[list[dict[str, Any] | BadArticle], bool]:
    """Each item's fields or its fault, and whether the feed is complete."""
    elements, complete = parse_items(data, encoding)
    language = _feed_language(elements[0]) if elements else None
    links = Counter(map(_link, elements))
    items: list[dict[str, Any] | BadArticle] = []
    for element in elements:
        try:
            items.append(_read_item(element, language, links))
        except BadArticle as error:
            items.append(error)
    return items, complete


def _read_item(item: etree._Element, language: str | None, links: Counter) -> dict[str, Any]:
    children = {_name(child): child for child in item.iterchildren("*", reversed=True)}
    plain = {name: (child.text or "").strip() for name, child in children.items()}

    def first(*names: str) -> str | None:
        return next(filter(None, map(plain.get, names)), None)

    bodies = (children[name] for name in _BODIES + _LAST_RESORT_BODIES if name in children)
    text = next(filter(None, map(_text, bodies)), "")
    title = _text(children.get("title", children.get("dc:title")))
    link = _link(item)
    return {
        **{name: value for name, value in plain.items() if value and name not in _BODIES},
        "categories": [tag.get("term", tag.text) for tag in item.iterchildren("{*}category")],
        # Items that share a link, such as the site's front page, are still different articles.
        "id": first("guid", "id") or item.get(_RDF_ABOUT) or (link if links[link] == 1 else None),
        "title": title,
        "text": text if text or title else None,
        "url": link,
        "published": first("published", "pubDate", "pubdate", "issued", "dc:date"),
        "updated": first("updated", "modified", "dc:modified"),
        "language": item.get(_XML_LANG) or first("language", "dc:language") or language,
    }


def _name(element: etree._Element) -> str:
    tag = str(element.tag)
    if not tag.startswith("{") or _CORE_NAMESPACE.match(tag):
        return local_name(element)
    namespace, _, name = tag[1:].partition("}")
    prefix = _PREFIXES.get(namespace, element.prefix)
    return f"{prefix}:{name}" if prefix else name


def _feed_language(item: etree._Element) -> str | None:
    root = item.getroottree().getroot()
    return root.get(_XML_LANG) or root.findtext("{*}channel/{*}language")


def _link(item: etree._Element) -> str | None:
    for link in item.iterchildren("{*}link"):
        address = link.text or link.get("href")
        if address and link.get("rel", "alternate") == "alternate":
            return str(address.strip())
    return None


def _text(element: etree._Element | None) -> str:
    if element is None:
        return ""
    if len(element):  # XHTML, or HTML that happens to be well formed
        value: str = etree.tostring(element, encoding="unicode", with_tail=False).partition(">")[2]
    else:
        value = (element.text or "").strip()
        if not _is_html(element, value):
            return value
    text = html_to_text(value)
    for _ in range(2):  # some publishers escape their HTML once or twice too often
        if _LEFT_OVER_MARKUP.search(text) and not _SHOWS_CODE.search(value):
            text = html_to_text(text.replace("\n", "<br>"))
    return text


def _is_html(element: etree._Element, value: str) -> bool:
    """Atom says which. In RSS a body is HTML, and a title is text unless it clearly is not."""
    if "<" not in value and "&" not in value:
        return False
    if declared := element.get("type"):
        return "html" in declared
    return local_name(element).endswith(("description", "encoded")) or bool(
        _LOOKS_LIKE_HTML.search(value)
    )
