"""Gives each NIL name its cluster, and counts its article there."""

from collections.abc import Sequence

import msgspec

from streamlink.memory.clusters.article_row import ArticleRow
from streamlink.memory.clusters.boilerplate import learn_passages
from streamlink.memory.clusters.cluster import (
    Cluster,
    Observation,
    as_written,
    cluster_id,
    new_cluster,
)
from streamlink.memory.clusters.index import ANY_POSITION, ClusterMatch
from streamlink.memory.clusters.matching import are_one
from streamlink.memory.clusters.retraction import leave, leave_unnamed, take_back
from streamlink.memory.clusters.tables import ClusterTables
from streamlink.memory.settings import DAY
from streamlink.text.name_variants import LONGEST_NAME, core_of
from streamlink.values.evidence import UNCOUNTED, NameEvidence
from streamlink.values.revision import newest_public

_KNOWN_CONTEXT = 0.3  # an article this similar adds nothing to its cluster's context
_ONE_STORY = 3 * DAY  # an article further apart is no rewrite, however similar
_NO_MATCH, _SEVERAL_MATCHES = -1.0, -2.0


class Search(msgspec.Struct, array_like=True, gc=False):
    """What one worker found for an article's names, which spares the others most of the search."""

    before: int  # it saw the clusters as they were before this position
    # For each name, the similarity of the one cluster that matched. Otherwise it is negative.
    similarities: list[float]


class ClusterStore(ClusterTables):
    """The same observations in the same order always give the same clusters."""

    def assign(
        self,
        seen: Observation,
        names: Sequence[NameEvidence],
        provisional: Sequence[str] = (),
        *,
        counts: bool = True,
        search: Search | None = None,
    ) -> tuple[list[Cluster], list[float]]:
        """Returns the cluster of each name and `Search.similarities`. It replaces what the article
        said before.

        `provisional` are ids that a worker has already published for these names, or that come
        with an antecedent ("" for none). One that turns out to be a second id for a known entity
        is merged into the first. A copy of another article has `counts` False: it is counted
        only in clusters that it creates. A name in boilerplate is counted in none.
        `search` is the one that gave the `provisional` ids.
        """
        cores = [core_of(name) for name in names]
        row = self.articles.get(seen.article) or ArticleRow(seen.last_used, ())
        is_revised = bool(row.clusters)
        counting = [
            None if name.passages and self._is_boilerplate(name, core, seen) else core
            for name, core in zip(names, cores, strict=True)
        ]
        joined = leave_unnamed(self, row, counting, seen) if is_revised else {}
        counted = set(joined.values())
        spellings: dict[str, tuple[str, ...]] = {}
        clusters, similarities = [], [_SEVERAL_MATCHES] * len(names)
        for place, (name, core) in enumerate(zip(names, cores, strict=True)):
            if counting[place] is None:
                clusters.append(self.look_up(seen, name))
                continue
            had = joined.get(core)
            identifier = (provisional[place] if provisional else None) or had
            found = search.similarities[place] if search and not had else _SEVERAL_MATCHES
            if found >= 0 and (cluster := self.resolve(identifier)):
                similarity = found
            else:
                # Another worker may have founded its cluster at the same time.
                since = search.before if search and found == _NO_MATCH else ANY_POSITION
                own = self.resolve(had)
                matches = (
                    [(1.0, own)] if own else self.index.matches(name, core, seen, counted, since)
                )
                cluster, similarity = self._choose(name, core, seen, matches, identifier, had)
                if len(matches) <= 1:
                    similarities[place] = similarity if cluster else _NO_MATCH
            written = as_written(name)
            if cluster is None:
                identifier = identifier or cluster_id(core, seen.article)
                cluster = self._new_cluster(
                    identifier, written, core if written is name else core_of(written), seen
                )
                counted.add(cluster.id)
            elif counts and core not in joined and cluster.id not in counted:
                self._join(cluster, seen, similarity)
                self.index.file_variant(cluster, core)
                counted.add(cluster.id)
            if cluster.id in counted:
                joined[core] = cluster.id
                if core not in spellings:
                    spellings[core] = self._support(cluster, written, row, core, seen)
            clusters.append(cluster)
        if is_revised:
            take_back(self, row, spellings, seen)
        if joined or is_revised:
            row.clusters, row.spellings = joined, spellings
            row.links, row.time = seen.entities, seen.time
            self.articles.put(seen.article, row)
        return clusters, similarities

    def note_counted(
        self, seen: Observation, names: list[NameEvidence], clusters: Sequence[str]
    ) -> None:
        """For an article that its clusters already count, so that a correction can undo it."""
        if (row := self.articles.get(seen.article)) is not None:
            row.clusters = dict(zip(map(core_of, names), clusters, strict=True))
            row.spellings = {core_of(n): _spellings(as_written(n)) for n in reversed(names)}
            row.links, row.time = seen.entities, seen.time
            self.articles.put(seen.article, row)

    def cluster_in(self, article: str | None, name: NameEvidence) -> str:
        """The id that the name has in an earlier article, or "" if it has none."""
        row = None if article is None else self.articles.get(article)
        cluster = None if row is None else self.resolve(row.clusters.get(core_of(name)))
        return "" if cluster is None else cluster.id

    def look_up(self, seen: Observation, name: NameEvidence) -> Cluster:
        """The cluster that the name would get. Nothing is changed."""
        core = core_of(name)
        if matches := self.index.matches(name, core, seen):
            return matches[0][1]
        return new_cluster(cluster_id(core, seen.article), name, core, seen)

    def _is_boilerplate(self, name: NameEvidence, core: str, seen: Observation) -> bool:
        """Also takes the name out of the articles that had it before the passage was known."""
        if name.passages == UNCOUNTED:
            return not can_count(name)
        wrong = learn_passages(self.entries, core, name.passages, seen, self._context_in)
        for article in dict.fromkeys(wrong or ()):
            if (row := self.articles.get(article)) is not None:
                earlier = Observation(
                    article, seen.position, row.time, seen.last_used, b"", row.links
                )
                leave(self, earlier, [core])
        return wrong is not None

    def _context_in(self, article: str, core: str, time: float | None) -> bytes | None:
        row = self.articles.get(article)
        if row is None or (newest := newest_public(row.history)) is None or newest.retracts:
            return None
        if time is not None and row.time is not None and abs(time - row.time) > _ONE_STORY:
            return b""
        cluster = self.resolve(row.clusters.get(core))
        return b"" if cluster is None else cluster.context

    def _new_cluster(
        self, identifier: str, name: NameEvidence, core: str, seen: Observation
    ) -> Cluster:
        """If the article came before and was forgotten, the cluster that it created is reused."""
        while (old := self.clusters.get(identifier)) and old.mark and old.merged_into:
            identifier = old.merged_into  # the old id stands for something else by now
        cluster = old and self.resolve(identifier)
        if cluster is None:
            self.add(cluster := new_cluster(identifier, name, core, seen))
            cluster.mark = old.mark if old else None
        return cluster

    def _choose(
        self,
        name: NameEvidence,
        core: str,
        seen: Observation,
        matches: list[ClusterMatch],
        wanted: str | None,
        had: str | None,
    ) -> tuple[Cluster | None, float]:
        """Returns the known cluster that the name joins, if any, and how similar they are.

        `had` is its cluster in the article's last revision. `wanted` is its provisional id, or else
        `had`. If that id has no cluster and another matches, the id is recorded as merged into it.
        """
        cluster, similarity = None, 1.0
        if matches:
            similarity, cluster = matches[0] if len(matches) == 1 else self._unite(matches, seen)
        if wanted is None or (cluster is not None and cluster.id == wanted):
            return cluster, similarity
        if (provisional := self.resolve(wanted)) is not None:
            if cluster is None or (had is None and cluster.id != provisional.id):
                return provisional, 0.0
        elif cluster is not None:
            duplicate = new_cluster(wanted, as_written(name), core, seen)
            duplicate.retire(cluster)
            self.note_change(duplicate, seen)
            self.note_change(cluster, seen)
        return cluster, similarity

    def _unite(self, matches: list[ClusterMatch], seen: Observation) -> ClusterMatch:
        """Merges the best match with others of the same name that fit well. The earliest wins."""
        best_similarity, best = matches[0]
        same = [
            cluster for similarity, cluster in matches[1:] if are_one(best, cluster, similarity)
        ]
        same = [cluster for cluster in same if not (cluster.mark or best.mark)]
        first, *later = sorted([best, *same], key=lambda cluster: (cluster.founded, cluster.id))
        for cluster in later:
            first.absorb(cluster)
            self.growth -= 1
            self.note_change(cluster, seen)
            self.note_change(first, seen)
            self.index.file(first)
        return best_similarity, first

    def _join(self, cluster: Cluster, seen: Observation, similarity: float) -> None:
        filed_at = cluster.last_used
        cluster.count(seen, new_context=similarity < _KNOWN_CONTEXT)
        self.note_change(cluster, seen)
        if cluster.last_used > filed_at and cluster.last_used // DAY != filed_at // DAY:
            self.index.file(cluster)

    def _support(
        self, cluster: Cluster, name: NameEvidence, row: ArticleRow, core: str, seen: Observation
    ) -> tuple[str, ...]:
        """Counts the name's spellings, unless the article's last revision had the same."""
        spellings = _spellings(name)
        if spellings != row.spellings.get(core):
            spellings, filed_as = cluster.add_support(spellings), cluster.core
            cluster.learn(name, spellings)
            self.note_change(cluster, seen)
            if cluster.core != filed_as:
                self.index.file(cluster)
            if name.aliases:
                self.index.file_aliases(cluster, name.aliases)
            return spellings
        return row.spellings[core]


def can_count(name: NameEvidence) -> bool:
    """False for a name that changes no cluster. A story vouches for the names that it gives."""
    return name.inherited or name.passages != UNCOUNTED


def _spellings(name: NameEvidence) -> tuple[str, ...]:
    if not name.aliases:
        return (name.name[:LONGEST_NAME],)
    return tuple(dict.fromkeys(each[:LONGEST_NAME] for each in (name.name, *name.aliases)))
