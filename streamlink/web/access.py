"""Who may call the server, and what a browser may do with its answers."""

import hmac
import ipaddress
from dataclasses import dataclass, field

from aiohttp import web

from streamlink.values.errors import StreamlinkError

SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


@dataclass(frozen=True, kw_only=True)
class Access:
    """Where the server listens, and the token that it asks for."""

    host: str = "127.0.0.1"
    port: int
    token: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if not self.token and not is_loopback(self.host):
            raise StreamlinkError(
                f"Other machines can reach {self.host!r}, so a token is required. "
                "Set STREAMLINK_TOKEN or pass --token-file."
            )
        if self.token and not (self.token.isascii() and self.token.isprintable()):
            raise StreamlinkError("The token must be one line of ASCII, to fit an HTTP header.")

    def admit(self, request: web.Request, *, public: bool) -> None:
        """Raises an HTTP error unless the caller may go on. What is `public` needs no token."""
        if not public and request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
            raise _other_site()  # an image or a script tag sends no Origin
        if not self.token:
            _require_local_caller(request)
        elif not public:
            _require_token(request, self.token)


def require_own_page(request: web.Request) -> None:
    """For a request that changes something, on top of `Access.admit`.

    No form can send JSON, and another site's script would need a preflight, which is never granted.
    """
    if request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType(text="Send this as Content-Type: application/json.")
    is_own = request.headers.get("Sec-Fetch-Site") == "same-origin"  # a proxy may change the Host
    own_origins = (None, f"http://{request.host}", f"https://{request.host}")
    if not is_own and request.headers.get("Origin") not in own_origins:
        raise _other_site()


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _require_token(request: web.Request, token: str) -> None:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    matches = hmac.compare_digest(given.strip().encode(errors="surrogateescape"), token.encode())
    if not matches or scheme.lower() != "bearer":
        raise web.HTTPUnauthorized(
            text="The token is missing or wrong. Send it as `Authorization: Bearer TOKEN`.",
            headers={"WWW-Authenticate": "Bearer"},
        )


def _require_local_caller(request: web.Request) -> None:
    """Any web page open on this machine can reach loopback, also by pointing its own name at it."""
    host = request.host
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    if not is_loopback(name):
        raise web.HTTPForbidden(
            text="Without a token this server answers only to localhost. "
            "Set STREAMLINK_TOKEN to serve it under another name."
        )
    if request.headers.get("Origin") not in (None, f"http://{host}"):
        raise _other_site()


def _other_site() -> web.HTTPForbidden:
    return web.HTTPForbidden(text="Pages of other sites may not call this server.")
