"""Lays out a batch's mention groups and their candidates as arrays, for the kernels."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from streamlink.linking.candidates.rows import COLUMNS
from streamlink.linking.candidates.search import CandidateSearch
from streamlink.linking.coreference.mention_groups import GroupedArticle, MentionGroup
from streamlink.linking.decisions import StoryContext
from streamlink.text.stems import split_stems
from streamlink.text.terms import TERM
from streamlink.values.records import NameType

OPEN = -1.0  # in `settled`: the group is yet to be decided
_STORY_ENTITIES = 24


class BatchArrays(NamedTuple):
    """Each `*_bounds` divides one array among the items of another, and has one entry more.

    In a second pass, an article's groups are followed by its story's entities. The kernels treat
    those as they do settled groups: as context for the open ones.
    """

    years: NDArray[np.int32]  # (articles,) 0 if unknown
    group_bounds: NDArray[np.int64]  # articles -> groups
    row_bounds: NDArray[np.int64]  # groups -> rows
    rows: NDArray[np.int32]  # (rows, COLUMNS) the possible answers
    settled: NDArray[np.float32]  # (groups,) the weight as context, or OPEN
    spellings: NDArray[np.int64]  # (groups,) the name's hash
    initials: NDArray[np.int32]  # (groups,) the code point of its first letter
    capitals: NDArray[np.bool_]  # (groups,) written in capitals only
    roles: NDArray[np.uint8]  # (groups,) as `MentionGroup.role`
    word_bounds: NDArray[np.int64]  # groups -> words
    words: NDArray[np.uint32]  # the hashes of the names' stems
    mention_bounds: NDArray[np.int64]  # articles -> mentions
    mention_groups: NDArray[np.int32]  # (mentions,) counted from the article's first group
    mention_starts: NDArray[np.int32]  # (mentions,) into the article's whole text
    mention_types: NDArray[np.float32]  # (mentions, NAME_TYPES)
    story_bounds: NDArray[np.int64]  # articles -> story terms
    story_terms: NDArray[np.uint32]  # (terms,) hashes
    story_weights: NDArray[np.float32]  # (terms,)


class _Entry(msgspec.Struct, gc=False):
    """One line of the (groups,) arrays."""

    rows: bytes
    settled: float
    name: str = ""
    initial: int = 0
    role: int = 0


def lay_out(
    articles: Sequence[GroupedArticle], contexts: Sequence[StoryContext], search: CandidateSearch
) -> BatchArrays:
    """`contexts` is empty in a first pass."""
    entries: list[_Entry] = []
    group_bounds, mention_bounds, story_bounds = [0], [0], [0]
    mention_groups, mention_starts = list[int](), list[int]()
    for article, context in zip_longest(articles, contexts):
        if context is None:
            entries += [_open_entry(group, group.type, search) for group in article.groups]
        else:
            entries += _second_pass_entries(article, context, search)
        mention_groups += article.group_of
        mention_starts += article.mentions.whole_text_starts()
        group_bounds.append(len(entries))
        mention_bounds.append(len(mention_groups))
        story_size = len(context.story.terms) // TERM.itemsize if context else 0
        story_bounds.append(story_bounds[-1] + story_size)
    rows, names = [entry.rows for entry in entries], [entry.name for entry in entries]
    words = split_stems(names)
    story_terms = np.frombuffer(b"".join(context.story.terms for context in contexts), TERM)
    return BatchArrays(
        np.array([article.mentions.year for article in articles], np.int32),
        np.array(group_bounds),
        np.array([0, *map(len, rows)]).cumsum() // (4 * COLUMNS),
        np.frombuffer(b"".join(rows), np.int32).reshape(-1, COLUMNS),
        np.array([entry.settled for entry in entries], np.float32),
        np.array([hash(name.replace("’", "'")) for name in names], np.int64),
        np.array([entry.initial for entry in entries], np.int32),
        np.array(list(map(str.isupper, names)), np.bool_),
        np.array([entry.role for entry in entries], np.uint8),
        words.bounds,
        words.hashes,
        np.array(mention_bounds),
        np.array(mention_groups, np.int32),
        np.array(mention_starts, np.int32),
        np.concatenate([article.mentions.type_probabilities for article in articles]),
        np.array(story_bounds),
        story_terms["term"].copy(),
        story_terms["weight"].copy(),
    )


def _open_entry(group: MentionGroup, name_type: NameType, search: CandidateSearch) -> _Entry:
    initial = ord(group.key[0].upper()[0])
    return _Entry(search.rows(group, name_type), OPEN, group.name, initial, group.role)


def _second_pass_entries(
    article: GroupedArticle, context: StoryContext, search: CandidateSearch
) -> Iterator[_Entry]:
    linked = set()
    for group, decision in zip(article.groups, context.decisions, strict=True):
        if decision.settled:
            linked.add(entity_id := decision.entity_id)
            name = (decision.antecedent or group).name
            yield _Entry(search.settled_rows(entity_id), decision.confidence, name)
        else:
            yield _open_entry(group, decision.type, search)
    weightiest = sorted(context.story.entities.items(), key=lambda item: (-item[1], item[0]))
    for entity_id, weight in weightiest[:_STORY_ENTITIES]:
        if entity_id not in linked:
            yield _Entry(search.settled_rows(entity_id), weight)
