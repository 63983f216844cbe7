"""Keeps the Kafka clients off the subscriber's event loop.

There, a handler that blocks would stop their heartbeats, and the end of `asyncio.run` would
cancel their tasks before they could leave the group.
"""

import asyncio
import threading
from collections.abc import AsyncGenerator, Callable, Iterable
from concurrent.futures import Future
from contextlib import aclosing, suppress
from typing import TypeVar

B = TypeVar("B")
T = TypeVar("T")


async def from_own_loop(
    batches: AsyncGenerator[B, None], items: Callable[[B], Iterable[T]]
) -> AsyncGenerator[T, None]:
    """The `items` of endless `batches`. Each batch is asked for only when the last is used up."""
    loop = asyncio.new_event_loop()
    requests: asyncio.Queue[Future[B]] = asyncio.Queue()
    answering = loop.create_task(_answer(requests, batches))
    thread = threading.Thread(target=_run, args=[answering], name="subscribe", daemon=True)
    thread.start()
    try:
        while True:
            request: Future[B] = Future()
            request.set_running_or_notify_cancel()  # only `answering` is ever cancelled
            loop.call_soon_threadsafe(requests.put_nowait, request)
            for item in items(await asyncio.wrap_future(request)):
                yield item
    finally:
        loop.call_soon_threadsafe(answering.cancel)
        await asyncio.to_thread(thread.join)


async def _answer(requests: asyncio.Queue[Future[B]], batches: AsyncGenerator[B, None]) -> None:
    async with aclosing(batches):
        while True:
            request = await requests.get()
            try:
                request.set_result(await anext(batches))
            except Exception as error:
                request.set_exception(error)


def _run(task: asyncio.Task[None]) -> None:
    with asyncio.Runner(loop_factory=task.get_loop) as runner, suppress(asyncio.CancelledError):
        runner.get_loop().run_until_complete(task)
