"""The requests and answers of the review routes."""

from datetime import UTC, datetime

import msgspec

from streamlink.values.decisions import Action, EditorDecision
from streamlink.values.records import NilCluster


class _Request(msgspec.Struct, tag_field="action", tag=str.lower, forbid_unknown_fields=True):
    pass


class Merge(_Request):
    """As `clusters merge`."""

    cluster: str
    into: str


class Split(_Request):
    """As `clusters split`."""

    cluster: str
    articles: list[str]


class Reject(_Request):
    """As `clusters reject`."""

    cluster: str


class Promote(_Request):
    """As `clusters promote`. Without `entity`, the cluster becomes a new one."""

    cluster: str
    entity: str | None = None


class Correct(_Request):
    """As `correct`. Without `entity` the words are NIL, or with `drop` no name."""

    article: str
    words: str
    entity: str | None = None
    drop: bool = False

    def __post_init__(self) -> None:
        if self.drop and self.entity is not None:
            raise ValueError("give `entity` or `drop`, not both")


class Undo(_Request):
    """As `decisions undo`."""

    number: int


Request = Merge | Split | Reject | Promote | Correct | Undo


class Decision(msgspec.Struct):
    """A decision about `subject`, a cluster's id or a name's key."""

    number: int
    made: datetime
    action: Action
    subject: str
    name: str
    articles: tuple[str, ...]
    target: str | None  # an id, "nil" or "drop"
    target_name: str | None

    @classmethod
    def of(cls, number: int, own: EditorDecision, clusters: dict[str, NilCluster]) -> "Decision":
        other = clusters.get(own.target or "")
        target_name = own.entity["title"] if own.entity else other["name"] if other else None
        made = datetime.fromtimestamp(number // 1_000_000, UTC)
        name = own.names[0]
        return cls(
            number, made, own.action, own.subject, name, own.articles, own.target, target_name
        )


class Decisions(msgspec.Struct):
    """The newest of those that stand, newest first."""

    decisions: list[Decision]


class Decided(msgspec.Struct):
    """The decision that was made or undone, and what else there is to say."""

    decision: Decision
    notes: list[str]


class Clusters(msgspec.Struct):
    """The first of `total` emerging entities, best first."""

    clusters: list[NilCluster]
    total: int
