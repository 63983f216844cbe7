"""Takes out of the clusters what an article told them, when it is corrected or withdrawn."""

from collections.abc import Sequence
from copy import copy

from streamlink.memory.clusters.article_row import ArticleRow
from streamlink.memory.clusters.cluster import Cluster, Observation
from streamlink.memory.clusters.tables import ClusterTables


def leave(tables: ClusterTables, seen: Observation, cores: list[str]) -> None:
    """Takes these names of an article out of their clusters."""
    if (row := tables.articles.get(seen.article)) is not None:
        kept = leave_unnamed(tables, row, [c for c in row.clusters if c not in cores], seen)
        spellings = {core: row.spellings.get(core, ()) for core in kept}
        take_back(tables, row, spellings, seen)
        row.clusters, row.spellings = kept, spellings
        tables.articles.put(seen.article, row)


def leave_unnamed(
    tables: ClusterTables, row: ArticleRow, cores: Sequence[str | None], seen: Observation
) -> dict[str, str]:
    """Takes a revised article out of the clusters that it no longer names. Returns the rest."""
    named = set(cores)
    clusters = {core: live for core, old in row.clusters.items() if (live := tables.resolve(old))}
    row.clusters = {core: cluster.id for core, cluster in clusters.items()}
    row.spellings = {core: old for core, old in row.spellings.items() if core in clusters}
    kept = {core: identifier for core, identifier in row.clusters.items() if core in named}
    left = {cluster.id: cluster for cluster in clusters.values()}
    for identifier in kept.values():
        left.pop(identifier, None)
    for cluster in left.values():
        cluster.uncount(seen.article)
        tables.note_change(cluster, seen)
        if not cluster.articles:
            tables.growth -= 1
            _clear_merged(tables, cluster, seen)
            row.clusters = {c: i for c, i in row.clusters.items() if i != cluster.id}
    return kept


def take_back(
    tables: ClusterTables, row: ArticleRow, spellings: dict[str, tuple[str, ...]], seen: Observation
) -> None:
    """Removes from the clusters what only the article's last revision told them."""
    cleaned = set()
    kept = {identifier for core, identifier in row.clusters.items() if core in spellings}
    for core, identifier in row.clusters.items():
        if (cluster := tables.resolve(identifier)) is None:
            continue
        before = copy(cluster)
        old = row.spellings.get(core, ())
        if old is not spellings.get(core) and cluster.remove_support(old):
            tables.index.file(cluster)
            _clear_merged(tables, cluster, seen)
        if cluster.id not in cleaned:
            cleaned.add(cluster.id)
            _forget_links_and_time(tables, cluster, row, seen, stays=identifier in kept)
        if cluster != before:
            tables.note_change(cluster, seen)


def _forget_links_and_time(
    tables: ClusterTables, cluster: Cluster, row: ArticleRow, seen: Observation, *, stays: bool
) -> None:
    cluster.forget_links([link for link in row.links if not (stays and link in seen.entities)])
    cluster.count_day(row.time, -1)
    cluster.count_day(seen.time if stays else None, 1)
    if row.time is not None and not (stays and row.time == seen.time):
        rows = [tables.articles.get(each) for each in cluster.examples if each != seen.article]
        times = [other.time for other in rows if other] + [seen.time] * stays
        cluster.forget_time(row.time, [time for time in times if time is not None])


def _clear_merged(tables: ClusterTables, cluster: Cluster, seen: Observation) -> None:
    """The records of the clusters that were merged into this one show names too."""
    for merged in filter(None, map(tables.clusters.get, cluster.merged)):
        if merged.articles:  # its id has been used again
            continue
        if cluster.articles:
            merged.keep_spellings_of(cluster)
        else:
            merged.merged_into = None
        tables.note_change(merged, seen)
