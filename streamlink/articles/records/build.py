"""Makes an Article of one record, whatever format it was read from."""

import unicodedata
from collections.abc import Mapping
from datetime import datetime
from hashlib import blake2b
from typing import Any

import msgspec

from streamlink.articles import limits
from streamlink.articles.errors import BadArticle
from streamlink.articles.options import ReadOptions
from streamlink.articles.records.checks import (
    checked_json,
    checked_label,
    checked_spans,
    checked_text,
)
from streamlink.articles.records.dates import read_date, write_date
from streamlink.articles.records.dialects import read_dialect
from streamlink.articles.records.fields import (
    TEXT_ADVICE,
    find_fields,
    kept_fields,
    layout_of,
    look_up,
    map_fields,
)
from streamlink.articles.records.language import language_of
from streamlink.articles.records.markup import has_tags, html_to_text
from streamlink.articles.records.status import status_of
from streamlink.values.article import Article
from streamlink.values.revision import Place, Revision, Status

NOTES = "streamlink"  # the field in which `to_message` passes on warnings and flags


class Delivery(msgspec.Struct, frozen=True, gc=False):
    """A Kafka record's key, time and place: the defaults for an id, a date and a revision."""

    key: str | None = None
    time: float | None = None
    place: Place | None = None


NO_DELIVERY = Delivery()


def build_article(
    record: Mapping[str, Any],
    options: ReadOptions,
    delivery: Delivery = NO_DELIVERY,
    extracted: bool = False,
) -> Article:
    """Raises BadArticle, or Embargoed for an item that has to wait."""
    layout = layout_of(tuple(record))
    fields = find_fields(record, layout)
    if "text" not in record and (dialect := read_dialect(fields, record, layout)):
        fields, extracted = dialect, True
    if options.fields:
        fields = map_fields(fields, record, options.fields)

    status: Status = "usable"
    held = None
    if "pubstatus" in fields or "withdrawn" in fields or "embargoed" in fields:
        status, held = status_of(fields, options.clock)
    article = Article(id="", text="", extracted=extracted)
    article.id = (
        checked_label(fields.get("id"), "id", limits.MAX_ID_LENGTH).strip() or delivery.key or ""
    )
    if status == "usable":
        _read_content(article, fields, record)
        article.language = language_of(article, fields.get("language"), options.language)
    version = _read_times(article, fields, delivery)
    article.revision = Revision(version, delivery.place, status)
    if delivery.key != article.id:
        article.key = delivery.key
    if held is not None and look_up(record, f"{NOTES}.notice") is not True:
        if article.id:
            held.notice = Article(
                id=article.id, text="", revision=article.revision, key=article.key
            )
        raise held
    _read_passed_through(article, fields, record, options)
    article.id = article.id or _content_id(article)
    return article


def _read_content(article: Article, fields: Mapping[str, Any], record: Mapping[str, Any]) -> None:
    text = fields.get("text")
    if not text or type(text) is not str or "text" not in record:
        text = _find_text(fields, record)
        article.extracted |= text is not fields.get("text")
    article.text = checked_text(text, "text", limits.MAX_TEXT_LENGTH)
    if "text" in record and has_tags(article.text):
        article.warnings.append("`text` has HTML tags, which are read as words; send it as `html`")
    article.title = checked_label(fields.get("title"), "title", limits.MAX_TITLE_LENGTH)
    if (spans := fields.get("spans")) is not None and spans != "":
        if text is not fields.get("text"):
            raise BadArticle("`spans` need a plain `text` to point into")
        article.spans = checked_spans(spans, len(article.text))


def _find_text(fields: Mapping[str, Any], record: Mapping[str, Any]) -> Any:
    """A field named `text` is always plain. Under any other name, a body may be HTML."""
    text, html = fields.get("text"), fields.get("html")
    if isinstance(text, list) and text and all(isinstance(part, str) for part in text):
        text = "\n\n".join(text)
    if html is not None and not text:
        text = html_to_text(checked_text(html, "html", limits.MAX_RECORD_SIZE))
    elif isinstance(text, str) and "text" not in record and not fields.get("spans"):
        is_html = has_tags(text) or "html" in str(fields.get("content_type")).lower()
        text = html_to_text(checked_text(text, "html", limits.MAX_RECORD_SIZE)) if is_html else text
    if not text and isinstance(summary := fields.get("summary"), str):
        text = html_to_text(summary) if has_tags(summary) else summary
    if isinstance(text, Mapping):
        name = next((name for name, value in record.items() if value is text), "text")
        paths = " or ".join(f"--field text={name}.{key}"[:80] for key in list(text)[:4])
        raise BadArticle(f"the text is an object, not a string; name a part of it with {paths}")
    if text is None:
        if "text" in fields:
            raise BadArticle("the article has no text")
        names = ", ".join(repr(name)[:40] for name in list(record)[:12]) or "none"
        raise BadArticle(f"no field holds the text (found: {names}); {TEXT_ADVICE}")
    return text


def _read_times(article: Article, fields: Mapping[str, Any], delivery: Delivery) -> str | None:
    """Sets the article's date and time. Returns its own version, or else its update time."""
    written = fields.get("published")
    published = _date(written, "date", article)
    updated = _date(fields["updated"], "update time", article) if "updated" in fields else None
    if moment := published or updated:
        in_our_form = published and type(written) is str and written[10::9] == "TZ"
        article.published = written if in_our_form else write_date(moment)
        article.time = moment.timestamp()
    else:
        article.time = delivery.time
    version = None
    if "revision" in fields:
        version = checked_label(fields["revision"], "revision", limits.MAX_REVISION_LENGTH).strip()
    return version or (write_date(updated) if updated else None)


def _date(value: Any, what: str, article: Article) -> datetime | None:
    if value is None or value == "":
        return None
    try:
        return read_date(value)
    except ValueError as error:
        article.warnings.append(f"unreadable {what}: {value!r:.80} {error}")
        return None


def _read_passed_through(
    article: Article, fields: Mapping[str, Any], record: Mapping[str, Any], options: ReadOptions
) -> None:
    if isinstance(url := fields.get("url"), str):
        article.url = checked_text(url, "url", limits.MAX_TEXT_LENGTH) or None
    elif url is not None:
        article.warnings.append("the url is not a string, and was left out")
    if (meta := fields.get("meta")) is not None:
        article.meta = checked_json(meta, "meta", article.warnings)
    if options.keep:
        article.kept = checked_json(kept_fields(record, options.keep), "--keep", article.warnings)
    if NOTES in record and isinstance(notes := record[NOTES], dict):
        article.kept.pop(NOTES, None)
        article.extracted |= notes.get("extracted") is True
        if isinstance(warnings := notes.get("warnings"), list):
            earlier = [checked_text(note, "warnings", 1000) for note in warnings]
            article.warnings = list(dict.fromkeys(earlier + article.warnings))


def _content_id(article: Article) -> str:
    if article.withdrawn:
        raise BadArticle("a withdrawal needs the id of the article, or its Kafka key")
    content = "\0".join((article.title, article.text, article.url or "", article.published or ""))
    if article.extracted:  # a file keeps its id however an editor saves it
        content = unicodedata.normalize("NFC", " ".join(content.replace("\0", " \0 ").split()))
    return blake2b(content.encode(), digest_size=12).hexdigest()
