"""Web archives (WARC) and their text extracts (WET), streamed: one article a page.

warcio parses the headers and undoes chunking. Its iterator gives up at a broken record and reads
lines of any length, so the records are found here.
"""

import io
import re
from collections.abc import Iterator
from email.message import Message
from functools import partial
from itertools import count
from typing import Any, BinaryIO

from warcio.bufferedreaders import ChunkedDataReader
from warcio.statusandheaders import StatusAndHeadersParser

from streamlink.articles.errors import BadArticle
from streamlink.articles.formats.containers.blocks import expanded
from streamlink.articles.formats.document import Document, Item, Record, decoded
from streamlink.articles.formats.html import page_record
from streamlink.articles.limits import MAX_RECORD_SIZE

Headers = dict[str, str]  # by their names in lower case

_HEADER_BYTES = 1 << 16
_RECORD_START = re.compile(rb"WARC/\d\.\d\d?\r?\n")
_BLANK_LINE = re.compile(rb"\n\r?\n")
# Interim responses, such as "100 Continue" and "103 Early Hints", come before the page's own.
_INTERIM = re.compile(rb"(?:HTTP/\S{1,3} 1\d\d.*?\n\r?\n){0,8}", re.DOTALL)
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*<[!?a-zA-Z][-a-zA-Z>]")
_PAGE_TYPES = ("text/html", "application/xhtml+xml")
_parse = StatusAndHeadersParser([], verify=False).parse


def read(document: Document) -> Iterator[Item]:
    archive, size, was_whole = _Archive(document.stream), 0, True
    for number in count(1):
        where = f"record {number}"
        if archive.skip_to_record() and was_whole:
            yield Item(where, BadArticle("this is not a WARC record, and was passed over"))
        if not archive.ahead:
            return
        was_whole = False
        try:
            warc, block, was_whole = archive.take_record()
            if page := _page(warc, block, was_whole):
                size += len(page[0])
                yield Item(where, partial(_record, warc, *page, document.options.encoding))
        except BadArticle as error:
            yield Item(where, error)
        document.check_expanded(size)


class _Archive:
    """Looks ahead, so that the records after one with a wrong length are still found."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream: Any = stream
        self.ahead = bytearray()

    def skip_to_record(self) -> bool:
        """Moves to the next record, and says whether it skipped anything but blank lines."""
        skipped = False
        while not (found := _RECORD_START.search(self.ahead)):
            skipped |= self._skip(max(0, len(self.ahead) - len("WARC/0.18\r\n")))
            if not self._fill(len(self.ahead) + 1):
                return self._skip(len(self.ahead)) or skipped
        return self._skip(found.start()) or skipped

    def take_record(self) -> tuple[Headers, bytes, bool]:
        """The headers, the block, and whether it is whole. Only a large block's start is read."""
        while not (end := _BLANK_LINE.search(self.ahead, 0, _HEADER_BYTES)):
            if len(self.ahead) >= _HEADER_BYTES or not self._fill(len(self.ahead) + 1):
                self._skip(1)
                raise BadArticle("the record's headers are cut short or too long")
        _, warc = _headers(io.BytesIO(self.ahead[: end.end()]))
        self._skip(end.end())
        written = warc.get("content-length", "")
        if not (written.isdecimal() and len(written) < 20):
            raise BadArticle(f"the record's Content-Length, {written!r:.40}, is not a number")
        if (length := int(written)) > MAX_RECORD_SIZE:
            self._fill(_HEADER_BYTES)
            return warc, bytes(self.ahead[:_HEADER_BYTES]), False
        self._fill(length + 4)
        after = self.ahead[length : length + 4].lstrip(b"\r\n")
        if len(self.ahead) < length or not b"WARC".startswith(after):
            raise BadArticle("the record is cut short, or its Content-Length is wrong")
        block = bytes(self.ahead[:length])
        del self.ahead[:length]
        return warc, block, True

    def _fill(self, size: int) -> bool:
        while len(self.ahead) < size and (chunk := self._stream.read1(_HEADER_BYTES)):
            self.ahead += chunk
        return len(self.ahead) >= size

    def _skip(self, size: int) -> bool:
        had_content = bool(self.ahead[:size].strip(b"\r\n \t\xef\xbb\xbf"))
        del self.ahead[:size]
        return had_content


def _headers(stream: io.BytesIO) -> tuple[str, Headers]:
    """The first line without its protocol, and the headers. Leaves `stream` at their end."""
    start = io.BytesIO(stream.read(_HEADER_BYTES) or b"\n")
    parsed = _parse(start)
    stream.seek(start.tell())
    return parsed.statusline, {name.lower(): value for name, value in parsed.headers}


def _page(warc: Headers, block: bytes, is_whole: bool) -> tuple[bytes, str | None] | None:
    """The body and its declared encoding. None for a record that holds no page."""
    kind = warc.get("warc-type", "").lower()
    interim = _INTERIM.match(block) if kind == "response" else None
    body = io.BytesIO(block[interim.end() :] if interim else block)
    status, http = _headers(body) if kind == "response" else ("200", warc)
    label = Message()
    label["content-type"] = http.get("content-type") or warc.get("warc-identified-payload-type", "")
    wanted = {"response": _PAGE_TYPES, "resource": _PAGE_TYPES, "conversion": ("text/plain",)}
    if not status.startswith("200") or label.get_content_type() not in wanted.get(kind, ()):
        return None
    if not is_whole:
        raise BadArticle(f"the page is larger than the limit of {MAX_RECORD_SIZE:,} bytes")
    is_chunked = "chunked" in http.get("transfer-encoding", "").lower()
    data = (ChunkedDataReader(body) if is_chunked else body).read()
    codec = http.get("content-encoding", "").lower().removeprefix("x-")
    # Some crawlers store the page decompressed, and keep the header.
    if data and codec not in ("", "identity", "none") and not _MARKUP.match(data):
        # HTTP's "deflate" should have zlib's header, but some servers leave that out.
        data = expanded(data, "zlib" if codec == "deflate" and data[0] & 15 == 8 else codec)
    # An empty page would replace the text of an earlier crawl.
    return (data, label.get_content_charset()) if data.strip() else None


def _record(warc: Headers, body: bytes, charset: str | None, encoding: str | None) -> Record:
    url = warc.get("warc-target-uri", "").strip("<>") or None
    crawled = {"id": url, "url": url, "updated": warc.get("warc-date")}
    if warc["warc-type"].lower() == "conversion":
        return {"text": decoded(body, encoding or charset).strip(), **crawled}
    return {**page_record(body, encoding or charset), **crawled}
