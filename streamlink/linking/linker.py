"""The Linker: the engine and the memory behind one call."""

import gc
import logging
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from types import GeneratorType
from typing import Any, Self, TypeVar, cast
from weakref import WeakSet

from streamlink.articles.parse import to_article
from streamlink.kb.edits.log import Edit
from streamlink.kb.records import language_warning
from streamlink.kb.store import KnowledgeBase
from streamlink.linking.batches import ArticleFeed, batched
from streamlink.linking.engine import Engine, FirstPass
from streamlink.linking.kb_changes import follow_kb
from streamlink.linking.outcomes import Placement, outcome_of, record_of, with_failures
from streamlink.linking.parallel import ReadBatch, spread
from streamlink.memory.memory import Memory
from streamlink.memory.settings import MemorySettings
from streamlink.values.article import Article, Outcome
from streamlink.values.errors import StreamlinkError, isolating_failures
from streamlink.values.records import LinkedArticle

ArticleLike = str | Mapping[str, Any] | Article
PathLike = str | Path
_Pair = tuple[Article, FirstPass]
_Result = TypeVar("_Result")
_Writer = Callable[[Article, FirstPass, Placement], _Result]

_SAVE_SECONDS = 3.0
_RETRY_SECONDS = 10.0  # after a changed KB could not be opened
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _EngineSource:
    """How to open an engine: again after a refresh, or in another process."""

    kb: PathLike
    edits: Path | None
    model: Path | None
    ner: str | None

    def open(self) -> Engine:
        return Engine(KnowledgeBase.open(self.kb, edits=self.edits), self.model, self.ner)

    def open_version(self, generation: Path, edits: Sequence[Edit]) -> Engine:
        """For a helper, which must see the KB as its parent does, whatever has changed since."""
        return Engine(KnowledgeBase(generation, edits), self.model, self.ner)


class Linker:
    """Links articles as one stream. Call it from one thread at a time."""

    def __init__(
        self,
        source: _EngineSource,
        memory: Callable[[], Memory] | Memory,
        explain: bool,
        explained_candidates: int,
        include_text: bool,
        has_state: bool,
    ) -> None:
        self._source = source
        self._engine = source.open()
        if warning := language_warning(self.kb.info.language):
            _log.warning(warning)
        self._owns_memory = callable(memory)
        self.memory = memory() if callable(memory) else memory
        self._explain = explain
        self._explained_candidates = explained_candidates
        self._include_text = include_text
        self._streams: WeakSet[GeneratorType] = WeakSet()
        self._is_closed = False
        self._has_state = has_state and self._owns_memory
        self._unsaved_since: float | None = None
        self._refresh_after = 0.0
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
            has_state=state is not None,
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
        self._check_open()
        parsed = _parsed(articles, "link_many")
        explained = self._explained(explain)
        include_text = self._include_text if include_text is None else include_text
        batches = [
            list(zip(batch, map(_or_raise, self._engine.first_pass(batch, explained)), strict=True))
            for batch in batched(parsed)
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
        revision gives no record. While it waits for input, it saves the state every few seconds.
        """

        def finish(batch: ReadBatch) -> list[LinkedArticle]:
            firsts = batch.firsts if on_refused else list(map(_or_raise, batch.firsts))
            outcomes = self._outcomes(batch.articles, firsts)
            for article, outcome in zip(batch.articles, outcomes, strict=True):
                if outcome.error is not None:
                    (on_refused or _raise)(article, outcome.error)
            return [each.record for each in outcomes if each.record and each.is_public]

        parsed = _parsed(articles, "link_stream")
        return self._held(self._spread(parsed, jobs, finish, helpers_write=False, saves=True))

    def link_batch(self, articles: Sequence[Article]) -> list[Outcome]:
        """One outcome for each article, in order. A failed article leaves the memory as it was."""
        self._check_open()
        return self._outcomes(articles, self._engine.first_pass(articles, self._explained()))

    def link_encoded(
        self,
        articles: Iterable[Article],
        jobs: int,
        *,
        saves: bool = False,
        is_stopped: Callable[[], bool] = bool,
        refreshes: bool = False,
    ) -> Iterator[list[Outcome]]:
        """As `link_batch`, for a stream on `jobs` processes, with each record as JSON.

        The other processes write the records, so the memory may be a few batches further on.
        With `saves`, it saves the state while it waits for input. Once `is_stopped`, it ends with
        the articles that it has read. With `refreshes`, it switches to a changed KB.
        """

        def finish(batch: ReadBatch) -> list[Outcome] | Future[list[Outcome]]:
            if batch.write_elsewhere is None:
                return self._outcomes(batch.articles, batch.firsts, encode=True)
            placements = self._finish_each(batch.articles, batch.firsts, lambda *each: each[-1])
            return batch.write_elsewhere(placements, self._include_text)

        return self._held(self._spread(articles, jobs, finish, True, saves, is_stopped, refreshes))

    def refresh(self) -> bool:
        """Switches to the KB's newest generation and edits. Returns whether there were any."""
        self._check_open()
        if not self.kb.is_stale():
            return False
        if any(stream.gi_suspended for stream in self._streams):
            raise StreamlinkError("A stream is using the KB. Finish or close it, then refresh.")
        old, self._engine = self._engine, self._source.open()
        self._engine.stopwatch = old.stopwatch
        old.kb.close()
        del old
        gc.collect()  # its caches refer to their owners, and would stay until a full collection
        if self._owns_memory:
            self.follow_kb()
        return True

    def try_refresh(self) -> bool:
        """As `refresh`, for a service: a KB that cannot be opened is logged, and tried later."""
        try:
            return self._is_refresh_due() and self.refresh()
        except (StreamlinkError, OSError) as error:
            _log.error("The changed KB cannot be opened, so the old one stays in use: %s", error)
            self._refresh_after = time.monotonic() + _RETRY_SECONDS
            return False

    def follow_kb(self) -> None:
        """Brings the memory's ids up to date with the KB. Call it only for a passed-in memory."""
        self._check_open()
        follow_kb(self._engine, self.memory)

    def close(self) -> None:
        """Ends any unfinished stream, and saves the memory if it has a state folder."""
        self._is_closed = True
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

    def _check_open(self) -> None:
        if self._is_closed:
            raise StreamlinkError("This Linker is closed. Open another with Linker.open.")

    def _held(self, stream: Iterator[_Result]) -> Iterator[_Result]:
        """Notes the stream, so that `close` can end it."""
        self._check_open()
        self._streams.add(cast(GeneratorType, stream))
        return stream

    def _spread(
        self,
        articles: Iterable[Article],
        jobs: int,
        finish: Callable[[ReadBatch], _Result | Future[_Result]],
        helpers_write: bool,
        saves: bool,
        is_stopped: Callable[[], bool] = bool,
        refreshes: bool = False,
    ) -> Iterator[_Result]:
        """Each version of the KB gets helpers of its own."""
        feed = ArticleFeed(articles)

        def needs_refresh() -> bool:
            if is_stopped():
                feed.close()
                return False
            return refreshes and self._is_refresh_due()

        try:
            while not feed.ended:
                if needs_refresh():
                    self.try_refresh()
                yield from spread(
                    feed,
                    self._engine,
                    partial(self._source.open_version, self.kb.folder, self.kb.standing_edits),
                    self._explained(),
                    jobs,
                    finish,
                    helpers_write,
                    on_idle=self._save_if_due if saves else lambda: None,
                    until=needs_refresh,
                )
        finally:
            feed.close()
        # The signal that stops the stream may also have ended the processes that read for it.
        if feed.failure is not None and not is_stopped():
            raise feed.failure

    def _is_refresh_due(self) -> bool:
        return time.monotonic() >= self._refresh_after and self.kb.is_stale()

    def _save_if_due(self) -> None:
        """For a stream that waits for input. A busy one is saved as its write buffer fills."""
        since = self._unsaved_since
        if self._has_state and since is not None and time.monotonic() >= since + _SAVE_SECONDS:
            self.memory.save()
            self._unsaved_since = None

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
        self._unsaved_since = self._unsaved_since or time.monotonic()
        return results


def _parsed(articles: Iterable[ArticleLike], method: str) -> Iterator[Article]:
    if isinstance(articles, str | Mapping):  # these would pass for lists of characters or keys
        raise TypeError(f"{method} takes a list of articles; for one, call link")
    return map(to_article, articles)


def _or_raise(result: FirstPass | Exception) -> FirstPass:
    if isinstance(result, Exception):
        raise result
    return result


def _raise(_: Article, error: Exception) -> None:
    raise error
