"""IPTC's NewsML-G2: a `newsItem`, or a `newsMessage` with several."""

import re
from base64 import b64decode
from collections.abc import Iterator
from functools import partial
from typing import Any

from streamlink.articles.errors import BadArticle
from streamlink.articles.formats.document import Document, Item
from streamlink.articles.formats.iptc.nitf import nitf_fields
from streamlink.articles.formats.iptc.tree import Element, first, line, parse, prose
from streamlink.articles.records.markup import has_tags, html_to_text
from streamlink.articles.records.status import hold_in

_CODE = re.compile(r"[^:/]*$")  # "canceled" in "stat:canceled", or at the end of a URI


def read(document: Document) -> Iterator[Item]:
    root = parse(document)
    items = root.findall("itemset/newsitem") if root.tag == "newsmessage" else [root]
    if not items or root.tag not in ("newsmessage", "newsitem", "contentset"):
        raise BadArticle("this has no NewsML-G2 newsItem, and a package only refers to its items")
    embargoes = _embargoes_of_packages(root, document)
    for number, item in enumerate(items, 1):
        where = f"item {number}" if root.tag == "newsmessage" else ""
        try:
            yield Item(where, _record(item, document, embargoes.get(item.get("guid"))))
        except BadArticle as error:
            yield Item(where, error)


def _embargoes_of_packages(root: Element, document: Document) -> dict[str, str | bool]:
    """By guid, for the items that a package under embargo refers to."""
    embargoes: dict[str, str | bool] = {}
    for package in root.findall("itemset/packageitem"):
        if hold_in({"embargoed": (embargo := _embargo(package))}, document.options.clock):
            embargoes |= dict.fromkeys(package.xpath(".//itemref/@residref"), embargo)
    return embargoes


def _embargo(item: Element) -> str | bool:
    """An empty element is an embargo until further notice."""
    return first(item, "itemmeta/embargoed") or item.find("itemmeta/embargoed") is not None


def _record(item: Element, document: Document, embargo: str | bool | None) -> dict[str, Any]:
    """The item's metadata overrules that of its inline content. A hold in either one applies."""
    content = _content(item)
    meta = partial(first, item)
    own = {
        "id": item.get("guid"),
        "revision": item.get("version"),
        "published": meta("itemmeta/firstcreated", "itemmeta/versioncreated"),
        "updated": meta("itemmeta/versioncreated", "contentmeta/contentmodified"),
        "language": meta("contentmeta/language/@tag", "@xml:lang"),
        "title": line(min(item.findall("contentmeta/headline"), key=_is_lesser, default=None)),
    }
    status = {
        "pubstatus": _code(meta("itemmeta/pubstatus/@qcode", "itemmeta/pubstatus/@uri")),
        "embargoed": embargo or _embargo(item),
    }
    record = content | {name: value for name, value in own.items() if value}
    if hold_in(status, document.options.clock):
        return record | status
    title = record.get("title")
    text = (record["text"] or "").removeprefix(f"{title}\n\n")
    text = text or prose(item.find("contentmeta/description"))
    if not (text or title) and not hold_in(record, document.options.clock):
        kind = _code(meta("itemmeta/itemclass/@qcode", "itemmeta/itemclass/@uri"))
        raise BadArticle(f"this NewsML-G2 {kind or 'news':.40} item has no text")
    published = record.get("published") or meta("contentmeta/contentcreated")
    return record | {"text": text, "published": published}


def _content(item: Element) -> dict[str, Any]:
    """The fields of the longest rendition that is text."""
    renditions = [{"text": ""}]
    for inline in item.xpath("(.|contentset)/inlinexml"):
        if (nitf := inline.find("nitf")) is not None:
            renditions.append(nitf_fields(nitf))
        else:  # XHTML's header holds the slug line, the time and the headline
            title = line(inline.find(".//h1")) or line(inline.find(".//head/title"))
            renditions.append({"title": title, "text": prose(inline, "head", "header")})
    for inline in item.xpath("(.|contentset)/inlinedata"):
        text, kind = "".join(inline.itertext()), inline.get("contenttype", "").lower()
        is_base64 = "64" in inline.get("encoding", "")
        if "html" in kind or kind.startswith("text/") or not (kind or is_base64):
            text = _from_base64(text) if is_base64 else text
            is_html = "html" in kind or has_tags(text)
            renditions.append({"text": html_to_text(text) if is_html else text.strip()})
    return max(reversed(renditions), key=lambda fields: len(fields["text"] or ""))


def _from_base64(text: str) -> str:
    try:
        return b64decode(text).decode("utf-8-sig")
    except ValueError:
        raise BadArticle("its inlineData is not UTF-8 text in base64") from None


def _is_lesser(headline: Element) -> bool:
    """Kickers and subheads are headlines too, with a role that says so."""
    return _code(headline.get("role")).lower() not in ("", "main", "headline", "mainheadline")


def _code(qcode: str | None) -> str:
    return _CODE.findall((qcode or "")[-100:])[0]
