"""Runs the HTTP server and its background jobs until a signal, with or without a group."""

import asyncio
import logging
import signal
import tempfile
from collections.abc import Callable, Coroutine, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from aiohttp import web

from streamlink.articles.options import ReadOptions
from streamlink.linking.linker import Linker
from streamlink.stream.kafka.topics import existing_topics
from streamlink.values.errors import StreamlinkError
from streamlink.web.access import Access
from streamlink.web.app import create_app
from streamlink.web.connections import CONNECTIONS
from streamlink.web.dashboard.group_watch import GroupWatch, WatchedGroup
from streamlink.web.link_handler import LinkHandler

if TYPE_CHECKING:
    from streamlink.database.connection import Database
    from streamlink.web.review.routes import Review

_REFRESH_SECONDS = 1
log = logging.getLogger(__name__)


Job = Callable[[], Coroutine[Any, Any, None]]


class Editing(NamedTuple):
    """Where decisions go, besides the group that is watched."""

    kb: str
    state: Path | None


async def run_server(
    app: web.Application, access: Access, announce: Callable[[str], None], jobs: Sequence[Job]
) -> None:
    """Runs `jobs` beside the app. If one fails, so does the server."""
    # The article reader unpacks compressed bodies itself, within its limits.
    runner = web.AppRunner(app, access_log=None, auto_decompress=False, shutdown_timeout=2)
    await runner.setup()
    stopped = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    try:
        with closing(await _listen(runner, access)) as listener:
            host = f"[{access.host}]" if ":" in access.host else access.host
            announce(f"http://{host}:{listener.sockets[0].getsockname()[1]}/")
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(job()) for job in jobs]
                await stopped.wait()
                for task in tasks:
                    task.cancel()
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, access: Access) -> asyncio.Server:
    def connection() -> asyncio.Protocol:
        assert runner.server is not None
        return runner.app[CONNECTIONS].watched(runner.server())

    try:
        return await asyncio.get_running_loop().create_server(connection, access.host, access.port)
    except OSError as error:
        raise StreamlinkError(
            f"Cannot listen on {access.host}, port {access.port}: {error.strerror}. "
            "Choose another --port."
        ) from error


def serve(
    open_linker: Callable[..., Linker],
    access: Access,
    group: WatchedGroup | None,
    read_options: ReadOptions,
    announce: Callable[[str], None],
    database: "Database | None" = None,
    editing: Editing | None = None,
) -> None:
    """Blocks until SIGINT or SIGTERM. The broker must answer at the start; it may fail later."""
    if group:
        asyncio.run(existing_topics(group.connection))
    with tempfile.TemporaryDirectory(prefix="streamlink-") as scratch:
        edits = Path(scratch, "edits")
        with open_linker(edits=edits) as linker:
            link, review = LinkHandler(linker, read_options), None
            if editing and database:
                review = _review(editing, group, database, open_linker, link)
            jobs: list[Job] = [partial(keep_fresh, link)]
            watch = GroupWatch(group, linker, read_options) if group else None
            if watch:
                jobs.append(partial(watch.run, edits))
            app = create_app(access, link, watch, database, review)
            asyncio.run(run_server(app, access, announce, jobs))


def _review(
    editing: Editing,
    group: WatchedGroup | None,
    database: "Database",
    open_linker: Callable[..., Linker],
    link: LinkHandler,
) -> "Review":
    from streamlink.database.sink import Sink
    from streamlink.editing import RunningGroup
    from streamlink.web.review.local_news import LocalNews
    from streamlink.web.review.routes import Review

    where: LocalNews | RunningGroup | None = None
    if editing.state:
        where = LocalNews(editing.state, Sink(database), open_linker)
    elif group:
        where = RunningGroup(group.connection, group.topics)
    return Review(where, editing.kb, link.linking)


async def keep_fresh(link: LinkHandler) -> None:
    """Switches to a rebuilt or edited KB, as the workers do."""
    while True:
        await asyncio.sleep(_REFRESH_SECONDS)
        async with link.linking:
            link.linker.try_refresh()
