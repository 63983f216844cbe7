"""Bearer tokens for SASL OAUTHBEARER, from a command or from an OAuth 2 token endpoint."""

import asyncio
import re
import shlex
import ssl
import subprocess
import threading
import time
from collections.abc import Callable
from urllib.parse import urlsplit

from aiokafka.abc import AbstractTokenProvider

_REUSE_SECONDS = 30  # a worker opens many connections at once; tokens last for minutes
_WAIT_SECONDS = 20
_TOKEN = re.compile(r"[\w.~+/-]+=*", re.ASCII)  # RFC 6750


class TokenError(OSError):
    """Its message holds no secret. It is an OSError so that aiokafka retries the connection."""


class TokenProvider(AbstractTokenProvider):
    """Shared by all of a process's clients, whichever thread they run on."""

    def __init__(self, fetch: Callable[[], str]) -> None:
        self._fetch = fetch
        self._lock = threading.Lock()
        self._token = ""
        self._reuse_until = 0.0

    async def token(self) -> str:
        return await asyncio.to_thread(self._current)

    def _current(self) -> str:
        with self._lock:
            if time.monotonic() >= self._reuse_until:
                self._token = self._fetch()
                self._reuse_until = time.monotonic() + _REUSE_SECONDS
            return self._token


def token_from_command(command: str) -> str:
    """What the command prints. Errors never quote it or its output, which may hold secrets."""
    try:
        printed = subprocess.run(
            shlex.split(command),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_WAIT_SECONDS,
            check=True,
        ).stdout
    except subprocess.CalledProcessError as error:
        problem = f"ended with status {error.returncode}"
    except subprocess.TimeoutExpired:
        problem = f"did not end within {_WAIT_SECONDS} s"
    except (OSError, ValueError):
        problem = "cannot be started"
    else:
        if _TOKEN.fullmatch(token := printed.decode(errors="replace").strip()):
            return token
        problem = "must print a token and nothing else"
    raise TokenError(f"--sasl-token-command {problem}. Run it by hand to see why.")


def token_from_endpoint(url: str, client_id: str, secret: str, scope: str | None) -> str:
    """OAuth 2's client credentials grant."""
    import httpx

    form = {"grant_type": "client_credentials"} | ({"scope": scope} if scope else {})
    endpoint = f"the token endpoint at {urlsplit(url).hostname}"
    try:
        response = httpx.post(
            url,
            data=form,
            auth=(client_id, secret),
            timeout=_WAIT_SECONDS,
            verify=ssl.create_default_context(),
        )
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise TokenError(f"{endpoint} failed ({error}). Check --sasl-token-url.") from error
    try:
        return str(response.raise_for_status().json()["access_token"])
    except (httpx.HTTPStatusError, ValueError, LookupError, TypeError):
        raise TokenError(
            f"{endpoint} gave no token (status {response.status_code}). "
            "Check --sasl-token-url, --sasl-user, its password and --sasl-scope."
        ) from None
