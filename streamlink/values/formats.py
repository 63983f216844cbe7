"""Every stored format carries a version, and one newer than this release knows is refused."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

from streamlink.values.errors import StreamlinkError

Stored = TypeVar("Stored")


class NewerFormat(StreamlinkError):
    """Something was written by a later release."""


class Versioned(msgspec.Struct):
    """The part of a stored value that every version of its format has."""

    format: int


def check_format(what: str, found: int, known: int) -> None:
    if found > known:
        raise NewerFormat(
            f"{what} has format {found}, and this release reads up to {known}. "
            "Install a newer release of streamlink-news from its repository."
        )


def decode_versioned(
    data: bytes,
    kind: type[Stored],
    *,
    what: str,
    known: int,
    decode: Callable[..., Any] = msgspec.json.decode,
) -> Stored:
    """Reads the version first, since a newer format may have other fields.

    Raises NewerFormat, or msgspec.DecodeError if the data is damaged.
    """
    check_format(what, decode(data, type=Versioned).format, known)
    return decode(data, type=kind)
