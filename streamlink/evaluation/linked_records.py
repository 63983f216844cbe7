"""Turns a linked article, which a user may have corrected, into the fields of a gold document."""

from typing import Any, Literal

import msgspec

from streamlink.evaluation.entity_urls import page_of


class _Entity(msgspec.Struct):
    id: str | None = None
    qid: str | None = None
    title: str | None = None
    url: str | None = None


class _Nil(msgspec.Struct):
    cluster: str | None = None


class _Mention(msgspec.Struct):
    start: int
    end: int
    field: Literal["title", "text"] = "text"
    text: str | None = None
    type: str | None = None
    entity: _Entity | str | None = None
    nil: _Nil | bool | None = None


class _Listed(msgspec.Struct):
    id: str
    name: str


class LinkedRecord(msgspec.Struct):
    """What matters here of a linked article."""

    id: str | int
    mentions: list[_Mention]
    entities: list[_Listed] = []
    title: str | None = None
    text: str | None = None
    published: str | None = None
    skipped: str | None = None
    withdrawn: bool = False


def is_linked_record(fields: dict[str, Any]) -> bool:
    mentions = fields.get("mentions")
    has_links = isinstance(mentions, list) and any(
        isinstance(mention, dict) and "entity" in mention for mention in mentions
    )
    return has_links or "kb_generation" in fields


def gold_fields(record: LinkedRecord) -> dict[str, Any]:
    """The headline becomes the first line of the text. Raises ValueError."""
    if record.text is None:
        raise ValueError("this linked article has no `text`: link it with --include-text")
    headline = f"{record.title}\n" if record.title else ""
    text, mentions = headline + record.text, []
    for mention in record.mentions:
        shift = len(headline) if mention.field == "text" else 0
        start, end = mention.start + shift, mention.end + shift
        if mention.text is not None and mention.text != text[start:end]:
            raise ValueError(
                f"the mention {mention.text!r:.80} does not stand at {mention.start} to "
                f"{mention.end} of the {mention.field}"
            )
        answer = _answer(mention, record.entities)
        mentions.append({"start": start, "end": end, "type": mention.type, **answer})
    return {"id": record.id, "text": text, "published": record.published, "mentions": mentions}


def _answer(mention: _Mention, listed: list[_Listed]) -> dict[str, Any]:
    """The gold fields of a mention. If the user changed some fields of its entity, only those.

    A field counts as changed if it differs from `listed`, the entities as the linker wrote them.
    """
    entity = mention.entity
    if isinstance(entity, str):
        return {"title": entity, "id": entity}
    if entity is None:
        return {"nil": True, "cluster": getattr(mention.nil, "cluster", None)}
    page = page_of(entity.url or "")
    # Of fields that fill the same place, the later wins.
    given = [("title", page), ("title", entity.title), ("qid", entity.qid), ("id", entity.id)]
    written = max(
        ({each.id, each.name} for each in listed),
        key=lambda names: (sum(value in names for _, value in given), page in names),
        default=set(),
    )
    changed = {field: value for field, value in given if value and value not in written}
    return changed or {field: value for field, value in given if value}
