"""An XML document as a tree, through lxml. No entity is expanded, and nothing is fetched."""

import html
import re
from typing import Any

from lxml import etree

from streamlink.articles.errors import BadArticle
from streamlink.articles.formats.document import Document, declared_encoding, decoded
from streamlink.articles.records.markup import html_to_text

Element = Any

MAX_NODES = 1_000_000  # tags and attributes, which take far more room in a tree than in a file

# NITF's DTD defines HTML's names for characters, such as &nbsp;, and the DTD is never loaded.
_AMPERSAND = re.compile(r"(<!\[CDATA\[(?:[^\]]++|\](?!\]>))*+)|&(?!#)(?:\w{1,32};)?")


def parse(document: Document) -> Element:
    """The root element. Tags lose their namespace and are in lower case."""
    data = document.whole()
    text = decoded(data, document.options.encoding or declared_encoding(data)).strip()
    if "<!ENTITY" in text:
        raise BadArticle("the XML declares entities, which are never expanded; remove them")
    if sum(map(text.count, "<=&")) > MAX_NODES:
        raise BadArticle(f"the XML is past the limit of {MAX_NODES:,} tags and attributes")
    text = _AMPERSAND.sub(lambda found: found[1] or html.escape(html.unescape(found[0])), text)
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError as error:
        raise BadArticle(f"the XML is damaged or nested too deeply: {error.msg:.200}") from None
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2].lower()
    return root


def first(element: Element, *paths: str) -> str | None:
    """The text of the first of these XPaths that has any, on one line."""
    texts = (element.xpath(f"normalize-space({path})") for path in paths)
    return next((str(text) for text in texts if text), None)


def prose(element: Element | None, *left_out: str) -> str:
    """The element's text in paragraphs, after removing the tags `left_out` from it."""
    if element is None:
        return ""
    etree.strip_elements(element, *left_out, with_tail=False)
    return html_to_text(etree.tostring(element, method="html", encoding="unicode", with_tail=False))


def line(element: Element | None) -> str:
    return " ".join(prose(element).split())
