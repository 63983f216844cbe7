"""Limits on the time and the memory that callers can take up, however slowly they send or read."""

import asyncio
from contextlib import suppress
from typing import cast

from aiohttp import web
from aiohttp.typedefs import Handler

from streamlink.articles.limits import MAX_RECORD_SIZE

MAX_BODY_BYTES = MAX_RECORD_SIZE
MAX_CONNECTIONS = 512
PATIENCE_SECONDS = 30.0  # for a whole request to arrive, and again for its answer to be read
_HELD_BYTES = 128_000_000  # of all uploads and unread answers
_SMALL_BODY_BYTES = 1_000_000  # larger uploads may fill only half of _HELD_BYTES
_PIECE_BYTES = 64 * 1024


class Connections:
    """A server's open connections."""

    def __init__(self) -> None:
        self._open: set[_Connection] = set()
        self._held = 0

    def watched(self, http: asyncio.Protocol) -> asyncio.Protocol:
        return _Connection(http, self._open)

    async def read_body(self, request: web.Request) -> bytes:
        """Raises an HTTP error if the body is too large, or the server holds too much already."""
        if (request.content_length or 0) > MAX_BODY_BYTES:
            raise web.HTTPRequestEntityTooLarge(MAX_BODY_BYTES, request.content_length or 0)
        chunks, size = [], 0
        try:
            async for chunk in request.content.iter_any():
                chunks.append(chunk)
                size += len(chunk)
                self._held += len(chunk)
                self._check_room(size)
            return b"".join(chunks)
        except ConnectionError:
            raise web.HTTPRequestTimeout(text="The upload was not finished.") from None
        finally:
            self._held -= size
            chunks.clear()  # an error's traceback keeps this frame alive

    @web.middleware
    async def answering(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        response = await handler(request)
        if request.transport and isinstance(own := request.transport.get_protocol(), _Connection):
            own.answered()
        body = getattr(response, "body", None)
        if isinstance(body, bytes) and len(body) > _PIECE_BYTES and request.method != "HEAD":
            return await self._send_in_pieces(request, response, body)
        return response

    async def _send_in_pieces(
        self, request: web.Request, whole: web.StreamResponse, body: bytes
    ) -> web.StreamResponse:
        """aiohttp would copy the body, and keep it until the connection's next request."""
        response = web.StreamResponse(status=whole.status, headers=whole.headers)
        response.content_length = len(body)
        self._held += len(body)
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                for start in range(0, len(body), _PIECE_BYTES):
                    await response.write(body[start : start + _PIECE_BYTES])
        finally:
            self._held -= len(body)
        return response

    def _check_room(self, body_size: int) -> None:
        if body_size > MAX_BODY_BYTES:
            raise web.HTTPRequestEntityTooLarge(MAX_BODY_BYTES, body_size)
        if self._held > (_HELD_BYTES if body_size <= _SMALL_BODY_BYTES else _HELD_BYTES // 2):
            raise web.HTTPServiceUnavailable(
                text="Too many large requests are under way. Send this one again.",
                headers={"Retry-After": "1"},
            )


CONNECTIONS = web.AppKey("connections", Connections)


class _Connection(asyncio.Protocol):
    """Passes everything on to aiohttp, which sets no deadline for headers or a body.

    The deadline moves only when a request starts or is answered, so slow sending cannot delay it.
    """

    _transport: asyncio.Transport

    def __init__(self, http: asyncio.Protocol, all_open: set["_Connection"]) -> None:
        self._http, self._open = http, all_open
        self._between_requests = True
        self._deadline = self._new_deadline()

    def answered(self) -> None:
        self._between_requests = True
        self._move_deadline()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        if len(self._open) >= MAX_CONNECTIONS:  # idle callers must not lock out a new one
            min(self._open, key=lambda other: other._deadline.when())._abort()
        self._open.add(self)
        self._http.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        if self._between_requests:
            self._between_requests = False
            self._move_deadline()
        self._http.data_received(data)

    def eof_received(self) -> bool | None:
        return self._http.eof_received()

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._open.discard(self)
        self._http.connection_lost(exc)

    def _move_deadline(self) -> None:
        self._deadline.cancel()
        self._deadline = self._new_deadline()

    def _new_deadline(self) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._abort)

    def _abort(self) -> None:
        self._open.discard(self)
        self._transport.abort()
