"""How the routes answer in JSON."""

import msgspec
from aiohttp import web


def json_response(value: object, status: int = 200) -> web.Response:
    body = msgspec.json.encode(value)
    return web.Response(body=body, status=status, content_type="application/json")
