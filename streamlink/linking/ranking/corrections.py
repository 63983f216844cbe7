"""What makes a trained ranker give its gold documents' answers where the networks would not.

A correction lifts one answer to one name: fully in the article that it is from and in its
near copies, less in similar ones, and not at all in the rest. In the first two, no earlier article
changes that answer either, so a correction may have no lift.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.dense import Floats
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.candidates.entity_table import Entities
from streamlink.linking.candidates.rows import FIRST_CANDIDATE, NIL_ROW, SLOT
from streamlink.linking.coreference.mention_groups import GroupedArticle
from streamlink.linking.features.batch_arrays import BatchArrays
from streamlink.linking.features.table import LOCAL_FEATURES
from streamlink.linking.ranking.network import softmax
from streamlink.text.terms import TextTerms, unpack_terms

TAUGHT_SHARE = LOCAL_FEATURES.index("taught_share")
_TERMS = 32
_UNRELATED, _NEAR_COPY = 0.5, 0.85  # cosines of two articles' top terms
_LEAST_PROBABILITY = 1e-6  # also of a row that got no final score, which a correction may lift

Terms = dict[int, float]  # stem hash -> weight
Name = tuple[str, int]  # a group's key, and how many groups of its article had that key before


class Correction(msgspec.Struct, array_like=True):
    key: str
    repeat: int  # as in `Name`
    entity: str  # a public id, or "" for NIL
    lift: Annotated[float, msgspec.Meta(ge=0, le=1e3)]  # of the answer's logit


class CorrectedArticle(msgspec.Struct):
    terms: list[tuple[int, Annotated[float, msgspec.Meta(ge=0, le=1)]]]  # the items of `Terms`
    corrections: list[Correction]


class Corrections(msgspec.Struct):
    """`trust` is the weight of a name's learned prior beside the networks' probabilities."""

    trust: Annotated[float, msgspec.Meta(ge=0, lt=1)] = 0.0
    articles: list[CorrectedArticle] = []
    apart: dict[str, dict[str, str]] = {}  # as `set_apart` reads it


class Corrector:
    def __init__(self, corrections: Corrections, kb: KnowledgeBase) -> None:
        self._trust = corrections.trust
        self._by_name: dict[Name, list[tuple[int | None, float, Terms]]] = defaultdict(list)
        for article in corrections.articles:
            terms = dict(article.terms)
            for each in article.corrections:
                number = kb.number_of(each.entity) if each.entity else None
                if number is not None or not each.entity:
                    self._by_name[each.key, each.repeat].append((number, each.lift, terms))

    def lifts(
        self,
        articles: Sequence[GroupedArticle],
        terms: TextTerms,
        arrays: BatchArrays,
        entities: Entities,
    ) -> tuple[Floats, set[int]]:
        """(rows,) what the corrections add to the logits, and the groups that one fully reaches."""
        lifts, taught = np.zeros(len(arrays.rows), np.float32), set()
        firsts = arrays.group_bounds.tolist()
        for article, own, first in zip(articles, top_terms(terms), firsts, strict=False):
            for group, name in enumerate(names_of(article), first):
                for number, lift, theirs in self._by_name.get(name, ()):
                    shared = sorted(own.keys() & theirs.keys())
                    similarity = sum(own[term] * theirs[term] for term in shared)
                    if similarity > _UNRELATED:
                        share = min((similarity - _UNRELATED) / (_NEAR_COPY - _UNRELATED), 1)
                        lifts[_rows_of(number, group, arrays, entities)] += lift * share**2
                    if similarity >= _NEAR_COPY:
                        taught.add(group)
        return lifts, taught

    def corrected(
        self, logits: Floats, lifts: Floats, features: Floats, bounds: NDArray[np.int64]
    ) -> Floats:
        """(rows,) the logits, with the learned priors mixed in and the `lifts` added."""
        mixed = with_priors(softmax(logits, bounds), features[:, TAUGHT_SHARE], bounds, self._trust)
        return np.log(np.maximum(mixed, _LEAST_PROBABILITY)) + lifts


def with_priors(scores: Floats, shares: Floats, bounds: NDArray[np.int64], trust: float) -> Floats:
    """(rows,) probabilities. A group's `shares` add up to nearly 1 if its name was common."""
    taken = np.add.reduceat(shares, bounds[:-1]).repeat(np.diff(bounds))
    return scores * (1 - trust * taken) + trust * shares


def top_terms(terms: TextTerms) -> list[Terms]:
    return [dict(unpack_terms(packed).tolist()) for packed in terms.packed(_TERMS)]


def names_of(article: GroupedArticle) -> Iterator[Name]:
    seen = Counter[str]()
    for group in article.groups:
        yield group.key, seen[group.key]
        seen[group.key] += 1


def _rows_of(
    number: int | None, group: int, arrays: BatchArrays, entities: Entities
) -> int | NDArray[np.intp]:
    """The row of an entity, which may be no candidate, or for None that of NIL."""
    first, last = arrays.row_bounds[group : group + 2].tolist()
    if number is None:
        return int(first + NIL_ROW)
    numbers = entities.numbers[arrays.rows[first + FIRST_CANDIDATE : last, SLOT]]
    return first + FIRST_CANDIDATE + np.flatnonzero(numbers == number)
