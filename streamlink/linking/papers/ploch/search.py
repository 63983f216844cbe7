"""Ploch's candidate selection (section 3.2): a weighted search, and a fuzzy one."""

from typing import NamedTuple

from streamlink.kb.records import NameSource
from streamlink.kb.store import KnowledgeBase

MAX_HITS = 16
FUZZY_NAMES = 4

# An inverted index also returns the titles of which the name is a part.
_TITLE_WORDS = NameSource.BASE_TITLE | NameSource.FIRST_WORDS | NameSource.LAST_WORDS
_VARIANTS = NameSource.DISAMBIGUATION | NameSource.ANCHOR | NameSource.USER | _TITLE_WORDS

# The paper orders the fields but gives no numbers.
_EXACT_WEIGHTS = (
    (int(NameSource.TITLE), 4.0),
    (int(NameSource.REDIRECT), 2.0),
    (int(_VARIANTS), 1.0),
)
_FUZZY_WEIGHTS = ((int(NameSource.TITLE), 1.0), (int(NameSource.REDIRECT), 0.5))


class SearchHit(NamedTuple):
    """A candidate, with the two features that the search itself gives."""

    entity: int
    selection_score: float  # CS: the summed weights of the fields that matched
    popularity: float  # SFP: the share of the name's links that lead here
    in_links: int


def search(kb: KnowledgeBase, key: str) -> list[SearchHit]:
    """The best MAX_HITS entities for a name key, by selection score and then by popularity."""
    rows = kb.candidates(key).tolist()
    all_anchors = sum(anchors for _, anchors, *_ in rows) or 1
    hits = {
        entity: SearchHit(entity, score, anchors / all_anchors, in_links)
        for entity, anchors, in_links, sources, _ in rows
        if (score := _field_score(sources, _EXACT_WEIGHTS))
    }
    for similar, similarity in kb.similar_names(key, FUZZY_NAMES):
        for entity, _, in_links, sources, _ in kb.candidates(similar).tolist():
            score = similarity * _field_score(sources, _FUZZY_WEIGHTS)
            if score and entity not in hits and not kb.is_blocked(key, entity):
                hits[entity] = SearchHit(entity, score, 0.0, in_links)
    return sorted(hits.values(), key=_rank)[:MAX_HITS]


def _field_score(sources: int, weights: tuple[tuple[int, float], ...]) -> float:
    return sum(weight for field, weight in weights if sources & field)


def _rank(hit: SearchHit) -> tuple[float, ...]:
    return -hit.selection_score, -hit.popularity, -hit.in_links, hit.entity
