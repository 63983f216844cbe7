"""Joins an article's first pass with what the memory made of it. No memory is needed for this."""

from collections.abc import Sequence
from typing import Self

import msgspec
import orjson

from streamlink.kb.store import KnowledgeBase
from streamlink.linking.decisions import Decision
from streamlink.linking.engine import FirstPass
from streamlink.linking.output import linked_article, lone_clusters, with_marks
from streamlink.memory.clusters.mark import Mark
from streamlink.memory.memory import Ticket
from streamlink.memory.stories.detection import founded_by
from streamlink.values.article import Article, Outcome
from streamlink.values.errors import isolating_failures
from streamlink.values.records import LinkedArticle, NilRef
from streamlink.values.revision import Revision


class Placement(msgspec.Struct, gc=False):
    """All that the memory's steps add to a first pass. It is small, to pass between processes."""

    article: str  # its id, where a tombstone had only a key
    revision: Revision
    story: int
    nils: list[NilRef | None]  # for each group
    changed: dict[int, Decision] = {}  # by the second pass
    marks: dict[int, Mark] | None = None
    duplicate_of: str | None = None
    outdated: bool = False

    @classmethod
    def of(
        cls, ticket: Ticket, first: FirstPass, final: list[Decision], nils: list[NilRef | None]
    ) -> Self:
        changed = {}
        if final is not first.decisions:
            changed = {i: new for i, new in enumerate(final) if new is not first.decisions[i]}
        return cls(
            ticket.evidence.article,
            ticket.evidence.revision,
            ticket.story_number,
            nils,
            changed,
            ticket.marks,
            ticket.duplicate_of,
            ticket.outdated,
        )

    @classmethod
    def alone(cls, article: Article, first: FirstPass) -> Self:
        """Where an empty memory would put the article."""
        nils = lone_clusters(first.evidence)
        return cls(article.id, article.revision, founded_by(article.id), nils)


def record_of(
    article: Article, first: FirstPass, placed: Placement, kb: KnowledgeBase, include_text: bool
) -> LinkedArticle:
    decisions, nils = first.decisions, placed.nils
    if placed.changed:
        decisions = [placed.changed.get(index, old) for index, old in enumerate(decisions)]
    if placed.marks:
        first, decisions, nils = with_marks(first, decisions, nils, placed.marks, kb)
    record = linked_article(
        article,
        first,
        decisions,
        nils,
        placed.revision,
        placed.story,
        placed.duplicate_of,
        kb,
        include_text,
    )
    record["id"] = placed.article
    if placed.outdated:
        record["outdated"] = True
    return record


def outcome_of(
    article: Article,
    first: FirstPass,
    placed: Placement,
    kb: KnowledgeBase,
    include_text: bool,
    *,
    encode: bool = False,
) -> Outcome:
    record = record_of(article, first, placed, kb, include_text)
    if encode:
        encoded = orjson.dumps(record)
        return Outcome(placed.article, placed.revision, encoded=encoded, outdated=placed.outdated)
    return Outcome(placed.article, placed.revision, record, outdated=placed.outdated)


def with_failures(
    articles: Sequence[Article], results: Sequence[Outcome | Exception]
) -> list[Outcome]:
    return [
        Outcome(article.id, article.revision, error=each) if isinstance(each, Exception) else each
        for article, each in zip(articles, results, strict=True)
    ]


def encoded_outcomes(
    articles: Sequence[Article],
    firsts: Sequence[FirstPass | Exception],
    placements: Sequence[Placement | Exception],
    kb: KnowledgeBase,
    include_text: bool,
) -> list[Outcome]:
    """An article that failed has its error in place of a placement."""

    def write(index: int) -> Outcome | Exception:
        first, placed = firsts[index], placements[index]
        if isinstance(placed, Exception):
            return placed
        assert isinstance(first, FirstPass)
        return outcome_of(articles[index], first, placed, kb, include_text, encode=True)

    results = isolating_failures(lambda part: list(map(write, part)), range(len(articles)))
    return with_failures(articles, results)
