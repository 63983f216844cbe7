"""The dashboard on a paced feed that this process links itself, with no broker."""

import asyncio
from collections.abc import Callable

from streamlink.articles.options import DEFAULT_OPTIONS
from streamlink.linking.linker import Linker
from streamlink.values.article import Article
from streamlink.web.access import Access
from streamlink.web.app import create_app
from streamlink.web.dashboard.emerging import describe, most_emerging
from streamlink.web.dashboard.excerpts import Quoted, quote
from streamlink.web.dashboard.overview import FEED_LENGTH, News, Overview
from streamlink.web.link_handler import LinkHandler
from streamlink.web.serve import run_server


def serve_demo(
    open_linker: Callable[[], Linker],
    articles: list[Article],
    *,
    port: int,
    pause: float,
    announce: Callable[[str], None],
) -> None:
    """Serves on loopback until Ctrl-C, and calls `announce` with the address once it listens."""
    access = Access(port=port)
    with open_linker() as linker:
        feed = _PacedFeed(linker, articles, pause)
        app = create_app(access, LinkHandler(linker, DEFAULT_OPTIONS), feed)
        asyncio.run(run_server(app, access, announce, [feed.run]))


class _PacedFeed:
    """Starts linking at the first request, so that the visitor sees the clusters grow."""

    def __init__(self, linker: Linker, articles: list[Article], pause: float) -> None:
        self._linker, self._articles, self._pause = linker, articles, pause
        self._excerpts: dict[str, Quoted] = {}
        self._looked_at = asyncio.Event()

    async def run(self) -> None:
        await self._looked_at.wait()
        for article in self._articles:
            self._excerpts[article.id] = quote(self._linker.link(article), article)
            await asyncio.sleep(self._pause)

    def current_lag(self) -> None:
        return None

    async def fill(self, overview: Overview, seconds: float) -> None:
        self._looked_at.set()
        clusters = most_emerging(list(self._linker.memory.clusters()))
        overview.source = "demo"
        overview.news = News(
            [each.excerpt for each in reversed(self._excerpts.values())][:FEED_LENGTH],
            [describe(cluster, self._linker.kb, self._excerpts) for cluster in clusters],
        )
