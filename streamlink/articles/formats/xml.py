"""XML as text that is safe to parse, for feeds and for the formats of agencies."""

import html
import re

from streamlink.articles.errors import BadArticle
from streamlink.articles.formats.document import decoded_markup

_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w-]+)|(?=\xff\xfe|\xfe\xff)""")
# Publishers write a bare "AT&T", half an emoji, and HTML's names such as &nbsp; with no DTD.
_AMPERSAND = re.compile(r"(<!\[CDATA\[(?:[^\]]++|\](?!\]>))*+)|&(?:#?\w{1,32};)?")


def xml_text(data: bytes, encoding: str | None, undeclared: str | None = None) -> str:
    """`undeclared` is the encoding of a document that declares none. Raises BadArticle."""
    found = _DECLARED.match(data)
    declared = (found[1] or b"utf-16").decode() if found else undeclared
    text = decoded_markup(data, encoding, declared).strip()
    if "<!ENTITY" in text:
        raise BadArticle("it declares XML entities, which are never expanded; remove them")
    return _AMPERSAND.sub(lambda found: found[1] or html.escape(html.unescape(found[0])), text)
