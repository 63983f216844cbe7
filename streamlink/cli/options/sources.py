"""The files and URLs that `link` and `publish` read, and how URLs are polled."""

import re
from typing import TYPE_CHECKING, NamedTuple

import click

from streamlink.cli.options.common import INPUT_PATH, option, option_group
from streamlink.cli.options.memory import Duration
from streamlink.cli.process import stop_on_signal
from streamlink.values.errors import StreamlinkError

if TYPE_CHECKING:
    from streamlink.articles.urls.address import Address
    from streamlink.articles.urls.polling import Schedule

_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*://")


class Sources(NamedTuple):
    in_order: "list[str | Address]"

    @property
    def files(self) -> list[str]:
        return [source for source in self.in_order if isinstance(source, str)]

    @property
    def addresses(self) -> "list[Address]":
        return [source for source in self.in_order if not isinstance(source, str)]


class Polling(NamedTuple):
    every: float | None
    fetch_timeout: float

    def start(self, sources: Sources) -> "Schedule | None":
        """None if there is no URL. With --every, Ctrl-C and SIGTERM end the schedule."""
        if not sources.addresses:
            if self.every:
                raise click.UsageError("--every polls URLs; give one that starts with https://.")
            return None
        from streamlink.articles.urls.polling import Schedule

        if self.every:
            return Schedule(self.every, self.fetch_timeout, stop_on_signal())
        return Schedule(None, self.fetch_timeout)


def _sources(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> Sources:
    if not any(map(_URL.match, values)):  # httpx is loaded only for a URL
        return Sources([INPUT_PATH(value, param, ctx) for value in values or ["-"]])
    from streamlink.articles.urls.address import Address, tell_apart

    try:
        sources = Sources(
            [Address(v) if _URL.match(v) else INPUT_PATH(v, param, ctx) for v in values]
        )
    except StreamlinkError as error:
        raise click.BadParameter(str(error)) from None
    tell_apart(sources.addresses)
    return sources


sources_argument = click.argument("sources", nargs=-1, metavar="[FILE|URL]...", callback=_sources)
polling_options = option_group(
    "polling",
    Polling,
    option(
        "--every",
        type=Duration(),
        help="Keep polling the URLs this often, as in 5m, for new or changed items.",
    ),
    option(
        "--fetch-timeout",
        type=Duration(),
        default="30s",
        help="The longest that fetching one URL may take.",
    ),
)
