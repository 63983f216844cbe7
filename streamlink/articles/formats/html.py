"""A web page's article, without its menus, comments and teasers, through trafilatura."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from streamlink.articles.errors import BadArticle
from streamlink.articles.formats.document import Document, Item, Record, decoded_markup
from streamlink.articles.records.dates import is_date
from streamlink.articles.records.markup import html_to_text

_WHOLE_PAGE = re.compile(r"<(?:!doctype|html|head|body)[\s>]", re.IGNORECASE)
_DECLARED = re.compile(rb"""<(?:meta|\?xml)[^<>]*?(?:charset|encoding)=["']?([\w-]+)""", re.I)
# The page's metadata alone gives the date: a search of its text finds the dates of other things.
_DATE: Any = {"extensive_search": False, "original_date": True, "outputformat": "%Y-%m-%dT%H:%M%z"}
# trafilatura drops the time of day from some dates, so the two usual sources are read first.
_META_TIME = "//meta[@property='article:published_time' or @itemprop='datePublished']/@content"
_JSON_TIME = re.compile(r'"datePublished"\s*:\s*"([^"]{8,60})"')
_SHORTEST_ARTICLE = 50  # characters. With less, trafilatura takes all of the page's text


def read(document: Document) -> Iterator[Item]:
    if (data := document.whole()).strip():
        yield Item("", partial(page_record, data, document.options.encoding, document.meta))


def page_record(data: bytes, encoding: str | None, meta: Any = None) -> Record:
    """Raises BadArticle."""
    declared = _DECLARED.search(data)
    html = decoded_markup(data, encoding, declared[1].decode() if declared else None)
    if not _WHOLE_PAGE.search(html):
        return {"text": html_to_text(html), "meta": meta}
    import trafilatura

    tree: Any = trafilatura.load_html(html)
    if tree is None:
        raise BadArticle("the page is empty")
    headings = [" ".join(heading.text_content().split()) for heading in tree.iter("h1")]
    stated = [*tree.xpath(_META_TIME), *_JSON_TIME.findall(html)]
    options = trafilatura.settings.Extractor(
        output_format="python", comments=False, with_metadata=True, date_params=_DATE
    )
    options.min_extracted_size = _SHORTEST_ARTICLE
    page: Any = trafilatura.bare_extraction(tree, options=options)
    if page is None or not page.text:
        raise BadArticle("the page has no article")
    # A page's title often ends in the site's name, which its heading does not have.
    title = max((h for h in headings if (page.title or "").startswith(h)), key=len, default="")
    title = title or page.title or ""
    return {
        "title": title,
        "text": page.text.removeprefix(f"{title}\n"),
        "published": next(filter(is_date, map(str, stated)), page.date),
        "url": page.url,
        "meta": meta,
    }
