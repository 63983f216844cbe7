"""Runs a recogniser over a batch, and gathers each article's mentions into names."""

from collections.abc import Sequence

from streamlink.articles.limits import MAX_MENTIONS
from streamlink.linking.coreference.grouping import gather_names
from streamlink.linking.coreference.mention_groups import ArticleNames
from streamlink.names.recogniser import Recogniser, Spans
from streamlink.values.article import Article


def find_names(articles: Sequence[Article], recogniser: Recogniser) -> list[ArticleNames | None]:
    """An article with too many mentions gives None."""
    results: dict[int, ArticleNames | None] = {}
    if free := [article for article in articles if article.spans is None]:
        spans = recogniser.find([a.title for a in free], [a.text for a in free])
        results.update(zip(map(id, free), _gather(free, spans, fields=2), strict=True))
    if given := [article for article in articles if article.spans is not None]:
        spans = recogniser.classify([a.text for a in given], [a.spans or () for a in given])
        results.update(zip(map(id, given), _gather(given, spans, fields=1), strict=True))
    return [results[id(article)] for article in articles]


def _gather(articles: Sequence[Article], spans: Spans, fields: int) -> list[ArticleNames | None]:
    bounds, starts, ends = spans.bounds.tolist(), spans.starts.tolist(), spans.ends.tolist()
    likeliest, certainty = spans.types.argmax(axis=1).tolist(), spans.types.max(axis=1).tolist()
    gathered = []
    for index, article in enumerate(articles):
        first, last = bounds[fields * index], bounds[fields * (index + 1)]
        own = slice(first, last)
        gathered.append(
            gather_names(
                article,
                bounds[fields * (index + 1) - 1] - first,
                starts[own],
                ends[own],
                spans.types[own],
                likeliest[own],
                certainty[own],
            )
            if last - first <= MAX_MENTIONS
            else None
        )
    return gathered
