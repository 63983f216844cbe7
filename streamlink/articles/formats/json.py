"""JSON Lines, arrays, and services' responses that list their articles."""

from collections.abc import Iterator

from streamlink.articles.errors import BadArticle
from streamlink.articles.formats.document import Document, Item, Record, by_line
from streamlink.articles.options import ReadOptions
from streamlink.articles.records.fields import find_fields, layout_of
from streamlink.articles.records.status import hold_in
from streamlink.text.decoding import as_text
from streamlink.text.json_records import read_json

_LIST_NAMES = ("articles", "items", "results", "data", "posts", "stories", "documents")


def read(document: Document) -> Iterator[Item]:
    for item in by_line(read_json(as_text(document.stream, document.options.encoding))):
        if isinstance(item.content, dict) and "text" not in item.content:
            item = _unwrapped(item.where, item.content, document.options)
        yield item


def _unwrapped(where: str, record: Record, options: ReadOptions) -> Item:
    layout = layout_of(tuple(record))
    if any(field in ("text", "html") for field, _ in layout.sources) or "uri" in layout.keys:
        return Item(where, record)
    if record.get("status") == "error":
        message = f"this is a service's error response: {record.get('message')!r:.200}"
        return Item(where, BadArticle(message))
    for listed in (record[layout.keys[name]] for name in _LIST_NAMES if name in layout.keys):
        if isinstance(listed, list):
            hold = hold_in(find_fields(record, layout), options.clock)  # applies to every item
            items = [Item(f"item {n}", _object(each, hold)) for n, each in enumerate(listed, 1)]
            return Item(where, items)
    return Item(where, record)


def _object(value: object, hold: Record) -> Record | BadArticle:
    if isinstance(value, dict):
        return {**value, **hold}
    return BadArticle(f"expected a JSON object, found {value!r:.40}")
