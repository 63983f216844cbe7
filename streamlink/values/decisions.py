"""What an editor decided about a name or a NIL cluster, and what a changed KB did to an id."""

from typing import Literal

import msgspec

from streamlink.values.records import EntityRef

NIL_PREFIX = "NIL-"
AUTOMATIC = 0  # the version of a change that no person made

# An editor makes the first six. The last two follow from a change of the KB.
Action = Literal["ignore", "correct", "merge", "split", "reject", "promote", "arrive", "rename"]
NIL, DROP = "nil", "drop"  # the targets of a correction that has no entity


class EditorDecision(msgspec.Struct, frozen=True, omit_defaults=True):
    """Of the decisions with one key the newest stands. One that is `undone` lifts the others."""

    action: Action
    subject: str  # the key of a name, or the id of a cluster or of a renamed entity
    names: tuple[str, ...] = ()  # the subject as it is written
    articles: tuple[str, ...] = ()  # the corrected one, those that are split off, or examples
    target: str | None = None  # a cluster's or an entity's id, NIL or DROP
    entity: EntityRef | None = None  # the target, if it is an entity
    entry: str | None = None  # the id of the KB entry that a promotion added
    undone: bool = False

    @property
    def is_about_names(self) -> bool:
        """Whether the engine applies it. The memory applies the others."""
        return self.action in ("ignore", "correct")

    @property
    def key(self) -> str:
        if self.is_about_names:
            return ":".join((self.action, self.subject, *self.articles))
        return f"split:{self.target}" if self.action == "split" else f"cluster:{self.subject}"


class ClusterChange(msgspec.Struct, array_like=True, tag=3):
    """A decision on its way to the memory. In a group it is an item of the evidence topic."""

    version: int
    decision: EditorDecision
