"""The rows of the clusters, of their articles and of their index, within one transaction."""

from streamlink.memory.clusters.article_row import ArticleRow
from streamlink.memory.clusters.cluster import Cluster, Observation
from streamlink.memory.clusters.index import ClusterIndex, IndexEntry
from streamlink.memory.storage.table import Overlay, Table


class ClusterTables:
    """The tables underneath change only on `commit`."""

    def __init__(
        self, articles: Table[ArticleRow], clusters: Table[Cluster], entries: Table[IndexEntry]
    ) -> None:
        self.articles = Overlay(articles)
        self.clusters = Overlay(clusters)
        self.entries = Overlay(entries)
        self.index = ClusterIndex(self.entries, self.clusters)
        self.growth = 0  # in the number of clusters that have articles

    def commit(self) -> None:
        self.articles.commit()
        self.clusters.commit()
        self.entries.commit()

    def add(self, cluster: Cluster) -> None:
        self.clusters.put(cluster.id, cluster)
        if cluster.articles:
            self.index.file(cluster)
            self.growth += 1

    def replace(self, identifier: str, cluster: Cluster | None) -> None:
        """Puts a published cluster in the place of what is known under its id."""
        known = self.clusters.get(identifier)
        if known is not None and known.articles:
            self.growth -= 1
            known.articles = 0
            self.clusters.put(identifier, known)
        if cluster is not None:
            self.add(cluster)

    def resolve(self, identifier: str | None) -> Cluster | None:
        """Follows merges. None for an id that is unknown, expired or withdrawn."""
        while identifier is not None and (cluster := self.clusters.get(identifier)) is not None:
            if cluster.articles:
                return cluster
            identifier = cluster.merged_into
        return None

    def note_change(self, cluster: Cluster, seen: Observation) -> None:
        cluster.revision = seen.position
        self.clusters.put(cluster.id, cluster)
