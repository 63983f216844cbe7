"""The one reader behind files, Kafka and HTTP: bytes in any format to articles."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from streamlink.articles.build import NO_DELIVERY, Delivery, build_article
from streamlink.articles.errors import BadArticle, Rejected
from streamlink.articles.fields import article_columns, layout_of
from streamlink.articles.formats.compression import decompressed
from streamlink.articles.formats.detection import detect_format, looks_binary
from streamlink.articles.formats.dialects import listed_items
from streamlink.articles.limits import MAX_RECORD_SIZE
from streamlink.articles.options import ReadOptions
from streamlink.text.chunks import (
    NOT_DECODED,
    TOO_LARGE,
    BadLine,
    decode_chunks,
    has_surrogates,
    known_encoding,
)
from streamlink.text.json_records import read_json
from streamlink.text.tables import read_table, split_lines
from streamlink.values.article import Article

_PAGE_CHARSET = re.compile(rb"""<(?:meta|\?xml)[^>]*?(?:charset|encoding)=["']?([\w-]+)""", re.I)
_SPREADSHEET_OR_PDF = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"PAR1")


class Reader(NamedTuple):
    """Reads one input."""

    options: ReadOptions
    name: str = ""  # for the origin of rejections
    labelled: str | None = None  # the format that its name or content type suggests
    delivery: Delivery = NO_DELIVERY
    meta: Any = None  # for a format that has none of its own

    def read(self, chunks: Iterator[bytes]) -> Iterator[Article | Rejected]:
        """Streams the articles. A fault that spoils the rest of the input is the last item."""
        try:
            chunks = decompressed(chunks)
            form = self.options.format
            if form is None:
                form, chunks = detect_format(chunks, self.labelled, self.options)
            yield from self.read_as(form, chunks)
        except BadArticle as error:
            yield Rejected.because(error, self.name)
        except UnicodeError:
            yield Rejected(self.name, "the text is not in the encoding given for it")

    def read_as(self, form: str, chunks: Iterator[bytes]) -> Iterable[Article | Rejected]:
        if form == "feed":
            return self._feed(whole(chunks))
        if form in ("html", "text"):
            return self._document(form, whole(chunks))
        text = decode_chunks(chunks, self.options.encoding)
        if form == "json":
            return self._records(read_json(text), extracted=False)
        if form == "csv":
            records = read_table(text, article_columns(self.options.fields))
            return self._records(records, extracted=True)
        return self._records(_line_records(text), extracted=True)

    def _records(
        self, records: Iterable[tuple[int, dict[str, Any]] | BadLine], *, extracted: bool
    ) -> Iterator[Article | Rejected]:
        for record in records:
            if isinstance(record, BadLine):
                yield Rejected(self._origin(f"line {record.line}"), record.reason)
                continue
            line, fields = record
            try:
                items = None if "text" in fields else listed_items(fields, layout_of(tuple(fields)))
                if items is None:
                    yield build_article(fields, self.options, self.delivery, extracted)
                else:
                    yield from self._in_time_order(items, f"line {line}, item", extracted)
            except BadArticle as error:
                yield Rejected.because(error, self._origin(f"line {line}"))

    def _feed(self, data: bytes) -> Iterator[Article | Rejected]:
        from streamlink.articles.formats.feeds import read_feed

        if not data.strip():
            return
        items, complete = read_feed(data, self.options.encoding)
        yield from self._in_time_order(items, "item", extracted=True)
        if not complete:
            raise BadArticle(f"the feed is cut short or damaged at item {len(items) + 1}")

    def _in_time_order(
        self, items: list[Any], where: str, extracted: bool
    ) -> Iterator[Article | Rejected]:
        """Feeds list the newest first. Undated items come last, in the order given."""
        articles = []
        for number, item in enumerate(items, 1):
            try:
                if isinstance(item, BadArticle):
                    raise item
                if not isinstance(item, dict):
                    raise BadArticle(f"expected a JSON object, found {item!r:.40}")
                articles.append(build_article(item, self.options, self.delivery, extracted))
            except BadArticle as error:
                yield Rejected.because(error, self._origin(f"{where} {number}"))
        yield from sorted(articles, key=lambda a: (a.published and a.time) or math.inf)

    def _document(self, form: str, data: bytes) -> list[Article]:
        if self.labelled is None and not data.strip():
            return []
        if data.startswith(_SPREADSHEET_OR_PDF):
            raise BadArticle("this is a workbook, PDF or archive; export it as CSV, JSON or text")
        encoding = self.options.encoding
        if form == "html" and not encoding and (declared := _PAGE_CHARSET.search(data, 0, 2048)):
            encoding = declared_encoding(declared[1].decode())
        text = "".join(decode_chunks([data], encoding))
        if has_surrogates(text):
            raise BadArticle(NOT_DECODED)
        if not (self.labelled or self.options.format) and looks_binary(text):
            raise BadArticle("this is binary data, not JSON or text")
        fields: dict[str, Any] = {"text": text}
        if form == "html":
            from streamlink.articles.formats.markup import read_page

            fields = read_page(text)
        return [build_article({**fields, "meta": self.meta}, self.options, self.delivery, True)]

    def _origin(self, place: str) -> str:
        return f"{self.name}, {place}" if self.name else place


def declared_encoding(name: str) -> str:
    try:
        return known_encoding(name)
    except LookupError:
        raise BadArticle(f"the declared encoding {name[:40]!r} is unknown") from None


def whole(chunks: Iterable[bytes]) -> bytes:
    """All of an input that cannot be streamed."""
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > MAX_RECORD_SIZE:
            raise BadArticle(f"the input is larger than the limit of {MAX_RECORD_SIZE:,} bytes")
    return bytes(data)


def _line_records(chunks: Iterable[str]) -> Iterator[tuple[int, dict[str, Any]] | BadLine]:
    for number, line in enumerate(split_lines(chunks), 1):
        if not line or has_surrogates(line):
            yield BadLine(number, NOT_DECODED if line else TOO_LARGE)
        elif not line.isspace():
            yield number, {"text": line.rstrip("\r\n")}
