"""Gathers an article's mentions into names, one for each thing that it speaks of."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray

from streamlink.linking.coreference.mention_groups import SURE_TYPE, ArticleNames, Name
from streamlink.linking.coreference.short_names import tie_short_names
from streamlink.linking.coreference.spelling import spelling
from streamlink.text.english.acronyms import bracketed_full_form
from streamlink.text.english.cues import LIST_CONTINUATIONS
from streamlink.text.english.respellings import INSTITUTION
from streamlink.values.article import Article
from streamlink.values.records import NAME_TYPES, NameType

_HOMES = 3
_COMMAS = (", ", " , ")
_SECONDS_A_YEAR = 31_556_952


def gather_names(
    article: Article,
    title_mentions: int,
    starts: list[int],
    ends: list[int],
    types: NDArray[np.float32],
    likeliest: list[int],
    certainty: list[float],
) -> ArticleNames:
    """`likeliest` and `certainty` are each mention's argmax and max of `types`."""
    title, text = article.title, article.text
    names: list[Name] = []
    name_of = [0] * len(starts)
    by_key: dict[str, int] = {}
    by_key_and_type: dict[tuple[str, NameType], int] = {}
    sureness: list[float] = []
    acronym_names: dict[int, str | None] = {}
    # The body goes first: a headline's capitals make it a poor witness of spelling and type.
    for mention in (*range(title_mentions, len(starts)), *range(title_mentions)):
        start, end = starts[mention], ends[mention]
        field = title if mention < title_mentions else text
        surface, key, acronym = spelling(field[start:end])
        name_type, sure = NAME_TYPES[likeliest[mention]], certainty[mention]
        index = by_key.setdefault(key, len(names))
        if index < len(names) and names[index].type != name_type:
            if sure > SURE_TYPE and sureness[index] > SURE_TYPE and field is text:
                index = by_key_and_type.setdefault((key, name_type), len(names))
            elif sure > sureness[index] and field is text:
                names[index].type = name_type
        if index == len(names):
            names.append(Name(surface, key, name_type))
            sureness.append(sure)
        name = names[index]
        name.count += 1
        name_of[mention] = index
        if sure > sureness[index] and name.type == name_type:
            sureness[index] = sure
        if name_type == "LOC" and name.count == 1 and field.startswith(_COMMAS, end):
            name.region = _region_after(field, mention, starts, ends, likeliest)
        if surface != name.text and name.text.isupper() and not surface.isupper():
            name.text = surface
            acronym_names.pop(index, None)
        elif acronym and name.text.isupper() and acronym_names.get(index) is None:
            acronym_names[index] = bracketed_full_form(field, start, end)

    year = 0 if article.time is None else 1970 + int(article.time // _SECONDS_A_YEAR)
    found = ArticleNames(title, text, names, title_mentions, starts, ends, name_of, types, year)
    tie_short_names(found, sureness, acronym_names)
    if bodies := [n for n in found.names if n.type == "ORG" and INSTITUTION.fullmatch(n.key)]:
        places = (name.key for name in found.names if name.type in ("LOC", "MISC"))
        homes = tuple(islice(places, _HOMES))
        for name in bodies:
            name.homes = homes
    return found


def _region_after(
    field: str, mention: int, starts: list[int], ends: list[int], likeliest: list[int]
) -> str:
    """The key of the place after the comma, unless the two are part of a list."""
    after = mention + 1
    if after == len(starts) or likeliest[after] != likeliest[mention]:
        return ""
    # No comma is longer than three characters, and given spans may lie far apart.
    between = field[ends[mention] : min(starts[after], ends[mention] + 4)]
    if between not in _COMMAS or field.startswith(LIST_CONTINUATIONS, ends[after]):
        return ""
    return spelling(field[starts[after] : ends[after]])[1]
