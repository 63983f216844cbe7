"""The JSON of news services, where it takes more than other field names to read it."""

import re
from collections.abc import Mapping
from typing import Any

from streamlink.articles.errors import BadArticle
from streamlink.articles.records.fields import Layout, look_up
from streamlink.articles.records.markup import html_to_text

_NINJS_KEYS = frozenset(
    {"bodies", "headlines", "descriptions", "versioncreated", "pubstatus", "renditions"}
    | {"bodytext", "bodyhtml", "bodyxhtml", "bodynitf", "descriptiontext", "descriptionhtml"}
)
_MEDIA_TYPES = ("picture", "video", "audio", "graphic")
_MARKUP = re.compile("html|xml|nitf", re.IGNORECASE)
_NEWSAPI_CUT = re.compile(r"(?:(?<!\S)\S*… )?\[\+\d+ chars\]$")
_NEWSAPI_TAG = re.compile(r"</?(?:p|ul|ol|li|a|b|i|em|strong|br|table|tr|td)\b[^<>]*>|&#?\w+;")


def read_dialect(
    found: Mapping[str, Any], record: Mapping[str, Any], layout: Layout
) -> Mapping[str, Any] | None:
    """Our fields for a ninjs, NewsAPI, news-please or WordPress item; None for any other record."""
    keys = layout.keys
    if "uri" in keys and (
        not _NINJS_KEYS.isdisjoint(keys) or found.get("text", found.get("summary")) is None
    ):
        return _ninjs(found, record, layout)
    if "urltoimage" in keys:
        return _newsapi(found)
    if "maintext" in keys:
        return _with_url_as_id(found, found.get("text") or found.get("summary"))
    if isinstance(html := look_up(record, "content.rendered") if "content" in keys else None, str):
        title = html_to_text(str(look_up(record, "title.rendered") or ""))
        times = {"published": record.get("date_gmt"), "updated": record.get("modified_gmt")}
        known = {field: time for field, time in times.items() if time}
        return {**found, **known, "title": title, "text": None, "html": html}
    return None


def _with_url_as_id(found: Mapping[str, Any], text: Any) -> dict[str, Any]:
    if text is None and found.get("title"):
        text = ""
    return {**found, "id": found.get("id") or found.get("url"), "text": text}


def _newsapi(found: Mapping[str, Any]) -> dict[str, Any]:
    """The content is often only the first 200 characters, so the description is read too."""
    description, content = (_newsapi_text(found.get(field)) for field in ("summary", "text"))
    if description.rstrip(".… ") in content:
        description = ""
    elif content in description:
        content = ""
    return _with_url_as_id(found, "\n\n".join(filter(None, (description, content))) or None)


def _newsapi_text(value: Any) -> str:
    if not isinstance(value, str):
        return ""
    text = value[:-100] + _NEWSAPI_CUT.sub("", value[-100:])  # half a word could be a wrong name
    if _NEWSAPI_TAG.search(text):
        return html_to_text(text)
    return text.strip()


def _ninjs(found: Mapping[str, Any], record: Mapping[str, Any], layout: Layout) -> dict[str, Any]:
    fields = {**found, "text": None, "html": None, "summary": None, "content_type": None}
    fields["id"] = record[layout.keys["uri"]] or found.get("id")
    headline = _best(_entries(record, layout, "headlines", "headline"), ("main", ""))
    if headline:
        fields["title"] = html_to_text(headline.value) if headline.is_markup else headline.value
    if not found.get("url") and str(fields["id"]).startswith(("http://", "https://")):
        fields["url"] = fields["id"]
    body = _best(_entries(record, layout, "bodies", "body"), ()) or _best(
        _entries(record, layout, "descriptions", "description"), ("caption", "main", "lead")
    )
    if body:
        fields["html" if body.is_markup else "text"] = body.value
    elif found.get("text") or found.get("html"):
        fields |= {field: found.get(field) for field in ("text", "html")}
    elif fields.get("title"):
        fields["text"] = ""  # a flash is a headline alone
    elif record.get("type") in _MEDIA_TYPES and found.get("pubstatus", "usable") == "usable":
        raise BadArticle(f"this ninjs {record['type']} item has no text")
    return fields


class _Entry:
    """One of the forms in which ninjs gives a headline, a body or a description."""

    def __init__(self, value: str, role: Any, content_type: Any) -> None:
        self.value = value
        self.role = str(role or "").lower()
        self.is_markup = bool(_MARKUP.search(str(content_type or self.role)))


def _entries(record: Mapping[str, Any], layout: Layout, plural: str, stem: str) -> list[_Entry]:
    """From the list of ninjs 2 and 3, or from the keys of ninjs 1 (`body_text`, `body_xhtml`)."""
    listed = record.get(layout.keys.get(plural, plural))
    forms = [
        (look_up(form, "value"), look_up(form, "role"), look_up(form, "contenttype"))
        for form in (listed if isinstance(listed, list) else [])
    ]
    forms += [
        (record[name], key.removeprefix(stem), None)
        for key, name in layout.keys.items()
        if key.startswith(stem)
    ]
    return [_Entry(*form) for form in forms if isinstance(form[0], str) and form[0].strip()]


def _best(entries: list[_Entry], roles: tuple[str, ...]) -> _Entry | None:
    """One in a wanted role, in plain text if there is such, and the longest of those."""
    return max(
        entries,
        key=lambda entry: (entry.role in roles, not entry.is_markup, len(entry.value)),
        default=None,
    )
