"""The OpenAPI description, with schemas generated from the types."""

import functools
from importlib.metadata import version
from typing import Any

import msgspec

from streamlink.linking.schemas import RECORDS
from streamlink.values.records import LinkedArticle, NilCluster
from streamlink.web.connections import MAX_BODY_BYTES
from streamlink.web.dashboard.lag_history import HISTORY_SECONDS
from streamlink.web.dashboard.overview import Overview
from streamlink.web.kb_lookup import KbEntities
from streamlink.web.link_handler import SWITCHES
from streamlink.web.review import messages

Schema = dict[str, Any]


class Failure(msgspec.Struct):
    """Why a request was refused."""

    error: str


@functools.cache
def openapi(has_database: bool = False, editing: bool = False) -> Schema:
    schemas: Schema = {}
    article, linked, overview, entities, failure = _add_types(
        schemas, [RECORDS["article"], LinkedArticle, Overview, KbEntities, Failure]
    )
    refusals = {
        "400": _answer("The request cannot be read, or is past a limit.", failure),
        "401": _answer("The token is missing or wrong.", failure),
        "403": _answer(
            "Another site sent it; or, with no token set, the Host is not local.", failure
        ),
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "streamlink", "version": version("streamlink-news")},
        "security": [{"token": []}, {}],
        "paths": {
            "/link": {"post": _link(article, linked, refusals, failure)},
            "/overview": {"get": _overview(overview, refusals)},
            "/kb": {"get": _kb(entities, refusals)},
            "/metrics": {"get": _plain("The group's lag, for Prometheus.")},
            "/healthz": {"get": _plain("The server is up.") | {"security": []}},
            **(_queries(schemas, refusals, failure) if has_database else {}),
            **(_review(schemas, refusals, failure) if editing else {}),
        },
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _add_types(schemas: Schema, types: list[Any]) -> tuple[Schema, ...]:
    """Adds the types to `schemas`, and returns a reference to each."""
    references, added = msgspec.json.schema_components(
        types, ref_template="#/components/schemas/{name}"
    )
    schemas |= added
    return references


def _link(article: Schema, linked: Schema, refusals: Schema, failure: Schema) -> Schema:
    text = {"schema": {"type": "string"}}
    content = {"application/json": {"schema": article}, "text/plain": text, "text/html": text}
    return {
        "summary": "Link one article, on its own.",
        "parameters": [
            {"name": name, "in": "query", "description": meaning, "schema": {"type": "boolean"}}
            for name, meaning in SWITCHES.items()
        ],
        "requestBody": {"required": True, "content": content},
        "responses": {
            "200": _answer("The linked article.", linked),
            **refusals,
            "413": _answer(f"The body has more than {MAX_BODY_BYTES:,} bytes.", failure),
            "503": _answer("Too many large requests are under way. Send it again.", failure),
        },
    }


def _overview(overview: Schema, refusals: Schema) -> Schema:
    minutes = {"type": "integer", "minimum": 1, "maximum": HISTORY_SECONDS // 60, "default": 5}
    return {
        "summary": "What the dashboard shows.",
        "parameters": [{"name": "minutes", "in": "query", "schema": minutes}],
        "responses": {"200": _answer("With `minutes` of history.", overview), **refusals},
    }


def _kb(entities: Schema, refusals: Schema) -> Schema:
    text = {"type": "string"}
    return {
        "summary": "Entities of the KB, by name or by id.",
        "parameters": [
            {"name": "q", "in": "query", "schema": text},
            {"name": "id", "in": "query", "schema": {"type": "array", "items": text}},
        ],
        "responses": {"200": _answer("Those that the KB has.", entities), **refusals},
    }


def _review(schemas: Schema, refusals: Schema, failure: Schema) -> Schema:
    """Adds the types of the review routes to `schemas`, and returns their paths."""
    kinds = [messages.Clusters, NilCluster, messages.Decisions, messages.Request, messages.Decided]
    clusters, cluster, decisions, request, decided = _add_types(schemas, kinds)
    refusals = refusals | {"503": _answer("The state folder or the broker is not free.", failure)}

    def get(summary: str, answer: Schema, name: str, place: str = "query") -> Schema:
        parameter = {"name": name, "in": place, "required": place == "path"}
        return {
            "summary": summary,
            "parameters": [parameter | {"schema": {"type": "string"}}],
            "responses": {"200": _answer(summary, answer), **refusals},
        }

    post = {
        "summary": "Make or undo a decision.",
        "requestBody": {"required": True, "content": {"application/json": {"schema": request}}},
        "responses": {"200": _answer("It is recorded.", decided), **refusals},
    }
    return {
        "/clusters": {
            "get": get("The emerging entities, or those with q in a name.", clusters, "q")
        },
        "/clusters/{id}": {"get": get("One emerging entity.", cluster, "id", "path")},
        "/decisions": {
            "get": get("The decisions that stand, or an article's.", decisions, "article"),
            "post": post,
        },
    }


def _plain(summary: str) -> Schema:
    content = {"text/plain": {"schema": {"type": "string"}}}
    return {"summary": summary, "responses": {"200": {"description": "Text.", "content": content}}}


def _queries(schemas: Schema, refusals: Schema, failure: Schema) -> Schema:
    """The database's routes. Their types are added to `schemas`."""
    from streamlink.web.queries import ROUTES, parameters_of

    answers = _add_types(schemas, [route.answer for route in ROUTES.values()])
    paths = {}
    for (path, route), answer in zip(ROUTES.items(), answers, strict=True):
        responses = {"200": _answer("The answer.", answer), **refusals}
        if "{id}" in path:
            responses["404"] = _answer("Nothing has this id.", failure)
        responses["503"] = _answer("The database does not answer.", failure)
        operation = {"summary": route.summary, "parameters": parameters_of(path)}
        paths[path] = {"get": operation | {"responses": responses}}
    return paths


def _answer(description: str, schema: Schema) -> Schema:
    return {"description": description, "content": {"application/json": {"schema": schema}}}
