"""The passages that a KB keeps for fitting a ranker."""

from collections.abc import Iterator

import msgspec
import orjson

from kb_builder.tables import Tables
from streamlink.kb.records import WikiPassage
from streamlink.kb.storage import keys
from streamlink.kb.storage.database import Record


def passage_records(tables: Tables, rows: range) -> Iterator[Record]:
    """A link to a disambiguation page is left out, since it is neither an entity nor a NIL."""
    indexes = dict(tables.rows("SELECT title, idx FROM passage_targets"))
    numbers = {title: keys.scramble(index) for title, index in indexes.items() if index}
    passages = tables.rows("SELECT idx, date, passage FROM passages")
    for place in rows:
        index, date, passage = passages[place]
        text, links = orjson.loads(passage)
        resolved = [
            (start, end, numbers.get(title))
            for start, end, title in links
            if title in numbers or title not in indexes
        ]
        stored = WikiPassage(keys.scramble(index), date, text, resolved)
        yield keys.PASSAGE + keys.UINT32.pack(place), msgspec.msgpack.encode(stored)
