"""Finds the clusters that a name may belong to."""

from collections.abc import Collection

import msgspec

from streamlink.memory.clusters.cluster import Cluster, Observation
from streamlink.memory.clusters.matching import similarity_if_same
from streamlink.memory.storage.table import Overlay, Row
from streamlink.text.english.nicknames import names_in_handle
from streamlink.text.name_variants import loose_keys, variants_among
from streamlink.values.evidence import NameEvidence

ANY_POSITION = -1
_MOST_FILED = 12
_RECHECK = 4  # a cluster's variants are looked for again after so many articles

ClusterMatch = tuple[float, Cluster]  # the similarity of the contexts, and the cluster


class IndexEntry(Row):
    """What is filed under one key, oldest first."""

    cores: dict[str, str]  # a cluster's id -> the core of its name
    # Only under an exact core: a passage's hash -> its articles, or none once it is boilerplate.
    passages: dict[int, tuple[str, ...]] = msgspec.field(default_factory=dict)
    revision: int = 0  # the highest that a cluster had when it was filed here


class ClusterIndex:
    """Files a cluster under its exact cores, and under loose keys that its variants share."""

    def __init__(self, entries: Overlay[IndexEntry], clusters: Overlay[Cluster]) -> None:
        self._entries = entries
        self._clusters = clusters

    def matches(
        self,
        name: NameEvidence,
        core: str,
        seen: Observation,
        taken: Collection[str] = (),
        since: int = ANY_POSITION,
    ) -> list[ClusterMatch]:
        """Best first. `taken` are the clusters of the article's other names.

        Variants are tried when no cluster has this exact name, and now and then when one has.
        They are looked for only where a cluster was filed `since` that position.
        """
        entry = self._entries.get(core)
        same = self._accepted(entry.cores, name, core, seen, taken) if entry and entry.cores else []
        if same and (same[0][1].articles % _RECHECK or " " not in core):
            return same
        variants = self._variants(name, core, since)
        for _, cluster in same:
            variants.pop(cluster.id, None)
        found = same + self._accepted(variants, name, core, seen, taken) if variants else same
        if not found:
            for respaced in _respaced(name, core):
                if (entry := self._entries.get(respaced)) is not None:
                    found += self._accepted(entry.cores, name, respaced, seen, ())
        return found

    def _variants(self, name: NameEvidence, core: str, since: int) -> dict[str, str]:
        is_person = name.type == "PER"
        keys = ["~" + key for key in loose_keys(core, name.type)]
        if not is_person and " " in core:  # "New Orleans Saints" after "Saints"
            keys.append(core.rpartition(" ")[2])
        variants: dict[str, str] = {}
        for key in keys:
            if (entry := self._entries.get(key)) is not None and entry.revision >= since:
                variants |= variants_among(core, is_person, entry.cores)
        return variants

    def _accepted(
        self,
        filed: dict[str, str],
        name: NameEvidence,
        core: str,
        seen: Observation,
        taken: Collection[str],
    ) -> list[ClusterMatch]:
        matches = []
        for identifier, filed_as in filed.items():
            cluster = self._clusters.get(identifier)
            if cluster is not None and (
                cluster.articles or (cluster.mark and cluster.mark.rejected)
            ):
                similarity = similarity_if_same(
                    name,
                    core,
                    seen,
                    cluster,
                    is_exact=filed_as == core,
                    is_taken=identifier in taken,
                )
                if similarity is not None:
                    matches.append((similarity, cluster))
        if len(matches) > 1:
            matches.sort(key=lambda match: (-match[0], match[1].id))
        return matches

    def file(self, cluster: Cluster) -> None:
        """Call it when the cluster is new or renamed, and on the first use of each day."""
        core = cluster.core
        self._file_under(core, cluster, core)
        for key in loose_keys(core, cluster.type):
            self._file_under("~" + key, cluster, core)

    def file_variant(self, cluster: Cluster, core: str) -> None:
        """A full name that has joined a firm or a town is from then on one of its own."""
        if core != cluster.core and " " in core and cluster.type != "PER":
            self._file_under(core, cluster, core)

    def file_aliases(self, cluster: Cluster, aliases: tuple[str, ...]) -> None:
        """Those that no loose key finds: a given name, or an acronym that is not the initials."""
        for alias in aliases:
            core = alias.lower()
            if cluster.type == "PER":
                is_wanted = cluster.core.startswith(core + " ")
            else:
                is_wanted = alias.isupper() and core not in cluster.core
            if is_wanted and len(core) > 2 and core.isalpha():
                self._file_under(core, cluster, core)

    def _file_under(self, key: str, cluster: Cluster, core: str) -> None:
        identifier, last_used, revision = cluster.id, cluster.last_used, cluster.revision
        if (entry := self._entries.get(key)) is None:
            self._entries.put(key, IndexEntry(last_used, {identifier: core}, {}, revision))
            return
        cores = entry.cores.copy()
        cores.pop(identifier, None)
        cores[identifier] = core
        if len(cores) > _MOST_FILED:
            del cores[next(iter(cores))]
        revision = max(revision, entry.revision)
        self._entries.put(key, IndexEntry(last_used, cores, entry.passages, revision))


def _respaced(name: NameEvidence, core: str) -> list[str]:
    """The names that a handle may stand for, or a firm's two words written as one."""
    if " " not in name.name:
        return names_in_handle(name.name)
    return [core.replace(" ", "")] if name.type == "ORG" and core.count(" ") == 1 else []
