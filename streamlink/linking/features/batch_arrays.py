"""Lays out a batch of articles' names and their candidates as arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.linking.candidates.search import COLUMNS, CandidateSearch
from streamlink.linking.coreference.mention_groups import ArticleNames, Name
from streamlink.text.stems import split_stems
from streamlink.text.terms import TERM

OPEN = -1.0
_STORY_ENTITIES = 24


class Queries(NamedTuple):
    """Each `*_bounds` has one more entry than the things it divides."""

    years: NDArray[np.int32]  # (articles,) 0 if unknown
    name_bounds: NDArray[np.int64]  # articles -> names
    row_bounds: NDArray[np.int64]  # names -> rows
    rows: NDArray[np.int32]  # (rows, COLUMNS)
    settled: NDArray[np.float32]  # (names,) the weight of a decided name as context, else OPEN
    spellings: NDArray[np.int64]  # (names,) hashes
    initials: NDArray[np.int32]  # (names,)
    capitals: NDArray[np.bool_]  # (names,) written in capitals only
    has_region: NDArray[np.bool_]  # (names,)
    word_bounds: NDArray[np.int64]  # names -> words
    words: NDArray[np.uint32]
    mention_bounds: NDArray[np.int64]  # articles -> mentions
    mention_names: NDArray[np.int32]  # counted from the article's first name
    mention_starts: NDArray[np.int32]  # into the article's whole text
    mention_types: NDArray[np.float32]  # (mentions, 4)
    story_bounds: NDArray[np.int64]  # articles -> story terms
    story_terms: NDArray[np.uint32]  # (terms, 2) hash and weight bits


def make_queries(
    articles: Sequence[ArticleNames], search: CandidateSearch
) -> tuple[Queries, list[Name]]:
    """Also returns the names in the arrays' order. A story's entities count as settled names."""
    names: list[Name] = []
    name_bounds, mention_bounds, story_bounds = [0], [0], [0]
    mention_names, mention_starts, story_terms = [], [], []
    for article in articles:
        names += article.names
        mention_names += article.name_of
        mention_starts += article.whole_text_starts()
        terms = b""
        if article.story is not None:
            names += _story_names(article)
            terms = article.story.terms
        story_terms.append(terms)
        name_bounds.append(len(names))
        mention_bounds.append(len(mention_names))
        story_bounds.append(story_bounds[-1] + len(terms) // TERM.itemsize)
    rows = [
        search.settled_rows(name.entity["id"] if name.entity else None)
        if name.settled
        else search.rows(name)
        for name in names
    ]
    words = split_stems([name.text for name in names])
    return Queries(
        np.array([article.year for article in articles], np.int32),
        np.array(name_bounds),
        np.array([0, *map(len, rows)]).cumsum() // (4 * COLUMNS),
        np.frombuffer(b"".join(rows), np.int32).reshape(-1, COLUMNS),
        np.array([name.confidence if name.settled else OPEN for name in names], np.float32),
        np.array([hash(name.text) for name in names], np.int64),
        np.array([ord(name.key[0].upper()[0]) for name in names], np.int32),
        np.array([name.text.isupper() for name in names], np.bool_),
        np.array([name.region != "" for name in names], np.bool_),
        words.bounds,
        words.hashes,
        np.array(mention_bounds),
        np.array(mention_names, np.int32),
        np.array(mention_starts, np.int32),
        np.concatenate([article.types for article in articles]),
        np.array(story_bounds),
        np.frombuffer(b"".join(story_terms), np.uint32).reshape(-1, 2),
    ), names


def _story_names(article: ArticleNames) -> list[Name]:
    assert article.story is not None
    own = {name.entity["id"] for name in article.names if name.settled and name.entity}
    weightiest = sorted(article.story.entities.items(), key=lambda item: (-item[1], item[0]))
    return [
        Name(
            "",
            " ",
            "MISC",
            entity={"id": entity_id, "qid": None, "title": "", "url": None},
            confidence=weight,
            settled=True,
        )
        for entity_id, weight in weightiest[:_STORY_ENTITIES]
        if entity_id not in own
    ]
