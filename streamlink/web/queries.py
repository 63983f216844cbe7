"""The GET routes that answer from the database."""

import asyncio
import logging
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Any, NamedTuple

import msgspec
from aiohttp import web
from msgspec import Meta

from streamlink.database import answers
from streamlink.database.connection import Database
from streamlink.database.queries import Queries
from streamlink.database.queries.scope import BadCursor, Period
from streamlink.database.queries.stories import Sort
from streamlink.values.errors import StreamlinkError
from streamlink.web.responses import json_response

_Limit = Annotated[int, Meta(ge=1, le=200, description="The most items in the answer.")]
_Cursor = Annotated[str, Meta(description="The `next` of the page before.")]
_MeaningOf = Callable[[str], str | None]
_TIME = "A day or an ISO 8601 time, in UTC unless it has a zone."
log = logging.getLogger(__name__)


class _Parameters(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """Those of a query string."""


class _Search(_Parameters):
    q: Annotated[str, Meta(description="The start of any word of a name, or an id.")]
    limit: _Limit = 20


class _InPeriod(_Parameters):
    since: Annotated[str, Meta(description=f"{_TIME} It is included.")] | None = None
    until: Annotated[str, Meta(description=f"{_TIME} It is left out.")] | None = None


class _Articles(_InPeriod):
    entity: Annotated[str, Meta(description="Any id that the entity has or had.")] | None = None
    story: str | None = None
    limit: _Limit = 20
    cursor: _Cursor | None = None


class _Trending(_Parameters):
    days: Annotated[int, Meta(ge=1, le=7, description="The length of the window.")] = 1
    limit: _Limit = 20


class _Stories(_InPeriod):
    min_articles: Annotated[int, Meta(ge=1, lt=2**31)] = 1
    sort: Sort = "latest"
    limit: _Limit = 20
    cursor: _Cursor | None = None


class Route(NamedTuple):
    query: Callable[..., object]
    parameters: type[_Parameters]
    answer: type[msgspec.Struct]
    summary: str


ROUTES = {
    "/entities": Route(Queries.search, _Search, answers.SearchResults, "Search by name."),
    "/entities/{id}": Route(
        Queries.entity, _InPeriod, answers.EntityDetails, "One entity or NIL cluster."
    ),
    "/articles": Route(Queries.articles, _Articles, answers.ArticlePage, "Articles, in pages."),
    "/articles/{id}": Route(Queries.article, _Parameters, answers.ArticleDetails, "One article."),
    "/trending": Route(
        Queries.trending, _Trending, answers.Trending, "The entities that exceed their own past."
    ),
    "/stories": Route(Queries.stories, _Stories, answers.StoryPage, "Stories, in pages."),
    "/stories/{id}": Route(Queries.story, _Parameters, answers.StoryDetails, "One story."),
}


def add_query_routes(app: web.Application, database: Database, meaning_of: _MeaningOf) -> None:
    """`meaning_of` gives the id that a name has in the KB, which knows more names than the news."""
    queries = Queries(database)
    for path, route in ROUTES.items():
        any_id = path.replace("{id}", "{id:(?s:.+)}")  # an id may be a URL
        app.router.add_get(any_id, partial(_answer, queries, meaning_of, route))


def parameters_of(path: str) -> list[dict[str, Any]]:
    """As OpenAPI lists them."""
    identifier = {"name": "id", "in": "path", "required": True, "schema": {"type": "string"}}
    listed = [identifier] if "{id}" in path else []
    for field in msgspec.structs.fields(ROUTES[path].parameters):
        schema = msgspec.json.schema(field.type)
        schema = schema.get("anyOf", [schema])[0]  # a query string has no null
        if not field.required and field.default is not None:
            schema["default"] = field.default
        parameter = {"name": field.name, "in": "query", "required": field.required}
        listed.append(parameter | {"description": schema.pop("description", ""), "schema": schema})
    return listed


async def _answer(
    queries: Queries, meaning_of: _MeaningOf, route: Route, request: web.Request
) -> web.Response:
    arguments = _arguments(request, route.parameters)
    if "q" in arguments:
        arguments["meaning"] = meaning_of(arguments["q"])
    try:
        answer = await asyncio.to_thread(route.query, queries, **arguments)
    except BadCursor as error:
        raise web.HTTPBadRequest(text=str(error)) from None
    except StreamlinkError as error:
        log.warning("%s", error)
        raise web.HTTPServiceUnavailable(
            text="The database does not answer. The server's log says why.",
            headers={"Retry-After": "5"},
        ) from None
    if answer is None:
        raise web.HTTPNotFound(text=f"No {route.query.__name__} has this id.")
    return json_response(answer)


def _arguments(request: web.Request, kind: type[_Parameters]) -> dict[str, Any]:
    """An empty value, as a form sends it, counts as none."""
    given = {name: value for name, value in request.query.items() if value}
    if repeated := [name for name in given if len(request.query.getall(name)) > 1]:
        raise web.HTTPBadRequest(text=f"{repeated[0]!r} may be given only once.")
    try:
        arguments = msgspec.structs.asdict(msgspec.convert(given, kind, strict=False))
    except (msgspec.ValidationError, UnicodeError) as error:
        known = ", ".join(kind.__struct_fields__) or "none"
        raise web.HTTPBadRequest(text=f"{error}. The parameters are: {known}.") from None
    if "since" in arguments:
        arguments["period"] = Period(*(_time(each, arguments.pop(each)) for each in Period._fields))
    return arguments | request.match_info


def _time(name: str, written: str | None) -> datetime | None:
    if written is None:
        return None
    day, clock = written[:11], written[11:].replace(" ", "+")  # a + in a URL arrives as a space
    try:
        moment = datetime.fromisoformat(day + clock)
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
        return max(moment, datetime(1, 1, 2, tzinfo=UTC))  # undated articles lie before this
    except (ValueError, OverflowError):
        raise web.HTTPBadRequest(
            text=f"{name} is a day or a time, such as 2026-03-02 or 2026-03-02T09:15:00Z."
        ) from None
