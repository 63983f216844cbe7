"""Stores the cluster records, and follows the changes of id that they announce."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection

from streamlink.database import bulk, tables
from streamlink.database.writing.decoding import Cluster, ClusterUpdate, Link
from streamlink.values.decisions import NIL_PREFIX


class ClusterRow(NamedTuple):
    """A row of `clusters`. Only a cluster that stands for itself has a name."""

    id: str
    revision: int
    merged_into: str | None = None
    rejected: bool = False
    entity: str | None = None
    name: str | None = None
    type: str | None = None
    aliases: str | None = None
    articles: int = 0
    examples: str | None = None


class Outcome(NamedTuple):
    """What has become of an id."""

    id: str | None  # None if it was rejected
    entity: Link | None  # if it became one
    old_ids: list[str]  # that lead there


class Clusters:
    """The table as one transaction sees it. Call `load` before asking about an id."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._rows: dict[str, ClusterRow | None] = {}
        self._unsaved: set[str] = set()
        self.redirected: set[str] = set()  # the ids whose outcome has changed
        self.renamed: set[str] = set()  # those that have gained, changed or lost their names
        self.unnamed: set[str] = set()  # those that have lost them

    def load(self, ids: Iterable[str]) -> None:
        """Also loads the ids that they lead to."""
        while missing := set(ids).difference(self._rows):
            found = list(
                map(ClusterRow._make, bulk.read(self._connection, tables.clusters, missing))
            )
            self._rows |= dict.fromkeys(missing) | {row.id: row for row in found}
            ids = [row.merged_into for row in found if row.merged_into]

    def named(self, identifier: str) -> ClusterRow | None:
        row = self._rows[identifier]
        return row if row and row.name is not None else None

    def outcome(self, identifier: str) -> Outcome | None:
        """None if the id stands for itself."""
        old_ids, entity = [], None
        while (row := self._rows[identifier]) and (row.merged_into or row.rejected):
            old_ids.append(identifier)
            if row.merged_into is None:
                return Outcome(None, None, old_ids)
            identifier, entity = row.merged_into, row.entity
        if not old_ids:
            return None
        return Outcome(identifier, msgspec.json.decode(entity or "null", type=Link | None), old_ids)

    def apply(self, updates: Sequence[ClusterUpdate]) -> None:
        targets = [each.cluster.merged_into for each in updates if each.cluster]
        self.load([*(each.id for each in updates), *filter(None, targets)])
        for identifier, cluster in updates:
            known = self._rows[identifier]
            if cluster is None:
                # A merged cluster's record expires, but a late article may still have its id.
                if known and not (known.merged_into and identifier.startswith(NIL_PREFIX)):
                    self._set(identifier, None)
            elif (known is None or cluster.revision >= known.revision) and self._makes_way(cluster):
                self._set(identifier, _row(cluster))
        kept = [row for each in self._unsaved if (row := self._rows[each])]
        bulk.put(self._connection, tables.clusters, kept)
        bulk.delete(self._connection, tables.clusters, self._unsaved - {row.id for row in kept})
        self._unsaved.clear()

    def _makes_way(self, cluster: Cluster) -> bool:
        """An entity can take its old id back. Of two changes in a circle, the later holds."""
        into = cluster.merged_into
        if into is None or into == cluster.id:
            return into is None
        onward, target = self.outcome(into), self._rows[into]
        if onward and target and cluster.id in (*onward.old_ids, onward.id):
            if target.revision > cluster.revision:
                return False
            self._set(into, ClusterRow(into, cluster.revision))
        return True

    def _set(self, identifier: str, row: ClusterRow | None) -> None:
        blank = ClusterRow(identifier, 0)
        old, new = self._rows[identifier] or blank, row or blank
        if _direction(old) != _direction(new):
            self.redirected.add(identifier)
        if (old.name, old.type, _read(old.aliases)) != (new.name, new.type, _read(new.aliases)):
            self.renamed.add(identifier)
        if old.name is not None and new.name is None:
            self.unnamed.add(identifier)
        self._rows[identifier] = row
        self._unsaved.add(identifier)


def _row(cluster: Cluster) -> ClusterRow:
    if cluster.merged_into or cluster.rejected:
        entity = bulk.as_json(cluster.entity)
        return ClusterRow(
            cluster.id, cluster.revision, cluster.merged_into, cluster.rejected, entity
        )
    return ClusterRow(
        cluster.id,
        cluster.revision,
        name=cluster.name,
        type=cluster.type,
        aliases=bulk.as_json(cluster.aliases or None),
        articles=cluster.articles,
        examples=bulk.as_json(cluster.examples),
    )


def _direction(row: ClusterRow) -> object:
    return row.merged_into, row.rejected, _read(row.entity)


def _read(text: str | None) -> object:
    """PostgreSQL gives JSON back in a spelling of its own."""
    return text and msgspec.json.decode(text)
