"""Links "Johnson &amp; Johnson" and "Shefﬁeld" as a reader would see them.

Offsets still point into the text as it came.
"""

import html
import re
import unicodedata
from bisect import bisect_left, bisect_right

from msgspec.structs import replace

from streamlink.values.article import Article
from streamlink.values.records import Mention

_LIGATURES = "ﬀﬁﬂﬃﬄﬅﬆ"  # text from PDFs has them
_ESCAPE = re.compile(
    rf"&(?:amp;){{0,3}}([a-zA-Z]{{2,8}}|#[0-9]{{1,7}}|#[xX][0-9a-fA-F]{{1,6}});|[{_LIGATURES}]"
)
_FIRST_CHARACTERS = "&" + _LIGATURES


class _Unescaped:
    """A text with each HTML escape replaced by its character, and each ligature by its letters."""

    def __init__(self, escaped: str) -> None:
        self._places: list[int] = []  # of each replacement in `text`
        self._ends: list[int] = []  # of each escape in `escaped`
        self._removed = [0]  # how many characters went with the first so many escapes
        self.text = _ESCAPE.sub(self._replacement, escaped)

    def _replacement(self, escape: re.Match[str]) -> str:
        if escape[1] is None:
            plain = unicodedata.normalize("NFKC", escape[0])
        elif len(plain := html.unescape(f"&{escape[1]};")) != 1:
            return escape[0]
        self._places.append(escape.start() - self._removed[-1])
        self._ends.append(escape.end())
        self._removed.append(self._removed[-1] + len(escape[0]) - len(plain))
        return plain

    def escaped_offset(self, offset: int) -> int:
        return offset + self._removed[bisect_left(self._places, offset)]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Of a span of the escaped text. One that cuts an escape covers about its character."""
        first, last = (at - self._removed[bisect_right(self._ends, at)] for at in (start, end))
        first = min(first, len(self.text) - 1)
        return first, min(max(last, first + 1), len(self.text))


def has_escapes(article: Article) -> bool:
    for field in article.title, article.text:
        may_have = (
            "&" in field if field.isascii() else any(map(field.__contains__, _FIRST_CHARACTERS))
        )
        if may_have and _ESCAPE.search(field):
            return True
    return False


def unescaped(article: Article) -> Article:
    if not has_escapes(article):
        return article
    body = _Unescaped(article.text)
    spans = article.spans and [body.span(*span) for span in article.spans]
    return replace(article, title=_Unescaped(article.title).text, text=body.text, spans=spans)


def point_into_escaped(mentions: list[Mention], article: Article) -> None:
    """Moves the mentions that were found in `unescaped(article)` to their places in `article`."""
    fields = {"title": article.title, "text": article.text}
    maps = {name: _Unescaped(text) for name, text in fields.items()}
    for number, mention in enumerate(mentions):
        moved = maps[mention["field"]].escaped_offset
        found = moved(mention["start"]), moved(mention["end"])
        start, end = article.spans[number] if article.spans else found
        mention["start"], mention["end"] = start, end
        mention["text"] = fields[mention["field"]][start:end]
