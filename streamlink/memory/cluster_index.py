"""Finds the clusters that a name may belong to."""

from streamlink.memory.cluster import Cluster
from streamlink.memory.likeness import likeness
from streamlink.memory.name_variants import Kinship, kinship, loose_keys
from streamlink.memory.settings import DAY
from streamlink.memory.table import Row, Rows

_MOST_LISTED = 12

# How alike the contexts must be. Unrelated people share names far more often than towns or firms.
_NEEDED_FOR_PERSON = {Kinship.SAME: 0.02, Kinship.VARIANT: 0.05, Kinship.SHORT: 0.06}
_NEEDED_FOR_OTHER = {Kinship.SAME: 0.0, Kinship.VARIANT: 0.05, Kinship.SHORT: 0.1}

Match = tuple[float, Cluster]  # the likeness of the contexts, and the cluster


class Listing(Row):
    """The clusters last filed under one key, oldest first: id -> core."""

    cores: dict[str, str]


class ClusterIndex:
    """Files a cluster under its exact cores, and under loose keys that its variants share."""

    def __init__(self, listings: Rows[Listing], clusters: Rows[Cluster]) -> None:
        self._listings = listings
        self._clusters = clusters

    def matches(self, core: str, is_person: bool, terms: bytes) -> list[Match]:
        """Best first. Variants are tried only when no cluster has the very name."""
        listing = self._listings.get(core)
        if listing is not None and (same := self._accepted(listing.cores, core, is_person, terms)):
            return same
        akin: dict[str, str] = {}
        for key in loose_keys(core, is_person):
            if (listing := self._listings.get("~" + key)) is not None:
                for identifier, other in listing.cores.items():
                    if other != core and kinship(core, other, is_person):
                        akin[identifier] = other
        return self._accepted(akin, core, is_person, terms) if akin else []

    def _accepted(
        self, listed: dict[str, str], core: str, is_person: bool, terms: bytes
    ) -> list[Match]:
        matches = []
        for identifier in listed:
            cluster = self._clusters.get(identifier)
            if cluster is None or not cluster.articles:
                continue
            needed = _needed(core, is_person, cluster)
            if needed is not None and (alike := likeness(terms, cluster.context, core)) >= needed:
                matches.append((alike, cluster))
        if len(matches) > 1:
            matches.sort(key=lambda match: (-match[0], match[1].id))
        return matches

    def file(self, cluster: Cluster) -> None:
        """Call it when the cluster is new or renamed, and on the first use of each day."""
        identifier, core, touched = cluster.id, cluster.core, cluster.touched + DAY
        self._list(core, identifier, core, touched)
        for key in loose_keys(core, cluster.type == "PER"):
            self._list("~" + key, identifier, core, touched)

    def _list(self, key: str, identifier: str, core: str, touched: float) -> None:
        listing = self._listings.get(key)
        if listing is None:
            self._listings.put(key, Listing(touched, {identifier: core}))
            return
        cores = listing.cores.copy()
        cores.pop(identifier, None)
        cores[identifier] = core
        if len(cores) > _MOST_LISTED:
            del cores[next(iter(cores))]
        self._listings.put(key, Listing(max(touched, listing.touched), cores))


def _needed(core: str, is_person: bool, cluster: Cluster) -> float | None:
    """Compares with the cluster's fullest name, or a surname would join a whole family."""
    is_person = is_person or cluster.type == "PER"
    related = kinship(core, cluster.core, is_person)
    if related is None:
        return None
    if not is_person:
        return _NEEDED_FOR_OTHER[related]
    return _NEEDED_FOR_PERSON[related if " " in core else Kinship.SHORT]
