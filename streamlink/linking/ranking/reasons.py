"""Says in the feature table's sentences why one answer beat another."""

import re

import numpy as np
from numpy.typing import NDArray

from streamlink.linking.features.table import FEATURES, TABLE
from streamlink.values.records import EntityRef, Reason

_MOST = 4
_LEAST_EFFECT = 0.1  # on the difference of the two logits
_MEANINGS = [meaning for group in TABLE.values() for meaning in group.values()]
_GROUPS = [name for name, group in TABLE.items() for _ in group]
_SUBJECT = re.compile(r"\b[Tt]he (?:entity|answer)\b|(?<=had )this answer|this entity")

# The network weighs features jointly, so a single one's effect can have the sign that a reader
# does not expect. A feature is named only on the side where its sentence is an argument.
_DRAWBACKS = {
    *("age_conflicts", "other_gender", "dead", "too_young", "other_sport", "other_country"),
    *("years_apart", "misspelling", "partial_name", "common_noun"),
}
_NO_ARGUMENTS = {
    *TABLE["mention"],
    *("nil", "unfound", "other_names", "other_teams", "local_score", "log_local_score"),
    *("same_initial", "dated_title", "has_extra_words", "same_last_word", "log_prior"),
    *("title_in_name", "parallel_title"),
    *(name for name in TABLE["entity"] if not name.startswith("known_")),
}
_IS_DRAWBACK = np.array([name in _DRAWBACKS for name in FEATURES])
_IS_MERIT = np.array([name not in _DRAWBACKS | _NO_ARGUMENTS for name in FEATURES])
_IS_KIND = np.array([group == "entity" for group in _GROUPS])
# What a reader would miss in a candidate that lost to NIL.
_EXPECTED = {
    *("was_anchor", "popularity", "news_popularity", "name_in_title", "type_agreement"),
    *("text_similarity", "topic_similarity", "label_in_text", "linked_entities", "related_topic"),
    *("shared_in_links", "same_country"),
}
_IS_EXPECTED = np.array([name in _EXPECTED for name in FEATURES])
# The least value at which a sentence is true.
_FLOOR = np.array([0.5 if re.search(r"\b[Mm]ost", meaning) else 0 for meaning in _MEANINGS])

Vector = NDArray[np.floating]  # (FEATURES,)


def reasons(
    winner: EntityRef | None,
    runner_up: EntityRef | None,
    effects: Vector,
    own: Vector,
    other: Vector,
) -> list[Reason]:
    """None stands for NIL. `effects` are each feature's part in the lead of `own` over `other`."""
    is_ahead, is_drawback = own > other, _IS_DRAWBACK & (other > own)
    if winner is None:
        is_argument = is_drawback | (is_ahead & _IS_EXPECTED)
    elif runner_up is None:
        is_argument = is_ahead & _IS_MERIT & (own > _FLOOR) & ~_IS_KIND
    else:
        is_argument = is_drawback | (is_ahead & _IS_MERIT & (own > _FLOOR))
    found = []
    for column in _strongest(effects * is_argument):
        subject = winner if winner and is_ahead[column] else runner_up
        assert subject is not None
        found.append(_reason(column, subject, subject is winner))
    return found


def _strongest(effects: Vector) -> list[int]:
    """One column of each group, since a group's features say much the same."""
    columns = np.flatnonzero(effects > _LEAST_EFFECT)
    best: dict[str, int] = {}
    for column in columns[np.argsort(-effects[columns], kind="stable")].tolist():
        best.setdefault(_GROUPS[column], column)
    return list(best.values())[:_MOST]


def _reason(column: int, entity: EntityRef, is_for: bool) -> Reason:
    meaning = _MEANINGS[column]
    if not (is_for or _IS_DRAWBACK[column]):
        meaning = f"There is little sign that {meaning[0].lower()}{meaning[1:]}"
    text = _SUBJECT.sub(lambda _: entity["title"], meaning)
    if text.endswith(".."):  # after "Apple Inc."
        text = text[:-1]
    return {"feature": FEATURES[column], "about": entity["id"], "in_favour": is_for, "text": text}
