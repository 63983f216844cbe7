"""CSV and TSV: one article a row."""

from collections.abc import Iterator

from streamlink.articles.formats.document import Document, Item, by_line
from streamlink.articles.records.fields import article_columns
from streamlink.text.decoding import as_text
from streamlink.text.tables import read_table


def read(document: Document) -> Iterator[Item]:
    text = as_text(document.stream, document.options.encoding)
    return by_line(read_table(text, article_columns(document.options.fields)))
