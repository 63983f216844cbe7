"""How well a user's description of an entity agrees with what the KB knows of a candidate."""

import re
from contextlib import suppress
from functools import cache

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.hash_table import slot_of
from streamlink.kb.records import Entity
from streamlink.kb.store import KnowledgeBase
from streamlink.text.english.watch_lists import FORMER, LEGAL_FORMS, PUBLIC_ROLE, VAGUE_WORDS
from streamlink.text.lexicon import EVERYDAY, VECTOR_LENGTH, load_lexicon
from streamlink.text.name_key import name_key
from streamlink.text.short_forms import without_suffixes
from streamlink.text.stems import split_stems
from streamlink.text.terms import unpack_terms

_NEIGHBOURS = 12
_CAPITALISED_WORDS = re.compile(r"[A-Z][\w&.-]+(?: [A-Z][\w&.-]+)*")
_HUB = 400  # in-links. A country shares pages with everyone, so sharing one says nothing.


def agreement(
    kb: KnowledgeBase, name: str, description: str, entity: Entity, synonyms: float
) -> float | None:
    """The share of the description's words, by idf, that the KB confirms for the entity.

    Two words count as the same, like "car" and "automobile", if their cosine is above `synonyms`.
    None if the description says nothing beyond the name.
    """
    lexicon = load_lexicon()
    words = np.setdiff1d(_stems(description), _stems(name))
    words = words[lexicon.idf[_rows(words)] > 0]
    if len(telling := np.setdiff1d(words, _vague_stems())):
        words = telling
    if not len(words):
        return None
    own = np.union1d(unpack_terms(entity.terms)["term"], _stems(_summary(entity)))
    linked = _stems(" ".join(_linked_names(kb, description, entity)))
    rows = _rows(words)
    if not entity.description:
        own = np.union1d(own, _stems(" ".join(map(_summary, _neighbours(kb, entity)))))
    own_rows = _rows(np.setdiff1d(own, _stems(entity.title)))
    vectors = lexicon.vectors[rows].astype(float) @ lexicon.vectors[own_rows[own_rows > 0]].T
    has_synonym = vectors.max(axis=1, initial=0) > synonyms * VECTOR_LENGTH**2
    # Only everyday words have synonyms: Leeds and Manchester have close vectors too.
    confirmed = np.isin(words, own) | np.isin(words, linked) | has_synonym & _are_everyday(rows)
    return float(np.average(confirmed, weights=lexicon.idf[rows]))


def _summary(entity: Entity) -> str:
    return f"{entity.title} {entity.description} {entity.kind or ''} {entity.country or ''}"


def _linked_names(kb: KnowledgeBase, description: str, entity: Entity) -> list[str]:
    """The description's names, such as an employer, that some page links beside the entity."""
    own = np.frombuffer(entity.in_links + entity.out_links, "<u4")
    linked = []
    for name in _CAPITALISED_WORDS.findall(description):
        for number in kb.candidates(name_key(name))["entity"][:3].tolist():
            other = kb.entity(number)
            pages = np.frombuffer(other.in_links if other.in_link_count < _HUB else b"", "<u4")
            if number in own or np.isin(pages, own).any():
                linked.append(name)
    return linked


def _neighbours(kb: KnowledgeBase, entity: Entity) -> list[Entity]:
    """Some of the pages that link to it, which is all that is known of a bare title."""
    found = []
    for number in np.frombuffer(entity.in_links, "<u4")[:_NEIGHBOURS].tolist():
        with suppress(KeyError):  # a news item links too, and is no entity
            found.append(kb.entity(number))
    return found


def describes_public_figure(kb: KnowledgeBase, description: str) -> bool:
    """Whether it gives a role such as "minister", and no employer that the KB has never seen."""
    names = _CAPITALISED_WORDS.findall(PUBLIC_ROLE.sub("of", FORMER.sub("", description)))
    keys = (without_suffixes(name_key(name), LEGAL_FORMS) for name in names)
    return bool(PUBLIC_ROLE.search(description)) and all(len(kb.candidates(key)) for key in keys)


def bearers(key: str) -> float:
    """How common a name is: log(1 + the two-word titles that have its rarest word)."""
    return float(load_lexicon().bearers[_rows(_stems(key))].min(initial=np.inf))


def is_everyday(key: str) -> bool:
    """Whether each of its words is mostly written in lower case."""
    return bool(_are_everyday(_rows(_stems(key))).all())


def _are_everyday(rows: NDArray[np.int32]) -> NDArray[np.bool_]:
    return (rows > 0) & (load_lexicon().capitalised[rows] < EVERYDAY)


def _stems(text: str) -> NDArray[np.uint32]:
    return split_stems([text]).hashes


@cache
def _vague_stems() -> NDArray[np.uint32]:
    return _stems(VAGUE_WORDS)


def _rows(stems: NDArray[np.uint32]) -> NDArray[np.int32]:
    lexicon = load_lexicon()
    return lexicon.rows[[slot_of(lexicon.table, stem) for stem in stems]]
