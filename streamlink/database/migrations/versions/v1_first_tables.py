"""The first tables. A step never changes once released, so it does not read `tables.py`."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, LargeBinary, Text

from streamlink.database.columns import DAY, DOCUMENT, KEY, TIME

revision = "1"
down_revision = None

# Each table's number of key columns, and its columns.
_TABLES: dict[str, tuple[int, dict[str, Any]]] = {
    "articles": (
        1,
        {
            "id": KEY,
            "revision": Text,
            "published": TIME,
            "time": TIME,
            "story": KEY,
            "duplicate_of": KEY,
            "url": Text,
            "title": Text,
            "text": Text,
            "meta": DOCUMENT,
            "kept": DOCUMENT,
        },
    ),
    "mentions": (
        2,
        {
            "article_id": KEY,
            "number": Integer,
            "entity_id": KEY,
            "field": Text,
            "start_offset": Integer,
            "end_offset": Integer,
            "text": Text,
            "type": Text,
            "confidence": Double,
        },
    ),
    "article_entities": (
        2,
        {
            "article_id": KEY,
            "entity_id": KEY,
            "time": TIME,
            "mentions": Integer,
            "salience": Double,
            "precedence": BigInteger,
        },
    ),
    "entities": (
        1,
        {
            "id": KEY,
            "articles": BigInteger,
            "mentions": BigInteger,
            "name": Text,
            "type": Text,
            "kind": Text,
            "nil": Boolean,
            "qid": Text,
            "url": Text,
            "ids": DOCUMENT,
            "attributes": DOCUMENT,
            "aliases": DOCUMENT,
            "source": Text,
        },
    ),
    "entity_ids": (2, {"id": KEY, "entity_id": KEY}),
    "clusters": (
        1,
        {
            "id": KEY,
            "revision": BigInteger,
            "merged_into": KEY,
            "rejected": Boolean,
            "entity": DOCUMENT,
            "name": Text,
            "type": Text,
            "aliases": DOCUMENT,
            "articles": BigInteger,
            "examples": DOCUMENT,
        },
    ),
    "stories": (1, {"id": KEY, "articles": Integer, "first": TIME, "last": TIME}),
    "days": (1, {"day": DAY, "articles": BigInteger}),
    "entity_days": (2, {"day": DAY, "entity_id": KEY, "articles": Integer, "mentions": BigInteger}),
    "sink_records": (1, {"article_id": KEY, "revisions": LargeBinary, "record": LargeBinary}),
    "sink_old_ids": (2, {"article_id": KEY, "old_id": KEY}),
    "sink_names": (3, {"tier": Integer, "name": KEY, "entity_id": KEY}),
    "sink_unerased": (1, {"article_id": KEY}),
    "sink_offsets": (
        2,
        {
            "topic": KEY,
            "partition": Integer,
            "last_offset": BigInteger,
            "last_timestamp": BigInteger,
        },
    ),
}
_WIDE = ("articles", "sink_records")


def upgrade() -> None:
    for table, (keys, types) in _TABLES.items():
        columns = [
            Column(name, kind, primary_key=number < keys)
            for number, (name, kind) in enumerate(types.items())
        ]
        op.create_table(table, *columns, sqlite_with_rowid=table in _WIDE)
    op.create_index("articles_by_story", "articles", ["story", "time", "id"])
    op.create_index("articles_by_time", "articles", ["time", "id"])
    op.create_index(
        "article_entities_by_entity", "article_entities", ["entity_id", "time", "article_id"]
    )
    op.create_index("stories_by_last", "stories", ["last", "id", "articles"])
    op.create_index("sink_old_ids_by_id", "sink_old_ids", ["old_id"])
