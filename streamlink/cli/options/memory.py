"""Options of the story memory, for every command that has one."""

import re
from functools import partial

import click

from streamlink.cli.options.common import ANY_FOLDER, option, option_group
from streamlink.memory.settings import DAY, HOUR, MemorySettings

_UNITS = {"s": 1.0, "m": 60.0, "h": HOUR, "d": DAY}
_DEFAULTS = MemorySettings()


class Duration(click.ParamType):
    """A length of time with its unit, as seconds."""

    name = "duration"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        match = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([smhd])", value.strip().lower())
        if match is None or float(match[1]) == 0:
            self.fail(f"{value!r} is not a duration such as 90m, 48h or 30d.", param, ctx)
        return float(match[1]) * _UNITS[match[2]]


state_option = partial(option, "--state", type=ANY_FOLDER)
memory_options = option_group(
    "memory_settings",
    lambda window, window_size, cluster_expiry: MemorySettings(
        window=window, size=window_size, expiry=cluster_expiry
    ),
    option(
        "--window",
        type=Duration(),
        default=f"{_DEFAULTS.window / HOUR:g}h",
        help="How far apart in event time two articles of one story may be.",
    ),
    option(
        "--window-size",
        type=click.IntRange(1, 2_000_000),
        metavar="N",
        default=_DEFAULTS.size,
        help="The most articles that the story memory holds.",
    ),
    option(
        "--cluster-expiry",
        type=Duration(),
        default=f"{_DEFAULTS.expiry / DAY:g}d",
        help="How long a NIL cluster is kept after its last article.",
    ),
)
