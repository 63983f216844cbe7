"""Favours a region among regions, and a city among cities.

In "New York, Ohio and Iowa", the first is a state too. Arrays are as in `BatchArrays`.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.dense import Floats
from streamlink.compiled.kernel import kernel
from streamlink.linking.candidates.entity_table import CITY, KIND, NATION, REGION, Entities
from streamlink.linking.candidates.rows import EXACT, FIRST_CANDIDATE, ROUTE, SLOT
from streamlink.linking.coreference.mention_groups import GroupedArticle
from streamlink.linking.features.batch_arrays import OPEN, BatchArrays
from streamlink.linking.ranking.network import softmax

_LIFT = 3.0  # log-odds, where all the other items are surely of the kind
# How likely an item must be of the kind to count. Where a city and a region share a name, the
# network leans to the city already, so only a sure one counts.
_LEAST_SHARES = {REGION: 0.0, CITY: 0.9}


def favour_like_items(
    logits: Floats, articles: Sequence[GroupedArticle], arrays: BatchArrays, entities: Entities
) -> None:
    """Changes the (rows,) logits."""
    items, counts, bounds = list[int](), list[int](), [0]
    for article, first_group in zip(articles, arrays.group_bounds.tolist(), strict=False):
        for mentions in article.place_lists:
            for group in article.group_of[mentions.start : mentions.stop]:
                items.append(first_group + group)
                counts.append(article.groups[group].count)
            bounds.append(len(items))
    if items:
        lists = np.array(items), np.array(counts), np.array(bounds)
        scores = softmax(logits, arrays.row_bounds)
        for kind, least in _LEAST_SHARES.items():
            _lift(logits, scores, kind, least, *lists, arrays, entities.facts)


@kernel
def _lift(
    logits: Floats,
    scores: Floats,
    wanted: int,
    least: float,
    items: NDArray[np.int64],
    counts: NDArray[np.int64],
    list_bounds: NDArray[np.int64],
    arrays: BatchArrays,
    facts: Floats,
) -> None:
    """`list_bounds` divides the (items,) groups, which have `counts` mentions, into lists.

    A group's lift is the mean over its mentions, so that one list does not decide for many.
    """
    bounds, fits = arrays.row_bounds, np.zeros(len(logits), np.bool_)
    shares = np.zeros(len(items))
    for item, group in enumerate(items):
        settled = arrays.settled[group]
        for row in range(bounds[group] + FIRST_CANDIDATE, bounds[group + 1]):
            found = arrays.rows[row]
            kind = facts[found[SLOT], KIND]
            # A country fits in any list, but not when it is found under its capital's name.
            fits[row] = kind == wanted or (kind == NATION and found[ROUTE] == EXACT)
            shares[item] += (kind == wanted) * (scores[row] if settled == OPEN else settled)
        shares[item] *= shares[item] >= least
    lifts = np.zeros(len(arrays.settled))
    for index in range(len(list_bounds) - 1):
        first, last = list_bounds[index], list_bounds[index + 1]
        total = shares[first:last].sum()
        for item in range(first, last):
            others = (total - shares[item]) / (last - first - 1)
            lifts[items[item]] += _LIFT * others / counts[item]
    for group in range(len(lifts)):
        for row in range(bounds[group], bounds[group + 1]):
            logits[row] += fits[row] * lifts[group]
