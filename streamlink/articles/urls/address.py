"""A URL that a user named. It may hold a password or a token, so only its `name` is ever shown."""

import re
from hashlib import blake2b

import httpx

from streamlink.values.errors import StreamlinkError

# A word as people write it, such as "world" or "rss2", or a short number such as a year.
_WORD = r"(?:[A-Z]?[a-z]{1,14}\d{0,2}|[A-Z]{1,4}|\d{1,4})"
_WORDS = re.compile(rf"(?:{_WORD}(?:[-_.]{_WORD})*)?")


class Address:
    def __init__(self, url: str) -> None:
        """Raises StreamlinkError, whose message does not repeat the URL."""
        scheme = url.partition(":")[0].lower()
        if scheme not in ("http", "https"):
            raise StreamlinkError(f"{scheme}: URLs are not read; give http://, https:// or a path")
        try:
            self.url = httpx.URL(url)
            is_valid = self.url.host and (self.url.port or 0) < 65536
        except (httpx.InvalidURL, UnicodeError):
            is_valid = False
        if not is_valid:
            raise StreamlinkError(
                "a URL has no valid host or port; in a password, write / ? # as %2F %3F %23"
            )
        self.name = without_secrets(self.url)
        # Stands for the URL in stored state. A short password could be guessed from its hash.
        lasting = self.url.copy_with(username=self.url.username, password="", fragment=None)
        self.key = blake2b(str(lasting).encode(), digest_size=12).digest()

    def __repr__(self) -> str:
        return self.name


def without_secrets(url: httpx.URL) -> str:
    """Leaves out the user, the password, the query, and any part of the path that is not words."""
    path = "/".join(part if _WORDS.fullmatch(part) else "…" for part in url.path.split("/"))
    return f"{url.scheme}://{url.netloc.decode()}{path}{'?…' if url.query else ''}"


def tell_apart(addresses: list[Address]) -> None:
    """Numbers the names of URLs that differ only in their hidden parts."""
    names = [address.name for address in addresses]
    for number, address in enumerate(addresses, 1):
        if names.count(address.name) > 1:
            address.name += f" (URL {number})"
