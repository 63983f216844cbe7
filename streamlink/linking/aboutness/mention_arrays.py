"""A batch's mentions, flattened for compiled code."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.linking.coreference.mention_groups import DATELINE, GroupedArticle
from streamlink.linking.decisions import Decision
from streamlink.text.english.cues import DATELINE_END
from streamlink.values.records import NAME_TYPES

_TYPE_NUMBERS = {name: number for number, name in enumerate(NAME_TYPES)}
_DATELINE_MENTIONS = 6  # a caption and a byline may stand before a dateline
PERSON_TYPE = _TYPE_NUMBERS["PER"]


class MentionArrays(NamedTuple):
    """Article i has the mentions from `bounds[i]` up to `bounds[i + 1]`, and likewise groups."""

    bounds: NDArray[np.int64]
    group_bounds: NDArray[np.int64]
    body_starts: NDArray[np.int64]  # (articles,) in the whole text, like all offsets here
    starts: NDArray[np.int64]  # (mentions,)
    ends: NDArray[np.int64]
    groups: NDArray[np.int64]  # (mentions,) an index into the batch's groups
    is_credit: NDArray[np.bool_]  # (mentions,) it names the article's agency, writer or dateline
    types: NDArray[np.int64]  # (groups,) an index into NAME_TYPES
    referents: NDArray[np.int64]  # (groups,) the article's first group with the same link


def mention_arrays(articles: Sequence[tuple[GroupedArticle, list[Decision]]]) -> MentionArrays:
    found = [article.mentions for article, _ in articles]
    sizes = [len(each.starts) for each in found]
    bounds = [0, *accumulate(sizes)]
    group_bounds = np.array([0, *accumulate(len(decisions) for _, decisions in articles)])
    body_starts = np.array([len(each.title) + 1 for each in found])
    starts: list[int] = []
    ends, groups = [], []
    referents: list[int] = []
    shifts = np.repeat(body_starts, sizes)
    is_credit = np.zeros(bounds[-1], np.bool_)
    for (article, decisions), mentions, first in zip(articles, found, bounds, strict=False):
        starts += mentions.starts
        ends += mentions.ends
        groups += article.group_of
        linked: dict[str, int] = {}
        referents += [
            linked.setdefault(each.entity["id"], group) if each.entity else group
            for group, each in enumerate(decisions, len(referents))
        ]
        if mentions.in_title:
            shifts[first : first + mentions.in_title] = 0
        for low, high in (*mentions.credits, *_dateline_spans(article)):
            body = first + mentions.in_title
            is_credit[bisect_left(starts, low, body) : bisect_left(starts, high, body)] = True
    types = [_TYPE_NUMBERS[each.type] for _, decisions in articles for each in decisions]
    return MentionArrays(
        np.array(bounds),
        group_bounds,
        body_starts,
        np.array(starts, np.int64) + shifts,
        np.array(ends, np.int64) + shifts,
        np.array(groups, np.int64) + np.repeat(group_bounds[:-1], sizes),
        is_credit,
        np.array(types, np.int64),
        np.array(referents, np.int64),
    )


def _dateline_spans(article: GroupedArticle) -> Iterator[tuple[int, int]]:
    mentions, first = article.mentions, article.mentions.in_title
    for mention, group in enumerate(article.group_of[first : first + _DATELINE_MENTIONS], first):
        is_city = article.groups[group].role & DATELINE
        if is_city and (rest := DATELINE_END.match(mentions.text, mentions.ends[mention])):
            yield mentions.starts[mention], rest.end()
            return
