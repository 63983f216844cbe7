"""An entity as a user or the starter KB writes it."""

from typing import Annotated

import msgspec

from streamlink.values.records import NameType

DEFAULT_POPULARITY = 20
QID_PATTERN = "^Q[1-9][0-9]*$"

ShortText = Annotated[str, msgspec.Meta(min_length=1, max_length=255)]


class Entry(msgspec.Struct, kw_only=True, frozen=True, omit_defaults=True):
    """One line of a file for `kb add`."""

    title: ShortText
    id: ShortText | None = None
    qid: Annotated[str, msgspec.Meta(pattern=QID_PATTERN, max_length=16)] | None = None
    url: Annotated[str, msgspec.Meta(pattern=r"^https?://\S+$", max_length=2000)] | None = None
    type: NameType | None = None
    description: Annotated[str, msgspec.Meta(max_length=5000)] = ""
    aliases: Annotated[tuple[ShortText, ...], msgspec.Meta(max_length=500)] = ()
    related: Annotated[tuple[ShortText, ...], msgspec.Meta(max_length=256)] = ()
    popularity: Annotated[int, msgspec.Meta(ge=1, le=100_000_000)] | None = None
