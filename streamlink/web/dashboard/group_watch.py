"""Keeps the dashboard's view of a consumer group up to date, through broker outages."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from streamlink.articles.options import ReadOptions
from streamlink.linking.linker import Linker
from streamlink.stream.connection import Connection
from streamlink.stream.kafka.peek import peeking
from streamlink.stream.kafka.schema_registry import SchemaRegistry
from streamlink.stream.kafka.topics import Topics, existing_topics
from streamlink.stream.kb_edits import following_edits
from streamlink.stream.monitoring.lag import GroupLag, lag_meter
from streamlink.values.errors import StreamlinkError
from streamlink.web.dashboard.group_news import GroupNews
from streamlink.web.dashboard.lag_history import SAMPLE_SECONDS, LagHistory
from streamlink.web.dashboard.overview import News, Overview

_PATIENCE_SECONDS = 20
_FRESH_SECONDS = 3  # older news is not shown: an article in it may have been withdrawn since
log = logging.getLogger(__name__)


class WatchedGroup(NamedTuple):
    connection: Connection
    name: str
    topics: Topics
    registry: SchemaRegistry | None = None


class GroupWatch:
    """Always measures the lag, and reads the output only while the dashboard is open."""

    def __init__(self, group: WatchedGroup, linker: Linker, read_options: ReadOptions) -> None:
        self._connection, self._group, self._topics, self._registry = group
        self._linker, self._read_options = linker, read_options
        self._lag: GroupLag | None = None
        self._history = LagHistory()
        self._news, self._news_time = News(), -math.inf
        self._news_arrived = asyncio.Event()
        self._looked_at = asyncio.Event()
        self._problems: dict[str, str] = {}

    def current_lag(self) -> GroupLag | None:
        return None if "lag" in self._problems else self._lag

    async def fill(self, overview: Overview, seconds: float) -> None:
        self._looked_at.set()
        if not self._has_fresh_news() and not self._problem():
            self._news_arrived.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news_arrived.wait(), _FRESH_SECONDS)
        overview.source, overview.problem = "group", self._problem()
        overview.lag, overview.history = self._lag, self._history.points(seconds)
        overview.news = self._news
        if not self._has_fresh_news():
            overview.news = News(dead_letter_count=self._news.dead_letter_count)

    def _has_fresh_news(self) -> bool:
        return time.monotonic() - self._news_time < _FRESH_SECONDS

    def _problem(self) -> str | None:
        return self._problems.get("lag") or self._problems.get("news")

    async def run(self, edits: Path) -> None:
        """Also keeps the file `edits`, which the linker reads, in step with the group's."""
        await asyncio.gather(
            self._keep_up("lag", self._measure_lag),
            self._keep_up("news", self._read_news),
            self._keep_up("KB edits", partial(self._follow_edits, edits)),
        )

    async def _keep_up(self, part: str, work: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await work()
            except Exception as error:  # whatever is on a topic, the API must go on serving
                self._report(part, error)
            await asyncio.sleep(SAMPLE_SECONDS)

    def _report(self, part: str, error: Exception) -> None:
        foreseen = isinstance(error, StreamlinkError | TimeoutError)
        problem = str(error) or f"The broker at {self._connection.broker} does not answer."
        if self._problems.get(part) != problem:
            log.warning("Cannot read the %s: %s", part, problem, exc_info=not foreseen)
        self._problems[part] = problem

    async def _measure_lag(self) -> None:
        async with lag_meter(self._connection, self._group, self._topics.input) as meter:
            while True:
                lag = await asyncio.wait_for(meter.measure(), _PATIENCE_SECONDS)
                self._lag = self._history.add(lag)
                self._problems.pop("lag", None)
                await asyncio.sleep(SAMPLE_SECONDS)

    async def _read_news(self) -> None:
        async with peeking(self._connection) as peek:
            news = GroupNews(peek, self._topics, self._linker, self._read_options, self._registry)
            while True:
                self._news = await news.look()
                self._news_time = time.monotonic()
                self._news_arrived.set()
                self._problems.pop("news", None)
                self._looked_at.clear()
                await asyncio.sleep(SAMPLE_SECONDS / 2)
                await self._looked_at.wait()

    async def _follow_edits(self, file: Path) -> None:
        if self._topics.kb_edits in await existing_topics(self._connection):
            async with following_edits(self._connection, self._topics.kb_edits, file) as follower:
                await follower
