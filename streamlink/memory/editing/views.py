"""Reads marked clusters: what they lead to, what they are not, and how they are published."""

from collections.abc import Callable, Iterator
from copy import copy

from msgspec.structs import replace

from streamlink.memory.clusters.cluster import Cluster
from streamlink.values.records import NilCluster

Lookup = Callable[[str], Cluster | None]


def current(identifier: str | None, get: Lookup) -> Cluster | None:
    """Follows the merges that evidence made, and the new ids of released clusters."""
    cluster = get(identifier or "")
    while cluster is not None and cluster.merged_into is not None:
        cluster = get(cluster.merged_into)
    return cluster


def survivor(cluster: Cluster, get: Lookup) -> Cluster:
    """The cluster that an editor's merges lead to."""
    while (mark := cluster.mark) and mark.same_as and not mark.entity:
        if (other := get(mark.same_as)) is None:
            break
        cluster = other
    return cluster


def whole(cluster: Cluster, get: Lookup) -> Cluster:
    """The cluster with the articles of its members. It must not be changed."""
    if cluster.mark is None or not cluster.mark.members:
        return cluster
    parts = list(with_members(cluster, get))
    first, *others = [copy(part) for part in parts if part.articles] or [copy(cluster)]
    name, core = first.name, first.core
    for other in others:
        shared = len(set(first.examples) & set(other.examples))
        first.absorb(other)
        first.articles -= shared
    first.id, first.mark, first.name, first.core = cluster.id, cluster.mark, name, core
    first.revision = max(part.revision for part in parts)
    return first


def with_members(cluster: Cluster, get: Lookup) -> Iterator[Cluster]:
    waiting = [cluster]
    for each in waiting:
        yield each
        waiting += filter(None, map(get, each.mark.members if each.mark else ()))


def entities_apart(cluster: Cluster, get: Lookup) -> set[str]:
    """The entities that the other halves of its splits have become."""
    marks = filter(None, (part.mark for part in with_members(cluster, get)))
    halves = filter(None, (current(each, get) for mark in marks for each in mark.apart))
    theirs = (survivor(half, get).mark for half in halves)
    return {mark.same_as for mark in theirs if mark and mark.same_as}


def public_record(cluster: Cluster, get: Lookup) -> NilCluster | None:
    """None once every article that named it has been withdrawn, unless a decision stands."""
    if (mark := cluster.mark) is None:
        return cluster.record()
    cluster = whole(cluster, get)
    if not (mark.same_as or mark.rejected) and cluster.articles:
        return cluster.record()
    shell = copy(cluster)
    shell.retire(copy(cluster))
    if not cluster.articles:  # its names may have come from articles that were withdrawn
        shell = replace(shell, name=mark.entity["title"] if mark.entity else shell.id, aliases=())
    record = shell.record()
    assert record is not None
    record["merged_into"] = mark.same_as or cluster.merged_into
    if mark.entity:
        record["entity"] = mark.entity
    if mark.rejected:
        record["rejected"] = True
    return record if record["merged_into"] or mark.rejected else None
