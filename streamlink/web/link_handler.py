"""`POST /link`."""

import asyncio

import orjson
from aiohttp import web

from streamlink.articles.errors import BadArticle
from streamlink.articles.options import ReadOptions
from streamlink.articles.parse import parse_message
from streamlink.linking.linker import Linker
from streamlink.web.connections import CONNECTIONS

SWITCHES = {
    "explain": "Add each mention's top candidates, and why.",
    "include_text": "Put the article's title and text in the record.",
}
_BOOLEANS = {"true": True, "1": True, "": True, "false": False, "0": False}


class LinkHandler:
    """Links each article on its own, so that no caller changes what another gets.

    It links on the event loop: a hop to a thread would cost as much as a short article does.
    """

    def __init__(self, linker: Linker, read_options: ReadOptions) -> None:
        self.linker, self._read_options = linker, read_options
        self.linking = asyncio.Lock()  # held while linking, here or on the review's thread
        linker.link("The first call loads compiled code in Paris.", remember=False, explain=True)

    async def handle(self, request: web.Request) -> web.Response:
        switches = _switches(request) if request.query_string else {}
        body = await request.app[CONNECTIONS].read_body(request)
        content_type = request.headers.get("Content-Type")
        try:
            articles = parse_message(body, content_type=content_type, options=self._read_options)
            if len(articles) > 1:
                raise BadArticle(f"the body holds {len(articles)} articles; send one a request")
            async with self.linking:
                record = self.linker.link(articles[0], remember=False, **switches)
        except BadArticle as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        return web.Response(body=orjson.dumps(record), content_type="application/json")


def _switches(request: web.Request) -> dict[str, bool]:
    for name, value in request.query.items():
        if name not in SWITCHES or value.lower() not in _BOOLEANS:
            known = " and ".join(SWITCHES)
            raise web.HTTPBadRequest(text=f"{name}={value} is unknown. {known} are true or false.")
    return {name: _BOOLEANS[value.lower()] for name, value in request.query.items()}
