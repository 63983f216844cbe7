"""The tables as they are now. A change here needs a step in `migrations/versions`.

What they hold depends only on the records, never on the clock or on how batches were cut. The
exception is `unerased`, which is empty once a sink has ended.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

from streamlink.database.columns import DAY, DOCUMENT, KEY, TIME

metadata = MetaData()


def _table(name: str, key: dict[str, Any], /, *, wide: bool = False, **others: Any) -> Table:
    """SQLite keeps narrow rows in the order of their key, which saves it an index."""
    columns = [Column(each, kind, primary_key=True) for each, kind in key.items()]
    columns += [Column(each, kind) for each, kind in others.items()]
    return Table(name, metadata, *columns, sqlite_with_rowid=wide)


articles = _table(
    "articles",
    {"id": KEY},
    wide=True,
    revision=Text,
    published=TIME,
    time=TIME,
    story=KEY,
    duplicate_of=KEY,
    url=Text,
    title=Text,
    text=Text,
    meta=DOCUMENT,
    kept=DOCUMENT,
)
Index("articles_by_time", articles.c.time, articles.c.id)
Index("articles_by_story", articles.c.story, articles.c.time, articles.c.id)

mentions = _table(
    "mentions",
    {"article_id": KEY, "number": Integer},
    entity_id=KEY,
    field=Text,
    start_offset=Integer,
    end_offset=Integer,
    text=Text,
    type=Text,
    confidence=Double,
)

article_entities = _table(
    "article_entities",
    {"article_id": KEY, "entity_id": KEY},
    time=TIME,
    mentions=Integer,
    salience=Double,
    precedence=BigInteger,
)
Index(
    "article_entities_by_entity",
    article_entities.c.entity_id,
    article_entities.c.time,
    article_entities.c.article_id,
)

entities = _table(
    "entities",
    {"id": KEY},
    articles=BigInteger,
    mentions=BigInteger,
    name=Text,
    type=Text,
    kind=Text,
    nil=Boolean,
    qid=Text,
    url=Text,
    ids=DOCUMENT,
    attributes=DOCUMENT,
    aliases=DOCUMENT,
    source=Text,
)

entity_ids = _table("entity_ids", {"id": KEY, "entity_id": KEY})

clusters = _table(
    "clusters",
    {"id": KEY},
    revision=BigInteger,
    merged_into=KEY,
    rejected=Boolean,
    entity=DOCUMENT,
    name=Text,
    type=Text,
    aliases=DOCUMENT,
    articles=BigInteger,
    examples=DOCUMENT,
)

stories = _table("stories", {"id": KEY}, articles=Integer, first=TIME, last=TIME)
Index("stories_by_last", stories.c.last, stories.c.id, stories.c.articles)

days = _table("days", {"day": DAY}, articles=BigInteger)

# The day leads the key, so that a batch of news changes few pages.
entity_days = _table(
    "entity_days", {"day": DAY, "entity_id": KEY}, articles=Integer, mentions=BigInteger
)

# The rest is the sink's own.

records = _table(
    "sink_records", {"article_id": KEY}, wide=True, revisions=LargeBinary, record=LargeBinary
)

old_ids = _table("sink_old_ids", {"article_id": KEY, "old_id": KEY})
Index("sink_old_ids_by_id", old_ids.c.old_id)

names = _table("sink_names", {"tier": Integer, "name": KEY, "entity_id": KEY})

unerased = _table("sink_unerased", {"article_id": KEY})  # withdrawn since the file was rewritten

offsets = _table(
    "sink_offsets",
    {"topic": KEY, "partition": Integer},
    last_offset=BigInteger,
    last_timestamp=BigInteger,
)
