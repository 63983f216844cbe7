"""One GET request, within limits of time and size, that never leaves the URL's host."""

import asyncio
import time
from contextlib import aclosing
from hashlib import blake2b
from importlib.metadata import version
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

import httpx

from streamlink.articles.limits import MAX_RECORD_SIZE
from streamlink.articles.records.dates import is_date, read_date
from streamlink.articles.urls.address import Address, without_secrets

AT_ONCE = 64  # requests
_MOST_REDIRECTS = 5
_BYTES_IN_MEMORY = 256_000  # a larger body waits for its turn in a temporary file
_VALIDATORS = {"etag": "if-none-match", "last-modified": "if-modified-since"}


class Download(NamedTuple):
    body: IO[bytes]  # as it was sent, so perhaps compressed
    digest: bytes  # of the body
    headers: httpx.Headers
    charset: str | None
    asked_at: float  # epoch seconds

    @property
    def conditions(self) -> dict[str, str]:
        """The request headers that ask for the body only if it has changed since."""
        found = {ask: self.headers.get(told, "") for told, ask in _VALIDATORS.items()}
        return {ask: value for ask, value in found.items() if value and value.isascii()}


class Failure(NamedTuple):
    reason: str
    retry_after: float = 0  # seconds, as the server asked


Answer = Download | Failure | None  # None is "304 Not Modified"


class Fetcher(httpx.AsyncClient):
    def __init__(self, deadline: float) -> None:
        """`deadline` is the seconds that a whole fetch may take, even while data arrives."""
        super().__init__(
            headers={
                "user-agent": f"streamlink-news/{version('streamlink-news')} (feed reader)",
                "accept-encoding": "gzip",
            },
            timeout=httpx.Timeout(deadline, connect=10),
            limits=httpx.Limits(max_keepalive_connections=0),
        )
        self._deadline = deadline
        self._turns = asyncio.Semaphore(AT_ONCE)

    async def fetch(self, address: Address, conditions: dict[str, str]) -> Answer:
        try:
            async with self._turns, asyncio.timeout(self._deadline):
                return await self._follow(
                    self.build_request("GET", address.url, headers=conditions)
                )
        except httpx.ConnectTimeout:
            return Failure("cannot connect: the host does not answer; check the URL")
        except (TimeoutError, httpx.TimeoutException):
            return Failure(f"no whole answer within {self._deadline:g} s; raise --fetch-timeout")
        except httpx.ConnectError as error:
            return Failure(f"cannot connect ({error}); check the URL")
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            # The error's own text may quote the request, and so a token.
            return Failure(f"the answer is broken or cut short ({type(error).__name__})")

    async def _follow(self, request: httpx.Request) -> Answer:
        asked_at = time.time()
        for _ in range(_MOST_REDIRECTS + 1):
            async with aclosing(await self.send(request, stream=True)) as response:
                if response.next_request is None:
                    return await _answer(response, asked_at)
            if not _stays_on_host(request.url, target := response.next_request.url):
                return Failure(
                    f"it redirects to {without_secrets(target)}, which is not followed; "
                    "name that URL if you trust it"
                )
            request = response.next_request
        return Failure(f"it redirects more than {_MOST_REDIRECTS} times; check the URL")


def _stays_on_host(url: httpx.URL, target: httpx.URL) -> bool:
    """A feed may move to another path, or to HTTPS. Another port is another service."""
    is_upgrade = (url.scheme, target.scheme) == ("http", "https")
    is_same_service = (url.scheme, url.port) == (target.scheme, target.port)
    return url.raw_host == target.raw_host and (is_upgrade or is_same_service)


async def _answer(response: httpx.Response, asked_at: float) -> Answer:
    status = response.status_code
    if status == 304 and any(ask in response.request.headers for ask in _VALIDATORS.values()):
        return None
    if not response.is_success:
        reason = f"the server answers {status} {httpx.codes.get_reason_phrase(status)}"
        return Failure(reason.strip(), _retry_after(response.headers.get("retry-after", "")))
    body, digest = SpooledTemporaryFile(_BYTES_IN_MEMORY), blake2b()  # noqa: SIM115
    try:
        async for chunk in response.aiter_raw():  # httpx would expand it without any limit
            body.write(chunk)
            digest.update(chunk)
            if body.tell() > MAX_RECORD_SIZE:
                body.close()
                limit = f"the limit of {MAX_RECORD_SIZE:,} bytes"
                return Failure(f"it is larger than {limit}; download it, and name the file")
    except BaseException:
        body.close()
        raise
    return Download(body, digest.digest(), response.headers, response.charset_encoding, asked_at)


def _retry_after(header: str) -> float:
    """The header holds seconds or a date."""
    if header.isdecimal():
        return float(header)
    return read_date(header).timestamp() - time.time() if is_date(header) else 0
