"""Which clusters have to be published."""

import itertools
from collections import deque
from collections.abc import Iterable, Iterator

from streamlink.memory.clusters.cluster import Cluster
from streamlink.memory.storage.table import Table

_MOST_IDS = 30_000


class ChangeLog:
    """The ids of the clusters that changed lately.

    Every worker keeps one, so that any can take over the publishing without a full scan.
    """

    def __init__(self, clusters: Table[Cluster], complete_from: int) -> None:
        self._clusters = clusters
        self._complete_from = complete_from
        self._revisions: dict[str, int] = {}  # in rising order
        self._expired: deque[str] = deque(maxlen=_MOST_IDS)

    def note(self, changed: Iterable[Cluster], expired: Iterable[Cluster]) -> None:
        for cluster in sorted(changed, key=lambda cluster: cluster.revision):
            self._revisions.pop(cluster.id, None)
            self._revisions[cluster.id] = cluster.revision
        excess = max(0, len(self._revisions) - _MOST_IDS)
        for identifier in list(itertools.islice(self._revisions, excess)):
            self._complete_from = max(self._complete_from, self._revisions.pop(identifier) + 1)
        self._expired.extend(cluster.id for cluster in expired)

    def forget_before(self, position: int) -> None:
        self._complete_from = max(self._complete_from, position)
        self._revisions.clear()

    def since(self, position: int) -> Iterator[tuple[str, Cluster | None]]:
        """The saved clusters that changed at or after `position`; None for an expired one.

        The result is a snapshot: later changes do not show in it.
        """
        get = self._clusters.get
        gone = [(identifier, None) for identifier in self._expired if get(identifier) is None]
        self._expired.clear()
        if position < self._complete_from:
            changed = (row for row in self._clusters.items() if row[1].revision >= position)
            return itertools.chain(changed, gone)
        newest = itertools.takewhile(
            lambda i: self._revisions[i] >= position, reversed(self._revisions)
        )
        return iter([(identifier, get(identifier)) for identifier in newest] + gone)
