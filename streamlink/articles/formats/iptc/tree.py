"""An XML document as a tree, through lxml. No entity is expanded, and nothing is fetched."""

from typing import Any

from lxml import etree

from streamlink.articles.errors import BadArticle
from streamlink.articles.formats.document import Document
from streamlink.articles.formats.xml import xml_text
from streamlink.articles.records.markup import html_to_text

Element = Any

MAX_NODES = 1_000_000  # tags and attributes, which take far more room in a tree than in a file


def parse(document: Document) -> Element:
    """The root element. Tags lose their namespace and are in lower case."""
    data = document.whole()
    if sum(map(data.count, b"<=&")) > MAX_NODES:
        raise BadArticle(f"the XML is past the limit of {MAX_NODES:,} tags and attributes")
    text = xml_text(data, document.options.encoding)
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
