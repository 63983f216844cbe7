"""Puts `streamlink serve` together, with or without a group to watch."""

import asyncio
import logging
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from streamlink.articles.options import ReadOptions
from streamlink.linking.linker import Linker
from streamlink.stream.kafka.topics import existing_topics
from streamlink.values.errors import StreamlinkError
from streamlink.web.app import create_app
from streamlink.web.dashboard.group_watch import GroupWatch, WatchedGroup
from streamlink.web.guard import Access
from streamlink.web.link_handler import LinkHandler
from streamlink.web.server import Job, run_server

_REFRESH_SECONDS = 1
_RETRY_SECONDS = 30
log = logging.getLogger(__name__)


def serve(
    open_linker: Callable[..., Linker],
    access: Access,
    group: WatchedGroup | None,
    read_options: ReadOptions,
    announce: Callable[[str], None],
) -> None:
    """Blocks until SIGINT or SIGTERM. The broker must answer at the start, but not ever after."""
    if group:
        asyncio.run(existing_topics(group.connection))
    with tempfile.TemporaryDirectory(prefix="streamlink-") as scratch:
        edits = Path(scratch, "edits")
        with open_linker(edits=edits) as linker:
            jobs: list[Job] = [partial(_keep_fresh, linker)]
            watch = GroupWatch(group, linker, read_options) if group else None
            if watch:
                jobs.append(partial(watch.run, edits))
            app = create_app(access, LinkHandler(linker, read_options), watch)
            asyncio.run(run_server(app, access, announce, jobs))


async def _keep_fresh(linker: Linker) -> None:
    """Switches to a rebuilt or edited KB, as the workers do."""
    while True:
        await asyncio.sleep(_REFRESH_SECONDS)
        try:
            linker.refresh()
        except (StreamlinkError, OSError) as error:
            log.warning("The changed KB cannot be opened, so the old one stays: %s", error)
            await asyncio.sleep(_RETRY_SECONDS)
