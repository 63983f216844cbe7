"""Plain text: one article an input, or one a line."""

from collections.abc import Iterator
from functools import partial

from streamlink.articles.errors import BadArticle
from streamlink.articles.formats.document import Document, Item, decoded
from streamlink.articles.limits import MAX_RECORD_SIZE, TOO_LARGE
from streamlink.text.decoding import NOT_DECODED, as_text, has_surrogates


def read(document: Document) -> Iterator[Item]:
    text = decoded(document.whole(), document.options.encoding)
    if text.strip():
        yield Item("", {"text": text, "meta": document.meta})


def read_lines(document: Document) -> Iterator[Item]:
    text = as_text(document.stream, document.options.encoding)
    for number, line in enumerate(iter(partial(text.readline, MAX_RECORD_SIZE), ""), 1):
        if len(line) == MAX_RECORD_SIZE:
            raise BadArticle(f"at line {number}, {TOO_LARGE}")
        if not line.isspace():
            record = (
                BadArticle(NOT_DECODED) if has_surrogates(line) else {"text": line.rstrip("\n")}
            )
            yield Item(f"line {number}", record)
