"""Finds the clusters that a name may belong to."""

from streamlink.memory.clusters.cluster import Cluster
from streamlink.memory.similarity import likeness
from streamlink.memory.storage.table import Overlay, Row
from streamlink.text.name_variants import loose_keys, name_match, variants_among
from streamlink.values.records import NameType

_MOST_LISTED = 12
_SAME_STORY = 0.1  # the likeness that a variant, or any name of a person, needs

Match = tuple[float, Cluster]  # the likeness of the contexts, and the cluster


class Listing(Row):
    """The clusters last filed under one key, oldest first: id -> core."""

    cores: dict[str, str]


class ClusterIndex:
    """Files a cluster under its exact cores, and under loose keys that its variants share."""

    def __init__(self, listings: Overlay[Listing], clusters: Overlay[Cluster]) -> None:
        self._listings = listings
        self._clusters = clusters

    def matches(self, core: str, kind: NameType, terms: bytes) -> list[Match]:
        """Best first. Variants are tried only when no cluster has the very name."""
        is_person = kind == "PER"
        listing = self._listings.get(core)
        if listing is not None and (same := self._accepted(listing.cores, core, is_person, terms)):
            return same
        variants: dict[str, str] = {}
        for key in loose_keys(core, kind):
            if (listing := self._listings.get("~" + key)) is not None:
                variants |= variants_among(core, is_person, listing.cores)
        if not is_person and " " in core:  # "New Orleans Saints" after "Saints"
            listing = self._listings.get(core.rpartition(" ")[2])
            if listing is not None:
                variants |= variants_among(core, is_person, listing.cores)
        return self._accepted(variants, core, is_person, terms) if variants else []

    def _accepted(
        self, listed: dict[str, str], core: str, is_person: bool, terms: bytes
    ) -> list[Match]:
        matches = []
        for identifier, filed_as in listed.items():
            cluster = self._clusters.get(identifier)
            if cluster is None or not cluster.articles:
                continue
            about_person = is_person or cluster.type == "PER"
            # Unrelated people share a name far more often than towns or firms do.
            if filed_as == core and not about_person:
                if len(listed) == 1:
                    return [(0.0, cluster)]
                matches.append((likeness(terms, cluster.context, core), cluster))
            # Comparing with the fullest name keeps a surname from joining a whole family.
            elif name_match(core, cluster.core, about_person):
                alike = likeness(terms, cluster.context, core)
                if alike >= _SAME_STORY:
                    matches.append((alike, cluster))
        if len(matches) > 1:
            matches.sort(key=lambda match: (-match[0], match[1].id))
        return matches

    def file(self, cluster: Cluster) -> None:
        """Call it when the cluster is new or renamed, and on the first use of each day."""
        identifier, core, last_used = cluster.id, cluster.core, cluster.last_used
        self._list(core, identifier, core, last_used)
        for key in loose_keys(core, cluster.type):
            self._list("~" + key, identifier, core, last_used)

    def _list(self, key: str, identifier: str, core: str, last_used: float) -> None:
        listing = self._listings.get(key)
        if listing is None:
            self._listings.put(key, Listing(last_used, {identifier: core}))
            return
        cores = listing.cores.copy()
        cores.pop(identifier, None)
        cores[identifier] = core
        if len(cores) > _MOST_LISTED:
            del cores[next(iter(cores))]
        self._listings.put(key, Listing(last_used, cores))
