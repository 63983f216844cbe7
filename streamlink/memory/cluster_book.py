"""Gives each NIL name its cluster, and keeps the clusters up to date."""

from collections.abc import Sequence

from streamlink.memory.cluster import Cluster, Sighting, cluster_id, found
from streamlink.memory.cluster_index import ClusterIndex, Listing, Match
from streamlink.memory.name_variants import core_of
from streamlink.memory.settings import DAY
from streamlink.memory.table import Row, Rows
from streamlink.values.evidence import NameEvidence

_KNOWN_CONTEXT = 0.3  # an article this alike teaches its cluster nothing
_MERGING = 0.15  # an article this alike to two clusters of one name shows that they are one


class ArticleRow(Row):
    """What is kept of an article after it has left the window."""

    revision: str
    clusters: dict[str, str]  # core -> the cluster in which it was counted


class ClusterBook:
    """The same sightings in the same order always give the same clusters."""

    def __init__(
        self, articles: Rows[ArticleRow], clusters: Rows[Cluster], listings: Rows[Listing]
    ) -> None:
        self.articles = articles
        self.clusters = clusters
        self.index = ClusterIndex(listings, clusters)
        self.count = 0  # clusters that have articles

    def enter(
        self,
        seen: Sighting,
        names: Sequence[NameEvidence],
        promised: Sequence[str] = (),
        *,
        counts: bool = True,
    ) -> list[Cluster]:
        """Returns the cluster of each name, replacing what the article said before.

        `promised` are ids that a worker has already published for these names, or that come with
        a lent name ("" for none). One that turns out to be a second id for a known entity is
        merged into the first. A copy of another article has `counts` False: it is counted
        only in clusters that it founds.
        """
        cores = [core_of(name) for name in names]
        row = self.articles.get(seen.article)
        before = self._keep(row.clusters, cores, seen) if row and row.clusters else {}
        now = dict(before)
        counted = set(before.values())
        clusters = []
        for place, (name, core) in enumerate(zip(names, cores, strict=True)):
            identifier = (promised[place] if promised else None) or now.get(core)
            cluster, alike = self._choose(name, core, seen, identifier, now.get(core))
            if cluster is None:
                cluster = self._found(
                    identifier or cluster_id(core, seen.article), name, core, seen
                )
                counted.add(cluster.id)
            elif counts and core not in now:
                self._join(cluster, name, core, seen, alike, counted=cluster.id in counted)
                counted.add(cluster.id)
            if cluster.id in counted:
                now[core] = cluster.id
            clusters.append(cluster)
        if row is not None and now != row.clusters:
            row.clusters = now
            self.articles.put(seen.article, row)
        return clusters

    def add(self, cluster: Cluster) -> None:
        self.clusters.put(cluster.id, cluster)
        if cluster.articles:
            self.index.file(cluster)
            self.count += 1

    def replace(self, identifier: str, cluster: Cluster | None) -> None:
        """Puts a published cluster in the place of what is known under its id."""
        known = self.clusters.get(identifier)
        if known is not None and known.articles:
            self.count -= 1
            known.articles = 0
            self.clusters.put(identifier, known)
        if cluster is not None:
            self.add(cluster)

    def note_counted(self, article: str, names: list[NameEvidence], clusters: list[str]) -> None:
        """For an article that its clusters already count, so that a correction can undo it."""
        if (row := self.articles.get(article)) is not None:
            row.clusters = dict(zip(map(core_of, names), clusters, strict=True))
            self.articles.put(article, row)

    def cluster_in(self, article: str | None, name: NameEvidence) -> str:
        """The id that the name has in an earlier article, or "" if it has none."""
        row = None if article is None else self.articles.get(article)
        cluster = None if row is None else self.resolve(row.clusters.get(core_of(name)))
        return "" if cluster is None else cluster.id

    def look_up(self, seen: Sighting, name: NameEvidence) -> Cluster:
        """The cluster that the name would get. Nothing is changed."""
        core = core_of(name)
        matches = self.index.matches(core, name.type, seen.terms)
        return matches[0][1] if matches else found(cluster_id(core, seen.article), name, core, seen)

    def resolve(self, identifier: str | None) -> Cluster | None:
        """Follows merges. None for an id that is unknown, expired or withdrawn."""
        while identifier is not None and (cluster := self.clusters.get(identifier)) is not None:
            if cluster.articles:
                return cluster
            identifier = cluster.merged_into
        return None

    def _found(self, identifier: str, name: NameEvidence, core: str, seen: Sighting) -> Cluster:
        """The id is taken only if this article founded it before, and its row has been lost."""
        cluster = self.resolve(identifier)
        if cluster is None:
            self.add(cluster := found(identifier, name, core, seen))
        return cluster

    def _keep(self, before: dict[str, str], cores: list[str], seen: Sighting) -> dict[str, str]:
        """Takes a revised article out of the clusters that it no longer names."""
        named = set(cores)
        clusters = {core: live for core, old in before.items() if (live := self.resolve(old))}
        kept = {core: cluster.id for core, cluster in clusters.items() if core in named}
        left = {cluster.id: cluster for cluster in clusters.values()}
        for identifier in kept.values():
            left.pop(identifier, None)
        for cluster in left.values():
            cluster.uncount(seen.article)
            self.count -= not cluster.articles
            self._changed(cluster, seen)
        return kept

    def _choose(
        self, name: NameEvidence, core: str, seen: Sighting, wanted: str | None, had: str | None
    ) -> tuple[Cluster | None, float]:
        """Returns the known cluster that the name joins, if any, and how alike they are."""
        cluster, alike = self.resolve(had), 1.0
        if cluster is None and (matches := self.index.matches(core, name.type, seen.terms)):
            alike, cluster = matches[0] if len(matches) == 1 else self._unite(matches, seen)
        if wanted is None or (cluster is not None and cluster.id == wanted):
            return cluster, alike
        if (promised := self.resolve(wanted)) is not None:
            if cluster is None or (had is None and cluster.id != promised.id):
                return promised, 0.0
        elif cluster is not None:
            double = found(wanted, name, core, seen)
            double.retire(cluster)
            self._changed(double, seen)
        return cluster, alike

    def _unite(self, matches: list[Match], seen: Sighting) -> Match:
        """Merges the best match with others of the same name that fit well. The earliest wins."""
        best_alike, best = matches[0]
        same = [
            cluster
            for alike, cluster in matches[1:]
            if cluster.core == best.core and (alike >= _MERGING or cluster.type != "PER")
        ]
        first, *later = sorted([best, *same], key=lambda cluster: (cluster.founded, cluster.id))
        for cluster in later:
            first.absorb(cluster)
            self.count -= 1
            self._changed(cluster, seen)
            self._changed(first, seen)
        return best_alike, first

    def _join(
        self,
        cluster: Cluster,
        name: NameEvidence,
        core: str,
        seen: Sighting,
        alike: float,
        *,
        counted: bool,
    ) -> None:
        filed_as, filed_at = cluster.core, cluster.touched
        if not counted:
            cluster.count(seen, new_context=alike < _KNOWN_CONTEXT)
        if name.aliases or name.name != cluster.name:
            cluster.learn(name, core)
        moved_on = cluster.touched > filed_at and cluster.touched // DAY != filed_at // DAY
        if moved_on or cluster.core != filed_as:
            self.index.file(cluster)
        self._changed(cluster, seen)

    def _changed(self, cluster: Cluster, seen: Sighting) -> None:
        cluster.revision = seen.position
        self.clusters.put(cluster.id, cluster)
