"""A ticker is no name of its own, and shows that the name before it is a company's."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from streamlink.names.recogniser import Spans, TypedSpan, amended
from streamlink.text.english.tickers import find_tickers
from streamlink.values.records import NAME_TYPES

_ORG = NAME_TYPES.index("ORG")
_LAST_WORD = re.compile(r"(?<![\w.-])[A-Z][a-z][\w.&-]*\Z")


def without_tickers(spans: Spans, fields: Sequence[str]) -> Spans:
    """`fields` has each article's title and text in turn."""
    dropped: set[int] = set()
    added: dict[int, list[TypedSpan]] = {}
    for field, text in enumerate(fields):
        if not (tickers := find_tickers(text)):
            continue
        first, last = spans.bounds[field : field + 2].tolist()
        starts, ends = spans.starts[first:last].tolist(), spans.ends[first:last].tolist()
        names: dict[int, TypedSpan] = {}  # by start
        for name_end, _, end, symbol in tickers:
            row = bisect_left(starts, name_end) - 1
            # The name may run into the ticker, or leave out its own last dot.
            if row >= 0 and ends[row] >= name_end - text.endswith(".", 0, name_end):
                name_type = _ORG if symbol else int(spans.types[first + row].argmax())
                names.setdefault(starts[row], (starts[row], min(ends[row], name_end), name_type))
            elif symbol and (word := _LAST_WORD.search(text, max(name_end - 40, 0), name_end)):
                names[word.start()] = (*word.span(), _ORG)
                row = bisect_right(ends, word.start())
            else:
                continue  # a ticker with no name before it is all the name that there is
            dropped.update(range(first + row, first + bisect_left(starts, end)))
        companies = {text[start:end] for start, end, of in names.values() if of == _ORG}
        for row, (start, end) in enumerate(zip(starts, ends, strict=True), first):
            if text[start:end] in companies and row not in dropped:
                dropped.add(row)
                names[start] = (start, end, _ORG)
        added[field] = list(names.values())
    return amended(spans, dropped, added)
