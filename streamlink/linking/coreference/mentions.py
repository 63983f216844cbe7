"""Runs a recogniser over a batch, and gives each article its mentions."""

from collections.abc import Iterator, Sequence

import msgspec
import numpy as np
from numpy.typing import NDArray

from streamlink.articles.limits import MAX_MENTIONS
from streamlink.names.recogniser import Recogniser, Spans
from streamlink.text.english.credits import credit_spans
from streamlink.values.article import Article
from streamlink.values.records import NAME_TYPES, NameType

_SECONDS_A_YEAR = 31_556_952


class Mentions(msgspec.Struct):
    """An article's mentions, those of the title first. Offsets count from the start of a field."""

    title: str
    text: str
    year: int  # of publication, or 0 if unknown
    in_title: int  # how many of the mentions stand in the title
    starts: list[int]
    ends: list[int]
    type_probabilities: NDArray[np.float32]  # (mentions, NAME_TYPES)
    types: list[NameType]  # each mention's likeliest type
    type_confidences: list[float]  # and that type's probability
    credits: list[tuple[int, int]]  # where the text names its agency or its writers

    @property
    def whole_text(self) -> str:
        return f"{self.title}\n{self.text}"

    def located(self, mention: int) -> tuple[str, int, int]:
        """The mention's field, and its start and end there."""
        field = self.text if mention >= self.in_title else self.title
        return field, self.starts[mention], self.ends[mention]

    def whole_text_starts(self) -> list[int]:
        shift, first = len(self.title) + 1, self.in_title
        return self.starts[:first] + [start + shift for start in self.starts[first:]]

    def body_first(self) -> tuple[int, ...]:
        """The mentions' indexes. A headline's capitals hide spelling and type, so it comes last."""
        return *range(self.in_title, len(self.starts)), *range(self.in_title)


def find_mentions(articles: Sequence[Article], recogniser: Recogniser) -> list[Mentions | None]:
    """An article with too many mentions gives None. Given spans are only typed."""
    found = typed = iter(list[Mentions | None]())
    if free := [article for article in articles if article.spans is None]:
        spans = recogniser.find([a.title for a in free], [a.text for a in free])
        found = _by_article(free, spans, fields=2)
    if given := [article for article in articles if article.spans is not None]:
        spans = recogniser.classify([a.text for a in given], [a.spans or () for a in given])
        typed = _by_article(given, spans, fields=1)
    return [next(found if article.spans is None else typed) for article in articles]


def _by_article(
    articles: Sequence[Article], spans: Spans, fields: int
) -> Iterator[Mentions | None]:
    """`spans` has `fields` texts for each article, of which the body is the last."""
    bounds, starts, ends = spans.bounds.tolist(), spans.starts.tolist(), spans.ends.tolist()
    types = [NAME_TYPES[column] for column in spans.types.argmax(axis=1).tolist()]
    confidences = spans.types.max(axis=1).tolist()
    for index, article in enumerate(articles):
        own = slice(bounds[fields * index], bounds[fields * (index + 1)])
        if own.stop - own.start > MAX_MENTIONS:
            yield None
            continue
        yield Mentions(
            article.title,
            article.text,
            0 if article.time is None else 1970 + int(article.time // _SECONDS_A_YEAR),
            bounds[fields * (index + 1) - 1] - own.start,
            starts[own],
            ends[own],
            spans.types[own],
            types[own],
            confidences[own],
            credit_spans(article.text),
        )
