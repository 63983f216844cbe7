"""Articles from Python values, Kafka records and HTTP requests, and back to a record."""

import io
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

import msgspec
import orjson

from streamlink.articles import limits
from streamlink.articles.errors import BadArticle, Rejected
from streamlink.articles.formats.table import format_of_label
from streamlink.articles.options import DEFAULT_OPTIONS, ReadOptions
from streamlink.articles.reader import articles_of, items_of
from streamlink.articles.records.build import NOTES, Delivery, build_article
from streamlink.articles.records.checks import checked_json, checked_spans, checked_text
from streamlink.articles.records.dates import epoch_seconds
from streamlink.text.decoding import known_encoding
from streamlink.values.article import Article
from streamlink.values.revision import Place

_decode_object = msgspec.json.Decoder(dict).decode
_UNPRINTABLE = re.compile("[\0-\x1f\x7f]")
_CHARSET = re.compile(r"""charset=["']?([\w-]+)""", re.IGNORECASE)


def to_article(
    value: str | Mapping[str, Any] | Article, options: ReadOptions = DEFAULT_OPTIONS
) -> Article:
    """An article from plain text or from one record. Raises BadArticle."""
    if isinstance(value, Article):
        return _checked(value)
    if isinstance(value, str):
        return build_article({"text": value}, options)
    if isinstance(value, Mapping):
        return build_article(value, options)
    raise BadArticle(f"an article is a string or a mapping, not {type(value).__name__}")


def read_message(
    data: bytes | None,
    *,
    key: bytes | str | None = None,
    timestamp: float | None = None,
    offset: int | None = None,
    partition: int = 0,
    content_type: str | None = None,
    options: ReadOptions = DEFAULT_OPTIONS,
) -> list[Article | Rejected]:
    """The items of a Kafka record or an HTTP body: always at least one. Bad input never raises.

    `data` None is a tombstone. `timestamp` is epoch time in seconds or milliseconds.
    """
    time = epoch_seconds(timestamp) if timestamp and timestamp > 0 else None
    place = None if offset is None else Place(round((time or 0) * 1000), offset, partition)
    try:
        delivery = Delivery(_key_as_id(key), time, place)
        if data is None:
            tombstone = build_article({"withdrawn": True}, options, delivery)
            tombstone.key = delivery.key
            return [tombstone]
        if record := _as_our_json(data, options):
            return [build_article(record, options, delivery)]
        return _read_any_format(data, content_type or "", options, delivery)
    except BadArticle as error:
        return [Rejected.because(error, "")]


def parse_message(data: bytes | None, **message: Any) -> list[Article]:
    """As `read_message`, but all or nothing: raises BadArticle for the first item refused."""
    items = read_message(data, **message)
    for item in items:
        if isinstance(item, Rejected):
            raise item.as_error()
    return [item for item in items if isinstance(item, Article)]


def to_message(article: Article) -> bytes:
    """Our JSON for the input topic. An article with no revision of its own will take Kafka's."""
    is_notice = article.revision.status == "embargoed"
    notes = {"extracted": article.extracted, "warnings": article.warnings, "notice": is_notice}
    fields = {
        "id": article.id,
        "revision": article.revision.version,
        "published": article.published,
        "title": article.title or None,
        "text": article.text,
        "url": article.url,
        "language": article.language,
        "spans": article.spans,
        "meta": article.meta,
        "withdrawn": article.revision.status == "withdrawn" or None,
        "pubstatus": "withheld" if article.revision.status == "withheld" else None,
        "embargoed": is_notice or None,
        NOTES: {name: note for name, note in notes.items() if note} or None,
    }
    fields = {name: value for name, value in fields.items() if value is not None}
    return orjson.dumps(fields | {k: v for k, v in article.kept.items() if k not in fields})


def _checked(article: Article) -> Article:
    """Checks an Article that a caller built against the same limits as one that was read."""
    warnings = list(article.warnings)
    text = checked_text(article.text, "text", limits.MAX_TEXT_LENGTH)
    return msgspec.structs.replace(
        article,
        id=checked_text(article.id, "id", limits.MAX_ID_LENGTH),
        text=text,
        title=checked_text(article.title, "title", limits.MAX_TITLE_LENGTH),
        spans=article.spans and checked_spans(article.spans, len(text)),
        meta=None if article.meta is None else checked_json(article.meta, "meta", warnings),
        warnings=warnings,
    )


def _key_as_id(key: bytes | str | None) -> str | None:
    if isinstance(key, bytes):
        key = key.decode(errors="backslashreplace")  # two binary keys must stay two ids
        if not key.isprintable():
            key = _UNPRINTABLE.sub(lambda found: f"\\x{ord(found[0]):02x}", key)
    return key and checked_text(key, "key", limits.MAX_ID_LENGTH)


def _as_our_json(data: bytes, options: ReadOptions) -> dict[str, Any] | None:
    """The fast way, for a message that is one JSON object with a `text`."""
    if options.format not in (None, "json") or options.encoding:
        return None
    try:
        record = _decode_object(data) if len(data) <= limits.MAX_RECORD_SIZE else {}
    except (ValueError, RecursionError):
        return None
    return record if "text" in record else None


def _read_any_format(
    data: bytes, content_type: str, options: ReadOptions, delivery: Delivery
) -> list[Article | Rejected]:
    if not options.encoding and (charset := _CHARSET.search(content_type)):
        try:
            options = replace(options, encoding=known_encoding(charset[1]))
        except LookupError:
            raise BadArticle(f"the declared encoding {charset[1][:40]!r} is unknown") from None
    labelled = format_of_label(content_type)
    found = items_of(
        io.BytesIO(_unquoted(data)), options, "", labelled, most=limits.MAX_RECORD_SIZE
    )
    items = list(islice(found, limits.MAX_MESSAGE_ITEMS + 1))
    count = sum(len(content) if isinstance(content, list) else 1 for (_, content), _ in items)
    if not 0 < count <= limits.MAX_MESSAGE_ITEMS:
        too_many = f"is past the limit of {limits.MAX_MESSAGE_ITEMS:,} items"
        raise BadArticle(f"the message {too_many if count else 'is empty, or holds no article'}")
    if items[0].format == "text" and not (labelled or options.format):
        _check_is_prose(items[0].item.content)
    if count > 1:  # one key cannot be the id of them all
        delivery = msgspec.structs.replace(delivery, key=None)
    return list(articles_of(items, options, delivery))


def _unquoted(data: bytes) -> bytes:
    """A producer that serialises its JSON twice sends it as one JSON string."""
    if data.startswith(b'"'):
        with suppress(ValueError):
            return msgspec.json.decode(data, type=str).encode()
    return data


def _check_is_prose(record: Any) -> None:
    """Anything would pass for plain text, so an unlabelled message has to look like a sentence."""
    start = record["text"][:1000] if isinstance(record, dict) else "…"
    if start.isascii() and (len(start.split()) < 3 or start == start.lower()):
        raise BadArticle(
            f"the message is neither JSON nor a sentence (it starts {start[:40]!r}); "
            "if it is plain text, give it the content type text/plain"
        )
