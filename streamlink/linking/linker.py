"""The Linker: the engine and the memory behind one call."""

import gc
import logging
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar
from weakref import WeakSet

from streamlink.articles.parse import to_article
from streamlink.kb.records import language_warning
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.batches import batched
from streamlink.linking.engine import Engine, FirstPass
from streamlink.linking.kb_changes import follow_kb
from streamlink.linking.outcomes import Placement, outcome_of, record_of, with_failures
from streamlink.linking.parallel import ReadBatch, spread
from streamlink.memory.memory import Memory
from streamlink.memory.settings import MemorySettings
from streamlink.values.article import Article, Outcome
from streamlink.values.errors import isolating_failures
from streamlink.values.records import LinkedArticle

ArticleLike = str | Mapping[str, Any] | Article
PathLike = str | Path
_Pair = tuple[Article, FirstPass]
_Result = TypeVar("_Result")
_Writer = Callable[[Article, FirstPass, Placement], _Result]


@dataclass(frozen=True)
class _EngineSource:
    """How to open an engine: again after a refresh, or in another process."""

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
        if warning := language_warning(self.kb.info.language):
            logging.getLogger(__name__).warning(warning)
        self._owns_memory = callable(memory)
        self.memory = memory() if callable(memory) else memory
        self._explain = explain
        self._explained_candidates = explained_candidates
        self._include_text = include_text
        self._streams: WeakSet[Generator] = WeakSet()
        if self._owns_memory:
            self.follow_kb()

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
        include_text = self._include_text if include_text is None else include_text
        batches = [
            list(zip(batch, map(_or_raise, self._engine.first_pass(batch, explained)), strict=True))
            for batch in batched(map(to_article, articles))
        ]
        write = partial(record_of, kb=self.kb, include_text=include_text)
        records: list[LinkedArticle] = []
        while batches:  # each is dropped once it is done, to free its memory
            if remember:
                records += self._finish(batches.pop(0), explained, write)
            else:
                records += [write(*pair, Placement.alone(*pair)) for pair in batches.pop(0)]
        return records

    def link_stream(
        self,
        articles: Iterable[ArticleLike],
        *,
        jobs: int = 1,
        on_refused: Callable[[Article, Exception], None] | None = None,
    ) -> Iterator[list[LinkedArticle]]:
        """Yields records in order, a batch at a time, with flat memory, on `jobs` processes.

        `articles` is read on another thread. An article that cannot be linked, such as one with
        too many mentions, goes to `on_refused`. Without that, its error is raised. An outdated
        revision gives no record.
        """

        def finish(batch: ReadBatch) -> list[LinkedArticle]:
            firsts = batch.firsts if on_refused else list(map(_or_raise, batch.firsts))
            outcomes = self._outcomes(batch.articles, firsts)
            for article, outcome in zip(batch.articles, outcomes, strict=True):
                if outcome.error is not None:
                    (on_refused or _raise)(article, outcome.error)
            return [each.record for each in outcomes if each.record and each.is_public]

        yield from self._spread(map(to_article, articles), jobs, finish, helpers_write=False)

    def link_batch(self, articles: Sequence[Article]) -> list[Outcome]:
        """One outcome for each article, in order. A failed article leaves the memory as it was."""
        return self._outcomes(articles, self._engine.first_pass(articles, self._explained()))

    def link_encoded(self, articles: Iterable[Article], jobs: int) -> Iterator[list[Outcome]]:
        """As `link_batch`, for a stream on `jobs` processes, with each record as JSON.

        The other processes write the records, so the memory may be a few batches further on.
        """

        def finish(batch: ReadBatch) -> list[Outcome] | Future[list[Outcome]]:
            if batch.write_elsewhere is None:
                return self._outcomes(batch.articles, batch.firsts, encode=True)
            placements = self._finish_each(batch.articles, batch.firsts, lambda *each: each[-1])
            return batch.write_elsewhere(placements, self._include_text)

        return self._spread(articles, jobs, finish, helpers_write=True)

    def refresh(self) -> bool:
        """Switches to the KB's newest generation and edits. Returns whether there were any."""
        if not self.kb.is_stale():
            return False
        old, self._engine = self._engine, self._source.open()
        self._engine.stopwatch = old.stopwatch
        old.kb.close()
        del old
        gc.collect()  # its caches refer to their owners, and would stay until a full collection
        if self._owns_memory:
            self.follow_kb()
        return True

    def follow_kb(self) -> None:
        """Brings the memory's ids up to date with the KB. Call it only for a passed-in memory."""
        follow_kb(self._engine, self.memory)

    def close(self) -> None:
        """Ends any unfinished stream, and saves the memory if it has a state folder."""
        for stream in list(self._streams):
            stream.close()
        if self._owns_memory:
            self.memory.close()
        self.kb.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _explained(self, explain: bool | None = None) -> int:
        """How many candidates to explain for each mention."""
        return self._explained_candidates * (self._explain if explain is None else explain)

    def _spread(
        self,
        articles: Iterable[Article],
        jobs: int,
        finish: Callable[[ReadBatch], _Result | Future[_Result]],
        helpers_write: bool,
    ) -> Iterator[_Result]:
        engine, explained = self._engine, self._explained()
        stream = spread(articles, engine, self._source.open, explained, jobs, finish, helpers_write)
        self._streams.add(stream)
        return stream

    def _outcomes(
        self,
        articles: Sequence[Article],
        firsts: Sequence[FirstPass | Exception],
        *,
        encode: bool = False,
    ) -> list[Outcome]:
        write = partial(outcome_of, kb=self.kb, include_text=self._include_text, encode=encode)
        return with_failures(articles, self._finish_each(articles, firsts, write))

    def _finish_each(
        self,
        articles: Sequence[Article],
        firsts: Sequence[FirstPass | Exception],
        write: _Writer[_Result],
    ) -> list[_Result | Exception]:
        """Finishes the articles whose first pass succeeded. Each that fails gets its own error."""
        pairs = [(a, f) for a, f in zip(articles, firsts, strict=True) if isinstance(f, FirstPass)]
        explained = self._explained()
        done = iter(isolating_failures(lambda part: self._finish(part, explained, write), pairs))
        return [next(done) if isinstance(first, FirstPass) else first for first in firsts]

    def _finish(
        self, pairs: Sequence[_Pair], explained: int, write: _Writer[_Result]
    ) -> list[_Result]:
        """The steps after the first pass. The memory changes only if all of them succeed."""
        stopwatch = self._engine.stopwatch
        stopwatch.start()
        firsts = [first for _, first in pairs]
        with self.memory.transaction():
            tickets = self.memory.recall([first.evidence for first in firsts])
            firsts = [f.whole() if t.story else f for f, t in zip(firsts, tickets, strict=True)]
            stopwatch.lap("stories")
            final = self._engine.second_pass(firsts, [each.story for each in tickets], explained)
            stopwatch.lap("second_pass")
            clusters = list(map(self.memory.cluster, tickets, map(FirstPass.names, firsts, final)))
            stopwatch.lap("clusters")
            placements = map(Placement.of, tickets, firsts, final, clusters)
            results = [write(*pair, placed) for pair, placed in zip(pairs, placements, strict=True)]
        stopwatch.lap("records")
        return results


def _or_raise(result: FirstPass | Exception) -> FirstPass:
    if isinstance(result, Exception):
        raise result
    return result


def _raise(_: Article, error: Exception) -> None:
    raise error
