"""The whole dashboard on a paced feed that this process links itself, with no broker.

Its KB, state folder and database are temporary, so the visitor may decide anything.
"""

import asyncio
import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path

from streamlink.articles.options import DEFAULT_OPTIONS
from streamlink.articles.parse import to_article
from streamlink.database.connection import Database
from streamlink.database.sink import Sink
from streamlink.kb.starter.build import cached_starter
from streamlink.linking.linker import Linker
from streamlink.memory.memory import Memory
from streamlink.values.article import Article
from streamlink.values.records import LinkedArticle
from streamlink.web.access import Access
from streamlink.web.app import create_app
from streamlink.web.dashboard.emerging import describe, most_emerging
from streamlink.web.dashboard.excerpts import Quoted, quote
from streamlink.web.dashboard.overview import FEED_LENGTH, News, Overview
from streamlink.web.demo import fiction
from streamlink.web.link_handler import LinkHandler
from streamlink.web.review.local_news import LocalNews
from streamlink.web.review.routes import Review
from streamlink.web.serve import keep_fresh, run_server


def serve_demo(
    articles: list[Article], *, port: int, pause: float, announce: Callable[[str], None]
) -> None:
    """Serves on loopback until Ctrl-C, and calls `announce` with the address once it listens."""
    access = Access(port=port)
    with tempfile.TemporaryDirectory(prefix="streamlink-") as scratch:
        kb, state = shutil.copytree(cached_starter(), Path(scratch, "kb")), Path(scratch, "state")
        Memory(state=state).close()
        with Database(str(Path(scratch, "news.db"))) as database, Linker.open(kb) as linker:
            news = _QuotedNews(state, Sink(database), partial(Linker.open, kb))
            start = datetime.fromisoformat(articles[0].published or "")
            news.link(list(map(to_article, fiction.past(fiction.articles(), start))))
            link = LinkHandler(linker, DEFAULT_OPTIONS)
            review = Review(news, str(kb), link.linking)
            feed = _PacedFeed(news, review, linker, articles, pause)
            app = create_app(access, link, feed, database, review)
            asyncio.run(run_server(app, access, announce, [feed.run, partial(keep_fresh, link)]))


@dataclass(frozen=True)
class _QuotedNews(LocalNews):
    quoted: dict[str, Quoted] = field(default_factory=dict)

    def store(self, records: Sequence[LinkedArticle]) -> None:
        super().store(records)
        self.quoted.update({record["id"]: quote(record) for record in records})


class _PacedFeed:
    """Starts linking at the first request, so that the visitor sees the clusters grow."""

    def __init__(
        self,
        news: _QuotedNews,
        review: Review,
        linker: Linker,
        articles: list[Article],
        pause: float,
    ) -> None:
        self._news, self._review, self._linker = news, review, linker
        self._articles, self._pause = articles, pause
        self._looked_at = asyncio.Event()

    async def run(self) -> None:
        await self._looked_at.wait()
        for batch in [[each] for each in self._articles] if self._pause else [self._articles]:
            await self._review.change(partial(self._news.link, batch))
            await asyncio.sleep(self._pause)

    def current_lag(self) -> None:
        return None

    async def fill(self, overview: Overview, seconds: float) -> None:
        self._looked_at.set()
        quoted = self._news.quoted
        feed = [quoted[each.id].excerpt for each in reversed(self._articles) if each.id in quoted]
        clusters = most_emerging(list(self._news.stored.values()))
        overview.source = "demo"
        overview.news = News(
            feed[:FEED_LENGTH], [describe(each, self._linker.kb, quoted) for each in clusters]
        )
