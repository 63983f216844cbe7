"""An entity as a user or the starter KB writes it."""

from typing import TYPE_CHECKING, Annotated, Literal

import msgspec

from streamlink.kb.records import Gender
from streamlink.values.kinds import KINDS
from streamlink.values.records import NameType

DEFAULT_POPULARITY = 20
QID_PATTERN = "^Q[1-9][0-9]*$"
USER_WIKI = "user"  # the prefix of the id that a row gets if it has none
NEW = "new"  # as a row's `match`: the KB does not have this entity

ShortText = Annotated[str, msgspec.Meta(min_length=1, max_length=255)]
Attribute = Annotated[str, msgspec.Meta(max_length=5000)] | int | float | bool
Year = Annotated[int, msgspec.Meta(ge=-9999, le=9999)]
Latitude = Annotated[float, msgspec.Meta(ge=-90, le=90)]
Longitude = Annotated[float, msgspec.Meta(ge=-180, le=180)]
if TYPE_CHECKING:  # a type checker cannot read a Literal that is made from a table
    Kind = str
else:
    Kind = Literal[*KINDS]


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
    kind: Kind | None = None
    country: ShortText | None = None
    gender: Gender | None = None
    birth_year: Year | None = None
    death_year: Year | None = None
    coordinates: tuple[Latitude, Longitude] | None = None
    ticker: Annotated[str, msgspec.Meta(min_length=1, max_length=32)] | None = None
    match: ShortText | None = None
    attributes: Annotated[dict[ShortText, Attribute], msgspec.Meta(max_length=100)] = {}

    @property
    def stated_type(self) -> NameType | None:
        """Its `type`, or else the one that its `kind` belongs to."""
        return self.type or KINDS.get(self.kind or "")
