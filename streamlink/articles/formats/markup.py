"""HTML, XHTML and NITF as the text that a reader sees."""

import re
from collections.abc import Mapping
from typing import Any

from lxml import etree

from streamlink.articles.errors import BadArticle
from streamlink.articles.limits import MAX_HTML_NESTING

_BLOCK_TAGS = (
    "address article aside blockquote body caption dd details div dl dt figcaption figure footer "
    "h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table tr ul "
    "abstract block byline dateline hedline hl1 hl2"
)
_BLOCKS = frozenset(_BLOCK_TAGS.split())
_UNSEEN = frozenset({"script", "style", "template", "noscript", "svg", "iframe", "title", "rt"})
_FURNITURE = frozenset({"nav", "footer", "aside", "button", "select", "dialog", "docdata"})
_CONTENT = ("article", "main")
_BREAK, _CELL = "\x01", "\x02"  # they stand in while white space is collapsed
_SPACE = re.compile(r"[ \t\r\n\f]{2,}|[\t\r\n\f]")
_AROUND_BREAK = re.compile(f" ?{_BREAK}[ {_BREAK}]*")
_AROUND_CELL = re.compile(f" ?{_CELL}[ {_CELL}]*")
_CDATA = re.compile(r"<!\[CDATA\[|\]\]>")
_META_FIELDS = {
    "og:title": "title",
    "og:url": "url",
    "article:published_time": "published",
    "datepublished": "published",
    "article:modified_time": "updated",
    "datemodified": "updated",
}


def html_to_text(html: str) -> str:
    """Blocks become paragraphs, and entities the characters they stand for."""
    return "\n\n".join(text for text, _ in _parse(html).paragraphs)


def read_page(html: str) -> dict[str, Any]:
    """A whole page as our fields. Where it marks its article, the rest is left out."""
    page = _parse(html)
    marked = [text for text, is_content in page.paragraphs if is_content]
    paragraphs = [text for text, _ in page.paragraphs]
    if 4 * sum(map(len, marked)) >= sum(map(len, paragraphs)):  # less is only a teaser
        paragraphs = marked
    fields = page.fields
    headline = max(page.headlines, key=lambda paragraph: paragraph[1], default=("",))[0]
    title = fields.get("title") or headline or " ".join("".join(page.title).split())
    if paragraphs and paragraphs[0] == title:
        del paragraphs[0]
    return {**fields, "title": title, "text": "\n\n".join(paragraphs)}


def _parse(html: str) -> "_Page":
    page = _Page()
    # Events rather than a tree, which would silently drop whatever is nested deeply.
    parser = etree.HTMLParser(target=page, encoding="utf-8", no_network=True, huge_tree=True)
    parser.feed(_CDATA.sub("", html).encode(errors="replace") or b" ")
    parser.close()
    return page


class _Page:
    """Receives the parser's events."""

    def __init__(self) -> None:
        self.paragraphs: list[tuple[str, bool]] = []  # with whether it is in <article> or <main>
        self.fields: dict[str, str] = {}
        self.title: list[str] = []
        self.headlines: list[tuple[str, bool]] = []
        self._pieces: list[str] = []
        self._depth = 0
        self._hidden_at = 0  # the depth of the element that hides the text; 0 if none does
        self._in_title = False
        self._in_content = 0
        self._in_pre = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_HTML_NESTING:  # each stray end tag costs a search of the open ones
            raise BadArticle(f"the HTML is nested past the limit of {MAX_HTML_NESTING:,} levels")
        if attributes:
            self._note_metadata(tag, attributes)
        if self._hidden_at:
            return
        if tag in _BLOCKS:
            self.close()
        if tag in _UNSEEN or tag in _FURNITURE or (attributes and "hidden" in attributes):
            self._hidden_at, self._in_title = self._depth, tag == "title"
        elif tag in _CONTENT:
            self._in_content += 1
        elif tag == "pre":
            self._in_pre += 1
        elif tag in ("br", "td", "th"):
            self._pieces.append(_BREAK if tag == "br" else _CELL)

    def end(self, tag: str) -> None:
        self._depth -= 1
        if self._hidden_at:
            if self._depth < self._hidden_at:
                self._hidden_at, self._in_title = 0, False
        elif tag in _BLOCKS:
            before = len(self.paragraphs)
            self.close()
            if tag == "h1":
                self.headlines += self.paragraphs[before:]
            self._in_content -= tag in _CONTENT
            self._in_pre -= tag == "pre"

    def data(self, text: str) -> None:
        if not self._hidden_at:
            self._pieces.append(text.replace("\n", _BREAK) if self._in_pre else text)
        elif self._in_title:
            self.title.append(text)

    def close(self) -> None:
        """Ends the paragraph in hand."""
        if not self._pieces:
            return
        text = "".join(self._pieces)
        self._pieces.clear()
        if "  " in text or not text.isprintable():
            text = _AROUND_CELL.sub("\t", _SPACE.sub(" ", text))
            text = _AROUND_BREAK.sub(lambda run: "\n" * min(2, run[0].count(_BREAK)), text)
        if text := text.strip():
            self.paragraphs.append((text, self._in_content > 0))

    def _note_metadata(self, tag: str, attributes: Mapping[str, str]) -> None:
        field = value = None
        if tag == "meta":
            name = (
                attributes.get("property") or attributes.get("itemprop") or attributes.get("name")
            )
            field, value = _META_FIELDS.get((name or "").lower()), attributes.get("content")
        elif tag == "link" and attributes.get("rel") == "canonical":
            field, value = "url", attributes.get("href")
        elif tag == "html":
            field, value = "language", attributes.get("lang")
        elif tag == "time" and self._in_content and not self._hidden_at:
            field, value = "published", attributes.get("datetime")
        if field and value:
            self.fields.setdefault(field, value.strip())
