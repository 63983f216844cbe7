"""Lowers the answers that a place's role speaks against. Arrays are as in `BatchArrays`.

It rules nothing out, so that a model's corrections can still overrule it.
"""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.dense import Floats
from streamlink.compiled.kernel import borrowing_kernel
from streamlink.kb.records import Entity
from streamlink.kb.starter.places import countries_by_name, place_names
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.candidates.entity_table import Entities
from streamlink.linking.candidates.rows import EQUIVALENT, FIRST_CANDIDATE, NIL_ROW, ROUTE, SLOT
from streamlink.linking.coreference.mention_groups import (
    BEFORE_REGION,
    LOCATED,
    REGION,
    TYPE_THRESHOLD,
    GroupedArticle,
    MentionGroup,
)
from streamlink.linking.features.batch_arrays import OPEN, BatchArrays
from streamlink.linking.features.table import FEATURES
from streamlink.linking.ranking.network import Network

_DOUBT, _NIL_DOUBT = 8.0, 2.0  # log-odds
_LOCATION, _LOCAL_SCORE = map(FEATURES.index, ("location", "local_score"))
_TITLE, _REDIRECT = map(FEATURES.index, ("is_title", "is_redirect"))
_TEAM, _COUNTRY, _REGION, _CITY = map(
    FEATURES.index, ("known_team", "known_country", "known_region", "known_city")
)
_PLAUSIBLE = 0.1  # a local score
_OUT_OF_REACH = 12.0  # log-odds below the best answer
_PLACE_IN_TITLE = re.compile(r"(?:\(| of (?:the )?)((?:(?! of )[^(])+?)\)?$")


def knows_places(network: Network) -> bool:
    """A feature that a model lacks has no weight, in the doubts below as in its network."""
    return bool(network.first[[_TEAM, _COUNTRY, _REGION, _CITY]].any())


@borrowing_kernel
def doubt_located(
    logits: Floats, features: Floats, roles: NDArray[np.uint8], bounds: NDArray[np.int64]
) -> None:
    """Changes the (rows,) logits. "In Madrid" is no team, and is seldom NIL if it names a place."""
    for group in range(len(roles)):
        first = bounds[group]
        if not roles[group] & LOCATED or features[first, _LOCATION] < TYPE_THRESHOLD:
            continue
        names_place = False
        for row in range(first + FIRST_CANDIDATE, bounds[group + 1]):
            own = features[row]
            logits[row] -= _DOUBT * own[_TEAM]
            is_place = own[_COUNTRY] + own[_REGION] + own[_CITY] > 0
            names_place |= is_place and own[_TITLE] + own[_REDIRECT] > 0
        if names_place and not roles[group] & BEFORE_REGION:
            logits[first + NIL_ROW] -= _NIL_DOUBT


@borrowing_kernel
def doubt_cities(
    logits: Floats, features: Floats, roles: NDArray[np.uint8], bounds: NDArray[np.int64]
) -> None:
    """Changes the (rows,) logits. In "Albany, New York", a region goes before its namesake city."""
    for group in range(len(roles)):
        if roles[group] & (REGION | BEFORE_REGION) != REGION:
            continue
        rows, names_region = range(bounds[group] + FIRST_CANDIDATE, bounds[group + 1]), False
        for row in rows:
            names_region |= features[row, _REGION] * features[row, _LOCAL_SCORE] > _PLAUSIBLE
        for row in rows:
            logits[row] -= _DOUBT * names_region * features[row, _CITY]


def doubt_nil_of_implied(
    logits: Floats, articles: Sequence[GroupedArticle], arrays: BatchArrays
) -> None:
    """Changes the (rows,) logits. Found with its implied noun, a name is seldom NIL."""
    for article, first_group in zip(articles, arrays.group_bounds.tolist(), strict=False):
        for group in {article.group_of[mention] for mention in article.with_nouns}:
            first, last = arrays.row_bounds[first_group + group :][:2].tolist()
            if EQUIVALENT in arrays.rows[first:last, ROUTE].tolist():
                logits[first + NIL_ROW] -= _NIL_DOUBT


def doubt_foreign(
    logits: Floats,
    articles: Sequence[GroupedArticle],
    arrays: BatchArrays,
    entities: Entities,
    kb: KnowledgeBase,
) -> None:
    """Changes the (rows,) logits. "Kenya's Senate" is no other country's, nor is "Ohio's Senate"
    the nation's."""
    for article, first_group in zip(articles, arrays.group_bounds.tolist(), strict=False):
        for index, group in enumerate(article.groups, first_group):
            if not (group.country or group.province) or arrays.settled[index] != OPEN:
                continue
            first, last = arrays.row_bounds[index : index + 2].tolist()
            least = logits[first:last].max() - _OUT_OF_REACH
            for row in range(first + FIRST_CANDIDATE, last):
                if logits[row] > least:
                    entity = kb.entity(int(entities.numbers[arrays.rows[row, SLOT]]))
                    logits[row] -= _DOUBT * _has_other_owner(entity, group)


def _has_other_owner(entity: Entity, group: MentionGroup) -> bool:
    if (country := _country(entity)) is None:
        return False
    if group.province and country in entity.title and group.province not in entity.title:
        return True
    return group.country not in ("", country)


def _country(entity: Entity) -> str | None:
    """The one that its title ends with, or else the KB's."""
    ending = _PLACE_IN_TITLE.search(entity.title)
    place = ending[1] if ending else entity.title
    return countries_by_name().get(place if place in place_names() else entity.country or "")
