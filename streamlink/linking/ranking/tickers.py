"""Rules out the answers that a ticker after the name contradicts."""

from collections.abc import Iterator, Sequence

from streamlink.compiled.dense import Floats
from streamlink.kb.records import NameSource
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.candidates.entity_table import EntityTable
from streamlink.linking.candidates.rows import DIRECT, FIRST_CANDIDATE, SLOT
from streamlink.linking.coreference.mention_groups import GroupedArticle
from streamlink.linking.features.batch_arrays import OPEN, BatchArrays
from streamlink.text.english.tickers import find_tickers, symbol_of
from streamlink.text.name_key import name_key

_RULED_OUT = -1e4
_TELLING_ACRONYM = 3  # letters. "Boeing <BA>" is not Boeing Australia.


def follow_tickers(
    logits: Floats,
    articles: Sequence[GroupedArticle],
    arrays: BatchArrays,
    table: EntityTable,
    kb: KnowledgeBase,
) -> None:
    """Changes the (rows,) logits. A candidate that goes by both the name and the symbol is the
    answer. Without one, the answer is no person, place or thing."""
    numbers = table.arrays().numbers
    for article, first_group in zip(articles, arrays.group_bounds.tolist(), strict=False):
        for group, symbol in dict(_symbols(article)).items():
            if arrays.settled[first_group + group] != OPEN:
                continue
            first, last = arrays.row_bounds[first_group + group : first_group + group + 2].tolist()
            sources = DIRECT | NameSource.ACRONYM.value * (len(symbol) >= _TELLING_ACRONYM)
            # A symbol that only repeats the name, as in "Nokia <NOKIA.HE>", says nothing new.
            is_new = (key := name_key(symbol)) != article.groups[group].key
            named = {row[0] for row in kb.candidates(key).tolist() if is_new and row[3] & sources}
            by_ticker, by_name = [], []
            slots = arrays.rows[first + FIRST_CANDIDATE : last, SLOT].tolist()
            for row, slot in enumerate(slots, first + FIRST_CANDIDATE):
                if table.stated_types[slot] not in (None, "ORG"):
                    logits[row] = _RULED_OUT
                elif symbol_of(table.tickers[slot] or "") == symbol:
                    by_ticker.append(row)
                elif named and int(numbers[slot]) in named:
                    by_name.append(row)
            if confirmed := by_ticker or by_name:
                kept = logits[confirmed] - logits[confirmed].max()
                logits[first:last] = _RULED_OUT
                logits[confirmed] = kept


def _symbols(article: GroupedArticle) -> Iterator[tuple[int, str]]:
    """The groups that have a mention before a ticker, each with its symbol."""
    mentions = article.mentions
    for text, own in (
        (mentions.title, slice(mentions.in_title)),
        (mentions.text, slice(mentions.in_title, None)),
    ):
        if tickers := find_tickers(text):
            by_end = dict(zip(mentions.ends[own], article.group_of[own], strict=True))
            for name_end, _, _, symbol in tickers:
                group = by_end.get(name_end, by_end.get(name_end - 1))
                if symbol and group is not None:
                    yield group, symbol
