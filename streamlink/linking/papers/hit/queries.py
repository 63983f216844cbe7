"""HIT's query expansion (section 2.1)."""

from collections.abc import Callable
from typing import NamedTuple

from streamlink.linking.coreference.mention_groups import ArticleNames
from streamlink.linking.papers.written_names import spans_of_names
from streamlink.text.english.acronyms import bracketed_full_form, is_acronym, spelled_out_forms
from streamlink.text.name_key import name_key

_LONGEST_NAME = 12  # words; the number of runs in a name grows as its square


class HitQuery(NamedTuple):
    searched: str  # the name, or the longer form that takes its place
    key: str
    full_form: str | None  # of an acronym
    span: tuple[int, int]  # its first mention, in the whole text


def hit_queries(article: ArticleNames, is_listed: Callable[[str], object]) -> list[HitQuery]:
    """One query for each name. `is_listed` says whether a key is among Wikipedia's names."""
    text, queries = article.whole_text, []
    longer_names = _first_containing(article)
    has_acronym = any(is_acronym(name.text) for name in article.names)
    spelled_out = spelled_out_forms(text) if has_acronym else {}
    for name, spans in zip(article.names, spans_of_names(article), strict=True):
        full_form = None
        if is_acronym(name.text):
            full_form = _bracketed_form(spans, text) or spelled_out.get(name.key)
        longer = full_form or longer_names.get(name.key)
        if longer is not None and is_listed(key := name_key(longer)):
            queries.append(HitQuery(longer, key, full_form, spans[0]))
        else:
            queries.append(HitQuery(name.text, name.key, full_form, spans[0]))
    return queries


def _bracketed_form(spans: list[tuple[int, int]], text: str) -> str | None:
    bracketed = (bracketed_full_form(text, start, end) for start, end in spans)
    return next(filter(None, bracketed), None)


def _first_containing(article: ArticleNames) -> dict[str, str]:
    """For each run of words inside a name, the first name of the article that has it."""
    containing: dict[str, str] = {}
    for name in article.names:
        words = name.key.split()[:_LONGEST_NAME]
        for first in range(len(words)):
            for last in range(first + 1, len(words) + (first > 0)):
                containing.setdefault(" ".join(words[first:last]), name.text)
    return containing
