"""Runs the app, and what keeps it up to date, until a signal."""

import asyncio
import signal
from collections.abc import Callable, Coroutine, Sequence
from contextlib import closing
from typing import Any

from aiohttp import web

from streamlink.values.errors import StreamlinkError
from streamlink.web.connections import CONNECTIONS
from streamlink.web.guard import Access

Job = Callable[[], Coroutine[Any, Any, None]]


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
