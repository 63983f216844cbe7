"""A fragment of HTML as the text that a reader sees. Whole pages are for `formats.html`."""

import re
from collections.abc import Mapping

from streamlink.articles.errors import BadArticle
from streamlink.articles.limits import MAX_HTML_NESTING

_BLOCKS = re.compile(
    "address|article|aside|blockquote|caption|d[dlt]|details|div|fig.*|footer|h[1-6r]|header|li|main"
    "|[ou]l|p|pre|section|summary|table|tr|abstract|block|byline|dateline|hedline|hl[12]"
)
_UNSEEN = {"script", "style", "template", "noscript", "svg", "iframe", "title", "rt", "docdata"}
_UNSEEN |= {"nav", "button", "select"}
_PARAGRAPH, _LINE, _CELL = "\x01\x01", "\x01", "\x02"  # they stand in while spaces are collapsed
# Neither pattern can start at a single space, since trying each would triple the time.
_SPACES = re.compile("  +")
_BREAK = re.compile("([\x01\x02][ \xa0\x01\x02]*)")
_CLOSING_TAG = re.compile(r"</[a-zA-Z][a-zA-Z0-9]{0,12}>|<br ?/?>")


def has_tags(text: str) -> bool:
    """Wire copy has "<Hughes Capital Corp>", so an opening tag proves nothing."""
    return "<" in text and _CLOSING_TAG.search(text) is not None


def html_to_text(html: str) -> str:
    """Blocks become paragraphs, and entities the characters that they stand for."""
    from lxml import etree

    # Events rather than a tree, which would silently drop whatever is nested deeply.
    parser = etree.HTMLParser(target=_Text(), encoding="utf-8", no_network=True, huge_tree=True)
    html = html.replace("<![CDATA[", "").replace("]]>", "")
    parser.feed(html.encode(errors="replace") or b" ")
    text = parser.close()
    for space in "\t\r\n\f":
        text = text.replace(space, " ")
    parts = _BREAK.split(_SPACES.sub(" ", text))
    parts[::2] = [words.rstrip(" \xa0") for words in parts[::2]]
    parts[1::2] = ["\n" * min(2, run.count(_LINE)) or "\t" for run in parts[1::2]]
    return "".join(parts).strip()


class _Text:
    """Receives the parser's events."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._open = [(False, False)]  # for each open element: is it hidden, is it preformatted

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > MAX_HTML_NESTING:  # each stray end tag costs a search of the open ones
            raise BadArticle(f"the HTML is nested past the limit of {MAX_HTML_NESTING:,} levels")
        hidden, in_pre = self._open[-1]
        self._open.append(
            (hidden or tag in _UNSEEN or "hidden" in attributes, in_pre or tag == "pre")
        )
        mark = _LINE if tag == "br" else _CELL if tag in ("td", "th") else ""
        self._pieces.append(_PARAGRAPH if _BLOCKS.fullmatch(tag) else mark)

    def end(self, tag: str) -> None:
        self._open.pop()
        self._pieces.append(_PARAGRAPH if _BLOCKS.fullmatch(tag) else "")

    def data(self, text: str) -> None:
        hidden, in_pre = self._open[-1]
        if not hidden:
            self._pieces.append(text.replace("\n", _LINE) if in_pre else text)

    def close(self) -> str:
        return "".join(self._pieces)
