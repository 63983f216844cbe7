"""The papers' queries: each name as the article writes it."""

from collections.abc import Sequence

from streamlink.linking.coreference.mention_groups import ArticleNames, Name
from streamlink.linking.coreference.spelling import spelling


def is_second_pass(articles: Sequence[ArticleNames]) -> bool:
    """Neither paper has a feature that a story could change, so they decide only once."""
    return articles[0].story is not None


def keep_written_names(article: ArticleNames) -> None:
    """Undoes the engine's gathering of short names under full ones, which is neither paper's."""
    whole_text, spans = article.whole_text, whole_text_spans(article)
    names: list[Name] = []
    places: dict[str, int] = {}
    for mention in _body_first(article):
        written, key, _ = spelling(whole_text[slice(*spans[mention])])
        if places.setdefault(key, len(names)) == len(names):
            names.append(Name(written, key, article.names[article.name_of[mention]].type))
        names[places[key]].count += 1
        article.name_of[mention] = places[key]
    article.names = names


def whole_text_spans(article: ArticleNames) -> list[tuple[int, int]]:
    lengths = (end - start for start, end in zip(article.starts, article.ends, strict=True))
    starts = article.whole_text_starts()
    return [(start, start + length) for start, length in zip(starts, lengths, strict=True)]


def spans_of_names(article: ArticleNames) -> list[list[tuple[int, int]]]:
    """Each name's mentions in the whole text, those of the body first."""
    spans = whole_text_spans(article)
    of_names: list[list[tuple[int, int]]] = [[] for _ in article.names]
    for mention in _body_first(article):
        of_names[article.name_of[mention]].append(spans[mention])
    return of_names


def _body_first(article: ArticleNames) -> list[int]:
    return [*range(article.title_mentions, len(article.starts)), *range(article.title_mentions)]
