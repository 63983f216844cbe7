"""What decisions have made of a cluster. `streamlink.memory.editing` sets and reads it."""

import msgspec

from streamlink.values.records import EntityRef


class Mark(msgspec.Struct, frozen=True, omit_defaults=True):
    """A marked cluster never expires, and evidence never merges it with another."""

    version: int = -1  # of the last decision about it
    same_as: str | None = None  # the id that is published in place of its own
    entity: EntityRef | None = None  # if that id is an entity's
    rejected: bool = False
    members: tuple[str, ...] = ()  # the clusters that are the same as this one
    refused: str | None = None  # an entity that an editor said it is not
    apart: tuple[str, ...] = ()  # the other half of each of its splits

    def holds_name(self, is_person: bool) -> bool:
        """Whether the cluster takes its very name in any context. People have many namesakes."""
        is_merged = bool(self.members or (self.same_as and not self.entity))
        return self.rejected or (is_merged and not is_person)


UNMARKED = Mark()
