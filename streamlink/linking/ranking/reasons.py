"""Says in the feature table's sentences why one answer beat another."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from streamlink.linking.features.table import FEATURES, TABLE
from streamlink.values.records import Contest, EntityRef, Reason

_MOST = 4
_LEAST_EFFECT = 0.1  # on the difference of the two logits
_MEANINGS = [meaning for group in TABLE.values() for meaning in group.values()]
_GROUP_BOUNDS = [0, *accumulate(map(len, TABLE.values()))]
_SUBJECT = re.compile(r"\b[Tt]he (?:entity|answer)\b|(?<=had )this answer|this entity")

# The network weighs features jointly, so a single one's effect can have the sign that a reader
# does not expect. A feature is named only on the side where its sentence is an argument.
_DRAWBACKS = {
    *("age_conflicts", "other_gender", "dead", "too_young", "other_sport", "other_country"),
    *("years_apart", "misspelling", "partial_name", "common_noun", "title_name_absent"),
}
_NO_ARGUMENTS = {
    *TABLE["mention"],
    *("nil", "unfound", "other_names", "other_teams", "local_score", "log_local_score"),
    *("same_initial", "dated_title", "has_extra_words", "same_last_word", "log_prior"),
    *("title_in_name", "parallel_title", "is_shortened_title", "definite_title"),
    *(name for name in TABLE["entity"] if not name.startswith("known_")),
}
_IS_DRAWBACK = np.array([name in _DRAWBACKS for name in FEATURES])
_IS_MERIT = np.array([name not in _DRAWBACKS | _NO_ARGUMENTS for name in FEATURES])
_IS_KIND = np.array([name in TABLE["entity"] for name in FEATURES])
# What a reader would miss in a candidate that lost to NIL.
_EXPECTED = {
    *("was_anchor", "popularity", "news_popularity", "name_in_title", "type_agreement"),
    *("text_similarity", "topic_similarity", "label_in_text", "linked_entities", "related_topic"),
    *("shared_in_links", "same_country"),
}
_IS_EXPECTED = np.array([name in _EXPECTED for name in FEATURES])
# The least value at which a sentence is true.
_FLOOR = np.array([0.5 if re.search(r"\b[Mm]ost", meaning) else 0 for meaning in _MEANINGS])

Rows = NDArray[np.floating]  # (pairs, FEATURES)
Pair = tuple[EntityRef | None, EntityRef | None]  # the winner and the runner-up; None is NIL


def contests(pairs: Sequence[Pair], effects: Rows, own: Rows, other: Rows) -> Iterator[Contest]:
    """`effects` are each feature's part in the lead of a row of `own` over that of `other`."""
    is_nil = np.array([[each is None for each in pair] for pair in pairs], bool).reshape(-1, 2)
    nil_won, nil_lost = is_nil[:, :1], is_nil[:, 1:]
    is_ahead = own > other
    is_merit = np.where(nil_won, _IS_EXPECTED, _IS_MERIT & (own > _FLOOR) & ~(nil_lost & _IS_KIND))
    effects = effects * ((is_ahead & is_merit) | (_IS_DRAWBACK & (other > own) & ~nil_lost))
    for (winner, runner_up), columns in zip(pairs, _strongest(effects), strict=True):
        yield {
            "winner": winner["id"] if winner else None,
            "runner_up": runner_up["id"] if runner_up else None,
            "reasons": [_reason(column, winner, runner_up) for column in columns],
        }


def _strongest(effects: Rows) -> list[list[int]]:
    """Each row's best columns: one of a group, since a group's features say much the same."""
    best = np.stack(
        [effects[:, a:b].argmax(axis=1) + a for a, b in pairwise(_GROUP_BOUNDS)], axis=1
    )
    order = np.argsort(-np.take_along_axis(effects, best, 1), axis=1, kind="stable")[:, :_MOST]
    columns = np.take_along_axis(best, order, 1)
    counts = (np.take_along_axis(effects, columns, 1) > _LEAST_EFFECT).sum(axis=1)
    return [row[:count] for row, count in zip(columns.tolist(), counts.tolist(), strict=True)]


def _reason(column: int, winner: EntityRef | None, runner_up: EntityRef | None) -> Reason:
    is_drawback = FEATURES[column] in _DRAWBACKS
    entity = runner_up if is_drawback or winner is None else winner
    assert entity is not None
    text = entity["title"].join(_wording(column, is_lacking=not (winner or is_drawback)))
    if text.endswith(".."):  # after "Apple Inc."
        text = text[:-1]
    in_favour = entity is winner
    return {
        "feature": FEATURES[column],
        "about": entity["id"],
        "in_favour": in_favour,
        "text": text,
    }


@cache
def _wording(column: int, is_lacking: bool) -> list[str]:
    """The feature's sentence, cut where a title goes."""
    meaning = _MEANINGS[column]
    if is_lacking:
        meaning = f"There is little sign that {meaning[0].lower()}{meaning[1:]}"
    return _SUBJECT.split(meaning)
