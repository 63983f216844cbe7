"""The Linker: the engine and the memory behind one call."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from streamlink.articles.limits import MAX_MENTIONS
from streamlink.articles.parse import BadArticle, to_article
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.batches import batched
from streamlink.linking.engine import Draft, Engine
from streamlink.linking.lone_clusters import apply_nil_labels, lone_clusters
from streamlink.linking.output import linked_article
from streamlink.memory.memory import Memory
from streamlink.memory.settings import MemorySettings
from streamlink.values.article import Article
from streamlink.values.evidence import Story
from streamlink.values.records import LinkedArticle

ArticleLike = str | Mapping[str, Any] | Article
PathLike = str | Path


@dataclass(frozen=True)
class _EngineSource:
    kb: PathLike
    edits: Path | None
    model: Path | None
    ner: str | None

    def open(self) -> Engine:
        return Engine(KnowledgeBase.open(self.kb, edits=self.edits), self.model, self.ner)


class Linker:
    """Links articles as one stream. Call it from one thread at a time."""

    def __init__(
        self,
        source: _EngineSource,
        memory: Callable[[], Memory] | Memory,
        explain: bool,
        explained_candidates: int,
        include_text: bool,
    ) -> None:
        self._source = source
        self._engine = source.open()
        self._owns_memory = callable(memory)
        self.memory = memory() if callable(memory) else memory
        self._explain = explain
        self._explained_candidates = explained_candidates
        self._include_text = include_text

    @classmethod
    def open(
        cls,
        kb: PathLike,
        *,
        model: PathLike | None = None,
        ner: str | None = None,
        context: bool = True,
        state: PathLike | None = None,
        explain: bool = False,
        explained_candidates: int | None = 5,
        include_text: bool = False,
        memory: Memory | None = None,
        memory_settings: MemorySettings | None = None,
        edits: Path | None = None,
    ) -> Self:
        """Opens `kb`, a KB folder or "starter".

        `state` is a folder that carries the memory from one run to the next. A `memory` that is
        passed in stays the caller's to close. Raises StreamlinkError if a part cannot be opened.
        """
        settings = memory_settings or MemorySettings()
        settings = settings if context else replace(settings, context=False)
        return cls(
            _EngineSource(kb, edits, None if model is None else Path(model), ner),
            memory or (lambda: Memory(settings, None if state is None else Path(state))),
            explain,
            explained_candidates or sys.maxsize,
            include_text,
        )

    @property
    def kb(self) -> KnowledgeBase:
        return self._engine.kb

    @property
    def stage_seconds(self) -> dict[str, float]:
        """The time that this process has spent in each stage so far."""
        return self._engine.stopwatch.seconds

    def link(self, article: ArticleLike, **options: Any) -> LinkedArticle:
        """Links a text, or an article given as a dict. Takes the options of `link_many`."""
        return self.link_many([article], **options)[0]

    def link_many(
        self,
        articles: Iterable[ArticleLike],
        *,
        remember: bool = True,
        explain: bool | None = None,
        include_text: bool | None = None,
    ) -> list[LinkedArticle]:
        """Gives one record per article, in order.

        With `remember=False` the memory is neither read nor changed. If any article is bad,
        raises BadArticle, and the memory has seen none of them.
        """
        if isinstance(articles, str | Mapping):
            raise TypeError("link_many takes a list of articles; for one, call link")
        explained = self._explained(explain)
        drafted = [
            _accepted(batch, self._engine.first_pass(batch, explained), _raise)
            for batch in batched(map(to_article, articles))
        ]
        records = []
        while drafted:
            records += self._finish(*drafted.pop(0), remember, explained, include_text)
        return records

    def link_stream(
        self,
        articles: Iterable[ArticleLike],
        *,
        jobs: int = 1,
        on_refused: Callable[[Article, BadArticle], None] | None = None,
    ) -> Iterator[list[LinkedArticle]]:
        """Yields records in order, a batch at a time, with flat memory, on `jobs` processes.

        `articles` is read on another thread. An article with too many mentions goes to
        `on_refused`, or else raises BadArticle.
        """
        from streamlink.linking.parallel import first_passes

        explained = self._explained(None)
        for batch, drafts in first_passes(
            map(to_article, articles), self._engine, self._source.open, explained, jobs
        ):
            accepted = _accepted(batch, drafts, on_refused or _raise)
            yield self._finish(*accepted, True, explained, None)

    def refresh(self) -> bool:
        """Switches to the KB's newest generation and edits. Returns whether there were any."""
        if not self.kb.is_stale():
            return False
        old, self._engine = self._engine, self._source.open()
        self._engine.stopwatch = old.stopwatch
        old.kb.close()
        return True

    def close(self) -> None:
        """Saves the memory, if it has a state folder."""
        if self._owns_memory:
            self.memory.close()
        self.kb.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _explained(self, explain: bool | None) -> int:
        return self._explained_candidates * (self._explain if explain is None else explain)

    def _finish(
        self,
        articles: Sequence[Article],
        drafts: Sequence[Draft],
        remember: bool,
        explained: int,
        include_text: bool | None,
    ) -> list[LinkedArticle]:
        stopwatch = self._engine.stopwatch
        stopwatch.start()
        evidence = [draft.evidence for draft in drafts]
        stories: Sequence[Story | None] = [None] * len(drafts)
        if remember:
            stories = self.memory.recall(evidence)
            stopwatch.lap("stories")
            final = self._engine.second_pass(drafts, stories, explained)
            stopwatch.lap("second_pass")
            nils = self.memory.cluster(evidence, final)
        else:
            nils = [lone_clusters(article) for article in evidence]
        apply_nil_labels(drafts, nils)
        stopwatch.lap("clusters")
        with_text = self._include_text if include_text is None else include_text
        records = [
            linked_article(*parts, self.kb, with_text)
            for parts in zip(articles, drafts, stories, nils, strict=True)
        ]
        stopwatch.lap("records")
        return records


def _accepted(
    articles: Sequence[Article],
    drafts: Sequence[Draft | None],
    on_refused: Callable[[Article, BadArticle], None],
) -> tuple[list[Article], list[Draft]]:
    for article, draft in zip(articles, drafts, strict=True):
        if draft is None:
            reason = f"The article has more than {MAX_MENTIONS:,} mentions. Split it."
            on_refused(article, BadArticle(reason))
    kept = [article for article, draft in zip(articles, drafts, strict=True) if draft]
    return kept, [draft for draft in drafts if draft]


def _raise(_: Article, error: BadArticle) -> None:
    raise error
