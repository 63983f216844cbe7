"""Bytes in any format to articles, in two steps: `items_of` an input, then `articles_of` those."""

import importlib
import math
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, BinaryIO, NamedTuple

from streamlink.articles import limits
from streamlink.articles.compression import as_stream, decompressed
from streamlink.articles.errors import BadArticle, Rejected
from streamlink.articles.formats.detection import detect_format
from streamlink.articles.formats.document import Document, Item
from streamlink.articles.formats.table import FORMATS
from streamlink.articles.options import ReadOptions
from streamlink.articles.records.build import NO_DELIVERY, Delivery, build_article
from streamlink.values.article import Article


class ReadItem(NamedTuple):
    """An item, with its input's name in `where`."""

    item: Item
    format: str | None


def items_of(
    stream: BinaryIO,
    options: ReadOptions,
    name: str,
    labelled: str | None,
    meta: Any = None,
    most: float = math.inf,
) -> Iterator[ReadItem]:
    """Streams the items. An error that spoils the rest of the input is given as the last item.

    `labelled` is the format that its name or content type suggests, and `most` a limit on its
    bytes. Nothing is read ahead of a streamed format, so a slow pipe is not held up.
    """
    form = options.format
    try:
        chunks, head = decompressed(stream, most), b""
        while form is None and len(head) <= limits.MAX_TEXT_LENGTH and (chunk := next(chunks, b"")):
            head += chunk
            form = detect_format(head, labelled, options)
        form = form or labelled or "text"
        module, _, function = FORMATS[form].reader.partition(":")
        read = getattr(importlib.import_module(f"streamlink.articles.formats.{module}"), function)
        document = Document(as_stream(chain([head], chunks)), options, meta, most, stream)
        for item in read(document):
            yield ReadItem(Item(_joined(name, item.where), item.content), form)
    except BadArticle as error:
        yield ReadItem(Item(name, error), form)
    except UnicodeError:
        yield ReadItem(Item(name, BadArticle("the text is not in the encoding given for it")), form)


def articles_of(
    items: Iterable[ReadItem], options: ReadOptions, delivery: Delivery = NO_DELIVERY
) -> Iterator[Article | Rejected]:
    for (where, content), form in items:
        if isinstance(content, list):  # feeds list the newest first; undated items come last
            listed = (ReadItem(Item(_joined(where, w), each), form) for w, each in content)
            yield from sorted(articles_of(listed, options, delivery), key=_time_order)
            continue
        try:
            if isinstance(content, BadArticle):
                raise content
            record = content() if callable(content) else content
            yield build_article(record, options, delivery, extracted=form != "json")
        except BadArticle as error:
            yield Rejected.because(error, where)


def _joined(name: str, where: str) -> str:
    return f"{name}, {where}" if name and where else name or where


def _time_order(item: Article | Rejected) -> tuple[bool, float]:
    """Holds and withdrawals come last, so they win unless a text has a newer version."""
    if isinstance(item, Rejected):
        return item.notice is not None, -math.inf
    return item.withdrawn, (item.published and item.time) or math.inf
