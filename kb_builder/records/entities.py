"""Puts an entity's record together from its page and its place in the link graph."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from kb_builder import parts
from kb_builder.tables import ColumnArrays, Tables
from streamlink.kb.records import MAX_IN_LINKS, MAX_OUT_LINKS, Entity
from streamlink.kb.storage import keys
from streamlink.kb.storage.database import Record
from streamlink.kb.titles import wiki_id
from streamlink.names.entity_types import guess_types

_BATCH = 20_000
_LINKS_PER_BATCH = 2_000_000
_COUNTS = ("news_anchors", "anchors", "lowercase_anchors")
_FIELDS = ", ".join(("idx", "page", "qid", "description", *_COUNTS))


def entity_records(tables: Tables, rows: range, parts_folder: Path, wiki: str) -> Iterator[Record]:
    summaries = lru_cache(1)(partial(parts.read_summaries, parts_folder))
    encode, pack = msgspec.msgpack.Encoder().encode, keys.UINT32.pack
    for batch in _batches(tables, rows):
        pages = [summaries(page >> parts.ROW_BITS)[page] for page in batch["page"].tolist()]
        descriptions = [
            own or summary.description
            for own, summary in zip(batch["description"].tolist(), pages, strict=True)
        ]
        guesses = _type_guesses(pages, descriptions)
        columns = [batch[name].tolist() for name in ("idx", "qid", *_COUNTS)]
        for summary, description, index, qid, news_anchors, *links in zip(
            pages, descriptions, *columns, *_link_lists(tables, batch["idx"]), strict=True
        ):
            anchors, lowercase, ins, outs, inward, outward = links
            entity = Entity(
                qid or wiki_id(wiki, summary.title),
                qid or None,
                summary.title,
                description,
                summary.type,
                anchors,
                lowercase,
                ins,
                outs,
                inward,
                outward,
                summary.terms,
                **summary.facts,
                news_anchors=news_anchors,
                type_guess=b"" if summary.type else next(guesses),
            )
            yield keys.ENTITY + pack(index), encode(entity)


def _type_guesses(pages: list[parts.PageSummary], descriptions: list[str]) -> Iterator[bytes]:
    """For the pages that state no type. Stored, they spare every linking process this work."""
    untyped = [row for row, page in enumerate(pages) if not page.type]
    titles = [pages[row].title for row in untyped]
    return iter(guess_types(titles, [descriptions[row] for row in untyped]))


def _batches(tables: Tables, rows: range) -> Iterator[ColumnArrays]:
    """Batches of limited rows and links, since a wiki's oldest pages have most of its links."""
    for batch in tables.batches("entities", _FIELDS, rows, _BATCH):
        groups = batch["anchors"].cumsum() // _LINKS_PER_BATCH
        cuts = (np.flatnonzero(np.diff(groups)) + 1).tolist()
        for start, end in pairwise((0, *cuts, len(groups))):
            yield {field: column[start:end] for field, column in batch.items()}


def _link_lists(tables: Tables, indexes: NDArray[np.uint32]) -> tuple[list, list, list, list]:
    """Each entity's count of in-links and of out-links, then the two lists as stored."""
    within = f"WHERE idx BETWEEN {indexes[0]} AND {indexes[-1]}"
    inward = tables.columns(f"SELECT idx, other FROM in_links {within}")
    outward = tables.columns(f"SELECT idx, other, place FROM out_links {within}")
    ins = _pairs(inward["idx"], inward["other"])
    outs = _pairs(outward["idx"], outward["other"])[np.lexsort((outward["place"], outward["idx"]))]
    owners = outs >> 32
    out_starts, out_ends = _bounds(owners, indexes)
    is_near_top = np.arange(len(outs)) - np.searchsorted(owners, owners) < MAX_OUT_LINKS
    in_counts, in_lists = _cut(np.sort(ins), indexes, MAX_IN_LINKS)
    _, out_lists = _cut(np.sort(outs[is_near_top]), indexes, MAX_OUT_LINKS)
    return in_counts, (out_ends - out_starts).tolist(), in_lists, out_lists


def _pairs(owners: NDArray[np.uint32], others: NDArray[np.uint32]) -> NDArray:
    """Packs an entity's index (high bits) with a linked number (low), to sort by both at once."""
    return owners.astype(np.uint64) << 32 | keys.scramble(others)


def _bounds(owners: NDArray, indexes: NDArray[np.uint32]) -> tuple[NDArray, NDArray]:
    return np.searchsorted(owners, indexes), np.searchsorted(owners, indexes, "right")


def _cut(pairs: NDArray, indexes: NDArray[np.uint32], limit: int) -> tuple[list[int], list[bytes]]:
    """For each index, how many of the sorted pairs it owns, and their first `limit` numbers."""
    starts, ends = _bounds(pairs >> 32, indexes)
    data = pairs.astype("<u4").tobytes()
    stops = np.minimum(ends, starts + limit)
    lists = [data[a:b] for a, b in zip((4 * starts).tolist(), (4 * stops).tolist(), strict=True)]
    return (ends - starts).tolist(), lists
