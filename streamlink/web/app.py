"""The routes of the HTTP API and the dashboard."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from prometheus_client import CONTENT_TYPE_LATEST

from streamlink.stream.monitoring.metrics import lag_metrics
from streamlink.web.access import SAFETY_HEADERS, Access
from streamlink.web.connections import CONNECTIONS, Connections
from streamlink.web.dashboard.lag_history import HISTORY_SECONDS
from streamlink.web.dashboard.overview import Overview, OverviewSource
from streamlink.web.kb_lookup import look_up, usual_meaning
from streamlink.web.link_handler import LinkHandler
from streamlink.web.openapi import openapi
from streamlink.web.responses import json_response

if TYPE_CHECKING:
    from streamlink.database.connection import Database
    from streamlink.web.review.routes import Review

STATIC = Path(__file__).with_name("static")
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_FILES = {"/": STATIC / "index.html"} | {
    f"/static/{file.relative_to(STATIC).as_posix()}": file
    for file in STATIC.rglob("*")
    if file.suffix in _TYPES
}
# These hold no data. A browser must load the page before it can ask for the token.
_PUBLIC = {"/healthz", *_FILES}


def create_app(
    access: Access,
    link: LinkHandler,
    source: OverviewSource | None,
    database: "Database | None" = None,
    review: "Review | None" = None,
) -> web.Application:
    async def overview(request: web.Request) -> web.Response:
        answer = Overview(
            kb=link.linker.kb.info.name, database=bool(database), editing=bool(review)
        )
        seconds = _history_seconds(request)
        if source:
            await source.fill(answer, seconds)
        return json_response(answer)

    async def kb(request: web.Request) -> web.Response:
        return json_response(look_up(link.linker.kb, request))

    async def metrics(_: web.Request) -> web.Response:
        body = lag_metrics(source.current_lag() if source else None)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    connections = Connections()
    app = web.Application(middlewares=[connections.answering, _guarded(access)])
    app[CONNECTIONS] = connections
    app.router.add_post("/link", link.handle)
    app.router.add_get("/overview", overview)
    app.router.add_get("/kb", kb)
    app.router.add_get("/metrics", metrics)
    app.router.add_get(
        "/openapi.json", functools.partial(_description, bool(database), bool(review))
    )
    app.router.add_get("/healthz", _health)
    for path, file in _FILES.items():
        app.router.add_get(path, functools.partial(_file, file))
    if database:
        from streamlink.web.queries import add_query_routes  # only a database needs SQLAlchemy

        add_query_routes(app, database, lambda name: usual_meaning(link.linker.kb, name))
    if review:
        review.add_routes(app)
    return app


def _guarded(access: Access) -> Middleware:
    @web.middleware
    async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            access.admit(request, public=request.path in _PUBLIC)
            response = await handler(request)
        except web.HTTPError as error:
            response = json_response({"error": error.text}, error.status)
            for name in error.headers.keys() & {"Allow", "Retry-After", "WWW-Authenticate"}:
                response.headers[name] = error.headers[name]
        response.headers.update(SAFETY_HEADERS)
        return response

    return guarded


def _history_seconds(request: web.Request) -> int:
    try:
        if 0 < (seconds := 60 * int(request.query.get("minutes", 5))) <= HISTORY_SECONDS:
            return seconds
    except ValueError:
        pass
    raise web.HTTPBadRequest(text=f"minutes is a whole number from 1 to {HISTORY_SECONDS // 60}.")


async def _description(has_database: bool, editing: bool, _: web.Request) -> web.Response:
    return json_response(openapi(has_database, editing))


async def _health(_: web.Request) -> web.Response:
    return web.Response(text="ok\n")


async def _file(file: Path, _: web.Request) -> web.Response:
    return web.Response(body=file.read_bytes(), content_type=_TYPES[file.suffix], charset="utf-8")
