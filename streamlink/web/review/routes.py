"""The routes that list clusters and take an editor's decisions."""

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import TypeVar

import msgspec
from aiohttp import web

from streamlink.editing import Desk, RunningGroup, StateFolder
from streamlink.kb.edits.editor import BadEdit
from streamlink.text.name_key import name_key
from streamlink.values.errors import StreamlinkError
from streamlink.values.records import NilCluster
from streamlink.web.access import require_own_page
from streamlink.web.connections import CONNECTIONS
from streamlink.web.responses import json_response
from streamlink.web.review import messages
from streamlink.web.review.local_news import LocalNews

Result = TypeVar("Result")

_MOST_LISTED = 100
_FRESH_SECONDS = 10  # the clusters are cached this long, since they can only be read all at once
_NEXT_TIME = "It applies when the article is next linked."


class Review:
    """The review routes. `linking` is the lock that everything in this process takes to link."""

    def __init__(
        self, where: LocalNews | RunningGroup | None, kb: str, linking: asyncio.Lock
    ) -> None:
        self._where, self._desk, self._linking = where, Desk(where, kb), linking
        self._turn = asyncio.Lock()  # a state folder takes one user at a time
        self._clusters: dict[str, NilCluster] = {}
        self._read_at = -math.inf

    def add_routes(self, app: web.Application) -> None:
        app.router.add_get("/clusters", self._list_clusters)
        app.router.add_get("/clusters/{id}", self._one_cluster)
        app.router.add_get("/decisions", self._list_decisions)
        app.router.add_post("/decisions", self._decide)

    async def change(self, work: Callable[[], Result]) -> Result:
        """Runs blocking work that changes the clusters, and may link articles."""
        async with self._linking if isinstance(self._where, StateFolder) else nullcontext():
            try:
                return await self._in_turn(work)
            finally:
                self._read_at = -math.inf

    async def _in_turn(self, work: Callable[[], Result]) -> Result:
        try:
            async with self._turn:
                return await asyncio.to_thread(work)
        except BadEdit as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        except (StreamlinkError, OSError) as error:
            raise web.HTTPServiceUnavailable(text=str(error)) from None

    async def _list_clusters(self, request: web.Request) -> web.Response:
        def matching(key: str) -> list[NilCluster]:
            return [
                each
                for each in self._emerging().values()
                if not key or any(key in name_key(n) for n in (each["name"], *each["aliases"]))
            ]

        found = await self._in_turn(partial(matching, name_key(request.query.get("q", ""))))
        return json_response(messages.Clusters(found[:_MOST_LISTED], len(found)))

    async def _one_cluster(self, request: web.Request) -> web.Response:
        if (wanted := request.match_info["id"]) not in self._clusters:
            self._read_at = -math.inf
        if found := (await self._in_turn(self._emerging)).get(wanted):
            return json_response(found)
        raise web.HTTPNotFound(
            text="No such name is waiting. It may have been merged, promoted or rejected."
        )

    async def _list_decisions(self, request: web.Request) -> web.Response:
        def newest(article: str | None) -> list[messages.Decision]:
            return [
                messages.Decision.of(number, each, self._clusters)
                for number, each in reversed(self._desk.decisions().items())
                if article is None or (each.is_about_names and article in each.articles)
            ][:_MOST_LISTED]

        found = await self._in_turn(partial(newest, request.query.get("article")))
        return json_response(messages.Decisions(found))

    async def _decide(self, request: web.Request) -> web.Response:
        require_own_page(request)
        body = await request.app[CONNECTIONS].read_body(request)
        try:
            asked = msgspec.json.decode(body, type=messages.Request)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise web.HTTPBadRequest(text=f"This is no decision: {error}") from None
        return json_response(await self.change(partial(self._apply, asked)))

    def _apply(self, asked: messages.Request) -> messages.Decided:
        before = self._desk.decisions()
        if isinstance(asked, messages.Undo):
            said, number, known = self._desk.undo(asked.number), asked.number, before
        else:
            said, known = _make(self._desk, asked), self._desk.decisions()
            action = type(asked).__name__.lower()
            number = max(n for n in known.keys() - before.keys() if known[n].action == action)
        if isinstance(self._where, LocalNews):
            self._where.store_clusters()
        decision = messages.Decision.of(number, known[number], self._clusters)
        return messages.Decided(decision, said[1:] if self._where else [_NEXT_TIME])

    def _emerging(self) -> dict[str, NilCluster]:
        if time.monotonic() - self._read_at > _FRESH_SECONDS:
            self._clusters = {each["id"]: each for each in self._desk.clusters()}
            self._read_at = time.monotonic()
        return self._clusters


def _make(desk: Desk, asked: messages.Request) -> list[str]:
    match asked:
        case messages.Merge(cluster, into):
            return desk.merge(cluster, into)
        case messages.Split(cluster, articles):
            return desk.split(cluster, articles)
        case messages.Reject(cluster):
            return desk.reject(cluster)
        case messages.Promote(cluster, entity):
            return desk.promote(cluster, entity)
        case messages.Correct(article, words, entity, drop):
            return desk.correct(article, words, entity, drop=drop)
    raise AssertionError(asked)
