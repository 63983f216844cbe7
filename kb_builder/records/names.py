"""The records that lead from a name, a title or an id to entities."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from kb_builder.tables import ColumnArrays, Tables
from streamlink.kb.candidate_rows import pack_candidates
from streamlink.kb.records import CANDIDATE
from streamlink.kb.storage import keys, spellings
from streamlink.kb.storage.database import Record

_BATCH = 1 << 18


def name_records(tables: Tables, rows: range) -> Iterator[Record]:
    """A name's rows lie together. It belongs to the range in which its first row lies."""
    cuts = [_name_start(tables, row) for row in (*rows[::_BATCH], rows.stop)]
    for start, end in pairwise(cuts):
        if start < end:
            yield from _merge_rows(tables.between("names", "*", start, end))


def _name_start(tables: Tables, row: int) -> int:
    """The first row from `row` on that begins a name."""
    if row == 0:
        return 0
    size = 1024
    while True:
        found = tables.between("names", "key", row - 1, row + size)["key"]
        same = int((found == found[0]).sum())
        if same <= size:
            return row - 1 + same
        size *= 8


def _merge_rows(batch: ColumnArrays) -> Iterator[Record]:
    """Merges the rows that one name has for one entity."""
    is_first = np.concatenate(([True], batch["key"][1:] != batch["key"][:-1]))
    pairs = (is_first.cumsum() - 1) << 32 | batch["idx"]
    order = np.argsort(pairs)
    starts = np.flatnonzero(np.diff(pairs[order], prepend=-1))
    firsts = order[starts]
    rows = np.empty(len(starts), CANDIDATE)
    rows["entity"] = keys.scramble(batch["idx"][firsts])
    rows["in_links"] = batch["in_links"][firsts]
    rows["anchors"] = np.add.reduceat(batch["anchors"][order], starts)
    rows["news_anchors"] = np.add.reduceat(batch["news_anchors"][order], starts).clip(max=2**16 - 1)
    rows["sources"] = np.bitwise_or.reduceat(batch["sources"][order], starts)
    names = [keys.NAME + key.encode() for key in batch["key"][is_first].tolist()]
    return zip(names, pack_candidates(pairs[firsts] >> 32, rows), strict=True)


def number_records(
    tables: Tables, rows: range, table: str, field: str, kind: bytes
) -> Iterator[Record]:
    """A title that leads to a disambiguation page has no entity, and so no record."""
    fields = f"{field} AS text, coalesce(idx, 0) AS idx"
    for batch in tables.batches(table, fields, rows, _BATCH):
        found = batch["idx"] > 0
        numbers = keys.scramble(batch["idx"][found]).astype(">u4").view("V4").tolist()
        texts = [kind + text.encode() for text in batch["text"][found].tolist()]
        yield from zip(texts, numbers, strict=True)


def spelling_records(tables: Tables, rows: range, order: int) -> Iterator[Record]:
    last = b""
    for batch in tables.batches(f"spellings_{order}", "key", rows, _BATCH):
        for key, run in spellings.spelling_records(order, batch["key"].tolist()):
            # DuckDB reverses whole graphemes, which puts a rare name out of our order.
            if key > last:
                yield key, run
                last = key
