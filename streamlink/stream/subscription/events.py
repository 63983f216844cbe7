"""What a subscriber receives."""

from dataclasses import dataclass

from streamlink.values.records import LinkedArticle


@dataclass(slots=True)
class Linked:
    """An article. If `corrects`, it replaces a revision that this subscription delivered."""

    record: LinkedArticle
    corrects: bool = False


@dataclass(slots=True)
class Withdrawn:
    """The article with this id was withdrawn."""

    id: str
    revision: str


@dataclass(slots=True)
class Merged:
    """The NIL cluster `cluster` is the same entity as `into`, which later records name."""

    cluster: str
    into: str


Event = Linked | Withdrawn | Merged
