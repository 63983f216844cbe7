"""HIT's query expansion (section 2.1)."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from streamlink.linking.coreference.mention_groups import GroupedArticle
from streamlink.text.english.acronyms import bracketed_full_form, is_acronym, spelled_out_forms
from streamlink.text.name_key import name_key

_LONGEST_NAME = 12  # words; the number of runs in a name grows as its square

EntitiesOf = Callable[[str], Mapping[int, int]]  # a name key's entities in Wikipedia, with counts


class HitQuery(NamedTuple):
    name: str  # as the article writes it
    searched: str  # the name, or the longer form that takes its place
    key: str
    full_form: str | None  # of an acronym
    span: tuple[int, int]  # its first mention, in the whole text


def hit_queries(article: GroupedArticle, entities_of: EntitiesOf) -> list[HitQuery]:
    """One query for each group.

    An acronym's full form takes its place even if Wikipedia lacks it. Another name gives way only
    to a longer one that Wikipedia has.
    """
    text, queries = article.mentions.whole_text, []
    longer_names = _first_containing(article)
    has_acronym = any(is_acronym(group.name) for group in article.groups)
    spelled_out = spelled_out_forms(text) if has_acronym else {}
    for group, spans in zip(article.groups, _spans_of_groups(article), strict=True):
        searched, full_form = group.name, None
        if is_acronym(group.name):
            full_form = _bracketed_form(spans, text)
            if not full_form and (phrase := spelled_out.get(group.key)):
                full_form = None if _is_by_chance(group.key, phrase, entities_of) else phrase
            searched = full_form or searched
        elif (longer := longer_names.get(group.key)) and entities_of(name_key(longer)):
            searched = longer
        key = group.key if searched == group.name else name_key(searched)
        queries.append(HitQuery(group.name, searched, key, full_form, spans[0]))
    return queries


def _is_by_chance(acronym: str, phrase: str, entities_of: EntitiesOf) -> bool:
    """Many names have the initials of "U.S.", so Wikipedia must bear out two known letters."""
    known = entities_of(acronym)
    return (
        len(acronym) == 2 and bool(known) and known.keys().isdisjoint(entities_of(name_key(phrase)))
    )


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
