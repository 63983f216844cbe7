"""Finds the clusters that a name may belong to."""

from streamlink.memory.clusters.cluster import Cluster
from streamlink.memory.similarity import context_similarity
from streamlink.memory.storage.table import Overlay, Row
from streamlink.text.name_variants import loose_keys, name_match, variants_among
from streamlink.values.records import NameType

_MOST_FILED = 12
_SAME_STORY = 0.1  # the similarity needed to join by a variant, or by any name of a person

ClusterMatch = tuple[float, Cluster]  # the similarity of the contexts, and the cluster


class IndexEntry(Row):
    """The clusters last filed under one key, oldest first: id -> core of the name."""

    cores: dict[str, str]


class ClusterIndex:
    """Files a cluster under its exact cores, and under loose keys that its variants share."""

    def __init__(self, entries: Overlay[IndexEntry], clusters: Overlay[Cluster]) -> None:
        self._entries = entries
        self._clusters = clusters

    def matches(self, core: str, kind: NameType, terms: bytes) -> list[ClusterMatch]:
        """Best first. Variants are tried only when no cluster has this exact name."""
        is_person = kind == "PER"
        entry = self._entries.get(core)
        if entry is not None and (same := self._accepted(entry.cores, core, is_person, terms)):
            return same
        variants: dict[str, str] = {}
        for key in loose_keys(core, kind):
            if (entry := self._entries.get("~" + key)) is not None:
                variants |= variants_among(core, is_person, entry.cores)
        if not is_person and " " in core:  # "New Orleans Saints" after "Saints"
            entry = self._entries.get(core.rpartition(" ")[2])
            if entry is not None:
                variants |= variants_among(core, is_person, entry.cores)
        return self._accepted(variants, core, is_person, terms) if variants else []

    def _accepted(
        self, filed: dict[str, str], core: str, is_person: bool, terms: bytes
    ) -> list[ClusterMatch]:
        matches = []
        for identifier, filed_as in filed.items():
            cluster = self._clusters.get(identifier)
            if cluster is None or not cluster.articles:
                continue
            about_person = is_person or cluster.type == "PER"
            # Unrelated people share a name far more often than towns or firms do.
            if filed_as == core and not about_person:
                if len(filed) == 1:
                    return [(0.0, cluster)]
                matches.append((context_similarity(terms, cluster.context, core), cluster))
            # Comparing with the fullest name keeps a surname from joining a whole family.
            elif name_match(core, cluster.core, about_person):
                similarity = context_similarity(terms, cluster.context, core)
                if similarity >= _SAME_STORY:
                    matches.append((similarity, cluster))
        if len(matches) > 1:
            matches.sort(key=lambda match: (-match[0], match[1].id))
        return matches

    def file(self, cluster: Cluster) -> None:
        """Call it when the cluster is new or renamed, and on the first use of each day."""
        identifier, core, last_used = cluster.id, cluster.core, cluster.last_used
        self._file_under(core, identifier, core, last_used)
        for key in loose_keys(core, cluster.type):
            self._file_under("~" + key, identifier, core, last_used)

    def _file_under(self, key: str, identifier: str, core: str, last_used: float) -> None:
        entry = self._entries.get(key)
        cores = {} if entry is None else entry.cores.copy()
        cores.pop(identifier, None)
        cores[identifier] = core
        if len(cores) > _MOST_FILED:
            del cores[next(iter(cores))]
        self._entries.put(key, IndexEntry(last_used, cores))
