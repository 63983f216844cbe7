"""HIT's query expansion (section 2.1)."""

from collections.abc import Callable
from typing import NamedTuple

from streamlink.linking.coreference.mention_groups import GroupedArticle
from streamlink.text.english.acronyms import bracketed_full_form, is_acronym, spelled_out_forms
from streamlink.text.name_key import name_key

_LONGEST_NAME = 12  # words; the number of runs in a name grows as its square


class HitQuery(NamedTuple):
    name: str  # as the article writes it
    searched: str  # the name, or the longer form that takes its place
    key: str
    full_form: str | None  # of an acronym
    span: tuple[int, int]  # its first mention, in the whole text


def hit_queries(article: GroupedArticle, is_listed: Callable[[str], object]) -> list[HitQuery]:
    """One query for each group. `is_listed` says whether a key is among Wikipedia's names."""
    text, queries = article.mentions.whole_text, []
    longer_names = _first_containing(article)
    has_acronym = any(is_acronym(group.name) for group in article.groups)
    spelled_out = spelled_out_forms(text) if has_acronym else {}
    for group, spans in zip(article.groups, _spans_of_groups(article), strict=True):
        full_form = None
        if is_acronym(group.name):
            full_form = _bracketed_form(spans, text) or spelled_out.get(group.key)
        longer = full_form or longer_names.get(group.key)
        if longer is not None and is_listed(key := name_key(longer)):
            queries.append(HitQuery(group.name, longer, key, full_form, spans[0]))
        else:
            queries.append(HitQuery(group.name, group.name, group.key, full_form, spans[0]))
    return queries


def _spans_of_groups(article: GroupedArticle) -> list[list[tuple[int, int]]]:
    """Each group's mentions in the whole text, those of the body first."""
    mentions, starts = article.mentions, article.mentions.whole_text_starts()
    spans: list[list[tuple[int, int]]] = [[] for _ in article.groups]
    for mention in mentions.body_first():
        length = mentions.ends[mention] - mentions.starts[mention]
        spans[article.group_of[mention]].append((starts[mention], starts[mention] + length))
    return spans


def _bracketed_form(spans: list[tuple[int, int]], text: str) -> str | None:
    bracketed = (bracketed_full_form(text, start, end) for start, end in spans)
    return next(filter(None, bracketed), None)


def _first_containing(article: GroupedArticle) -> dict[str, str]:
    """For each run of words inside a name, the first name of the article that has it."""
    containing: dict[str, str] = {}
    for group in article.groups:
        words = group.key.split()[:_LONGEST_NAME]
        for first in range(len(words)):
            for last in range(first + 1, len(words) + (first > 0)):
                containing.setdefault(" ".join(words[first:last]), group.name)
    return containing
