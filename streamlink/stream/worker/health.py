"""Whether a worker is making progress, and the HTTP endpoints that say so."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest

from streamlink.values.errors import StreamlinkError


class Health:
    """Progress is a finished batch, or the broker's answer that nothing is waiting.

    A worker is unhealthy only if it stood still while Kafka was seen to work, because a restart
    does not end an outage.
    """

    def __init__(self, stall_seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        self.stopping = False
        self.outage: str | None = None
        self.registry_outage: str | None = None  # while records wait for their schemas
        self.sharing_problem: str | None = None  # while cluster records cannot be published
        self._stall_seconds = stall_seconds
        self._clock = clock
        self._last_progress: float | None = None
        self._kafka_up_since = self._kafka_up_until = clock()
        self._ready = False

    def expect_progress(self) -> None:
        """Until this call the worker is loading, which may take any time."""
        self._last_progress = self._clock()

    def progressed(self) -> None:
        self._last_progress = self._clock()
        self._ready = True

    def probed_kafka(self, outage: str | None) -> None:
        """`outage` says why Kafka cannot serve the worker, or is None if it can."""
        self._kafka_up_until = self._clock()
        if outage or self.outage:
            self._kafka_up_since = self._kafka_up_until
        self.outage = outage

    def seconds_still(self) -> float:
        return 0 if self._last_progress is None else self._clock() - self._last_progress

    def why_unhealthy(self) -> str | None:
        if self._last_progress is None:
            return None
        unexcused = self._kafka_up_until - max(self._last_progress, self._kafka_up_since)
        return self._stall() if unexcused > self._stall_seconds else None

    def why_unready(self) -> str | None:
        if self.stopping:
            return "stopping"
        if self.outage:
            return f"waiting for Kafka: {self.outage}"
        if self.registry_outage:
            return f"waiting for the schema registry: {self.registry_outage}"
        return self.sharing_problem or (self._stall() if self._ready else "starting")

    def _stall(self) -> str | None:
        still = self.seconds_still()
        return f"no progress for {still:.0f} s" if still > self._stall_seconds else None


@asynccontextmanager
async def serving(
    health: Health, registry: CollectorRegistry, host: str, port: int
) -> AsyncIterator[None]:
    async def metrics(_: web.Request) -> web.Response:
        headers = {"Content-Type": CONTENT_TYPE_LATEST}
        return web.Response(body=generate_latest(registry), headers=headers)

    application = web.Application()
    application.router.add_get("/healthz", _probe(health.why_unhealthy))
    application.router.add_get("/readyz", _probe(health.why_unready))
    application.router.add_get("/metrics", metrics)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise StreamlinkError(
                f"Cannot listen on {host}:{port} ({error.strerror}). Choose another --port."
            ) from error
        yield
    finally:
        await runner.cleanup()


def _probe(why_not: Callable[[], str | None]) -> Callable[[web.Request], Awaitable[web.Response]]:
    async def answer(_: web.Request) -> web.Response:
        problem = why_not()
        return web.Response(status=503 if problem else 200, text=f"{problem or 'ok'}\n")

    return answer
