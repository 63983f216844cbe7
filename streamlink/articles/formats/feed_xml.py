"""Parses a feed's XML, which is often not quite XML."""

import html
import re

from feedparser.encodings import convert_to_utf8
from lxml import etree

from streamlink.articles.errors import BadArticle
from streamlink.text.chunks import NOT_DECODED

_VERBATIM = r"<!\[CDATA\[(?:[^\]]++|\](?!\]>))*+|<!--(?:[^-]++|-(?!->))*+"
_DECLARATION = re.compile(r"\A(?:\s*+<\?xml\s[^>]*+>)*+\s*+")
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_WITH_BARE_MARKUP = re.compile(
    rf"{_VERBATIM}|<(description|content:encoded|title)>((?:[^<]++|<(?!/\1>))*+)(</\1>)?"
)
_NOT_XML_ENTITY = re.compile(rf"{_VERBATIM}|&(?![lg]t;|amp;|quot;|#x27;|#39;)(?:#?\w{{1,32}};)?")
_LANDMARK = re.compile(
    rf"{_VERBATIM}|<(?:((?:\w+:)?(?:item|entry)[\s>])|(/(?:\w+:)?(?:rss|feed|RDF)\s*>)|(!ENTITY))"
)


def parse_items(data: bytes, encoding: str | None) -> tuple[list[etree._Element], bool]:
    """The feed's whole items, and whether they are all that it has."""
    headers = {"content-type": f"application/xml; charset={encoding}"} if encoding else {}
    data = convert_to_utf8(headers, data.lstrip(), {})
    if b"\0" in data[:200]:
        raise BadArticle(NOT_DECODED)
    text = _DECLARATION.sub("", data.translate(None, _CONTROLS).decode(errors="replace"))
    landmarks = _LANDMARK.findall(text)
    if any(entity for _, _, entity in landmarks):
        raise BadArticle("the feed declares XML entities, which are never expanded; remove them")
    root = _parse(_NOT_XML_ENTITY.sub(_spell_out, _WITH_BARE_MARKUP.sub(_quote_markup, text)))
    items = list(root.iter("{*}item", "{*}entry"))
    started = sum(bool(item) for item, _, _ in landmarks)
    if len(items) >= started and any(end for _, end, _ in landmarks):
        return items, True
    return items[:-1], False


def local_name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _parse(text: str) -> etree._Element:
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True, load_dtd=False)
    try:
        root = etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError:
        root = None
    if root is None or local_name(root).rpartition(":")[2] not in ("rss", "feed", "RDF"):
        raise BadArticle("this is not an RSS or Atom feed")
    return root


def _quote_markup(found: re.Match[str]) -> str:
    """HTML that was pasted in unescaped would swallow the elements after its unclosed tags."""
    name, content, end = found.groups()
    if not end or "<" not in content or "]]>" in content:
        return found[0]
    return f"<{name}><![CDATA[{content}]]></{name}>"


def _spell_out(found: re.Match[str]) -> str:
    """A recovering parser would drop the "&T" of "AT&T", and HTML's entities."""
    if found[0].startswith("<"):
        return found[0]
    return html.escape(html.unescape(found[0]), quote=False)
