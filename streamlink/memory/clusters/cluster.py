"""A NIL cluster as it is stored, and as it is published."""

import hashlib
from collections import Counter
from datetime import UTC, datetime, timedelta
from functools import lru_cache

import msgspec

from streamlink.memory.clusters.mark import Mark
from streamlink.memory.clusters.naming import aliases_of, commonest_full_form
from streamlink.memory.settings import DAY
from streamlink.memory.storage.table import Row
from streamlink.memory.stories.term_index import TERMS
from streamlink.text.name_key import name_key
from streamlink.text.name_variants import LONGEST_NAME, core_of
from streamlink.text.terms import TERM
from streamlink.values.evidence import NameEvidence
from streamlink.values.records import SCHEMA, NameType, NilCluster

_MOST_COUNTRIES = 12
_MOST_SPELLINGS = 32
_MOST_MERGED = 64
_MOST_RULED_OUT = 32
_MOST_EXAMPLES = 5
_MOST_DAYS = 8
_MOST_RELATED = 24
_RELATED_SHOWN = 8
_ARTICLE_BYTES = TERMS * TERM.itemsize
_CONTEXT_BYTES = 4 * _ARTICLE_BYTES
_EPOCH = datetime.fromtimestamp(0, UTC)
_LAST_SECOND = 253_402_300_799  # of the year 9999


class Observation(msgspec.Struct, gc=False):
    """The article in which names were seen."""

    article: str
    position: int  # in the order in which all articles are clustered
    time: float | None
    last_used: float
    terms: bytes
    entities: tuple[str, ...]  # its main links
    countries: tuple[str, ...] = ()


class Cluster(Row):
    """With no `articles` it is either merged or withdrawn, and matches nothing."""

    id: str
    name: str
    core: str  # the name's key without honorific or suffix, as `core_of` gives it
    type: NameType
    founded: int  # position of its first article
    revision: int  # position of the last article that changed it
    first_seen: float | None
    last_seen: float | None
    articles: int
    examples: tuple[str, ...]
    related: tuple[str, ...]  # the links of its latest articles, with repeats
    context: bytes  # the packed terms of a few of its articles, joined
    aliases: tuple[str, ...] = ()  # once it is merged; until then they come from `support`
    merged_into: str | None = None
    # For each spelling, how many of its articles wrote that themselves.
    support: dict[str, int] = msgspec.field(default_factory=dict)
    merged: tuple[str, ...] = ()  # the ids of the clusters that it stands for
    days: dict[int, int] = msgspec.field(default_factory=dict)  # articles on its latest days
    countries: tuple[str, ...] = ()  # that its articles name, its first article's main one first
    region: str | None = None  # of a town
    mark: Mark | None = None
    ruled_out: tuple[int, ...] | None = None  # by its names; format 1 did not keep them

    def __post_init__(self) -> None:
        if self.articles and not self.support:  # format 1 did not count who wrote a spelling
            self.support = dict.fromkeys((self.name, *self.aliases), self.articles)

    def count(self, seen: Observation, *, new_context: bool) -> None:
        self.articles += 1
        self.last_used = seen.last_used
        self._extend_dates(seen.time)
        self.count_day(seen.time, 1)
        self._add_countries(seen.countries)
        self.examples = (*self.examples[1 - _MOST_EXAMPLES :], seen.article)
        self.related = (seen.entities + self.related)[:_MOST_RELATED]
        if new_context:
            self.context = (seen.terms[:_ARTICLE_BYTES] + self.context)[:_CONTEXT_BYTES]

    def uncount(self, article: str) -> None:
        self.articles -= 1
        self.examples = tuple(example for example in self.examples if example != article)

    def count_day(self, time: float | None, articles: int) -> None:
        """Adds articles to the day of `time`, or takes them away."""
        if time is None:
            return
        day, days = int(time // DAY), self.days.copy()
        days[day] = days.get(day, 0) + articles
        if days[day] <= 0:
            del days[day]
        elif len(days) > _MOST_DAYS:
            del days[min(days)]
        self.days = days

    def forget_links(self, entities: list[str]) -> None:
        related = list(self.related)
        for entity in entities:
            if entity in related:
                related.remove(entity)
        self.related = tuple(related)

    def forget_time(self, time: float | None, times_of_examples: list[float]) -> None:
        """Takes a removed article's date out of `first_seen` and `last_seen`.

        Only the examples' dates are known, so `first_seen` stays if the cluster has older articles.
        """
        if time == self.last_seen and (times_of_examples or len(self.examples) == self.articles):
            self.last_seen = max(times_of_examples, default=None)
        if time == self.first_seen and len(self.examples) == self.articles:
            self.first_seen = min(times_of_examples, default=None)

    def add_support(self, spellings: tuple[str, ...]) -> tuple[str, ...]:
        """Counts one article's spellings. Returns those that there was room for."""
        self.support = support = self.support.copy()
        counted = []
        for spelling in spellings:
            if spelling in support or len(support) < _MOST_SPELLINGS or spelling == self.name:
                support[spelling] = support.get(spelling, 0) + 1
                counted.append(spelling)
        return tuple(counted)

    def remove_support(self, spellings: tuple[str, ...]) -> bool:
        """Drops each spelling that no article writes any more. Returns whether there was one."""
        support = Counter(self.support)
        support.subtract(spellings)
        # If no counted spelling is left, the cluster's id stands in as its name.
        self.support = dict(+support) or {self.id: 1}
        if all(spelling in self.support for spelling in spellings):
            return False
        self.keep_spellings_of(self)
        return True

    def keep_spellings_of(self, other: "Cluster") -> None:
        """Leaves it only a name and aliases that an article of `other` wrote."""
        support = other.support
        self.aliases = tuple(alias for alias in self.aliases if alias in support)
        if self.name not in support:
            self._rename(commonest_full_form(support, support, self.type), self.type)

    def learn(self, name: NameEvidence, spellings: tuple[str, ...]) -> None:
        """Call it once the name's `spellings` are counted, since one may now be the commonest."""
        self.region = self.region or name.region
        self._rule_out(name.ruled_out)
        if spellings != (self.name,):
            best = commonest_full_form((self.name, *spellings), self.support, name.type)
            if best != self.name:
                self._rename(best, name.type)

    def absorb(self, other: "Cluster") -> None:
        self.articles += other.articles
        self.last_used = max(self.last_used, other.last_used)
        self.support = dict(Counter(self.support) + Counter(other.support))
        self._extend_dates(other.first_seen)
        self._extend_dates(other.last_seen)
        for day, articles in other.days.items():
            self.count_day(day * DAY, articles)
        self.examples = tuple(dict.fromkeys(self.examples + other.examples))[-_MOST_EXAMPLES:]
        self.related = (other.related + self.related)[:_MOST_RELATED]
        self.context = (other.context[: 2 * _ARTICLE_BYTES] + self.context)[:_CONTEXT_BYTES]
        self._add_countries(other.countries)
        self.region = self.region or other.region
        self._rule_out(other.ruled_out)
        self._rename(
            commonest_full_form((self.name, other.name), self.support, self.type), self.type
        )
        other.retire(self)

    def retire(self, successor: "Cluster") -> None:
        """Leaves only a pointer to the cluster that it was merged into."""
        self.aliases = self.shown_aliases()
        self.merged_into, self.last_used = successor.id, successor.last_used
        successor.merged = (*successor.merged, *self.merged, self.id)[-_MOST_MERGED:]
        self.articles, self.examples, self.related, self.context = 0, (), (), b""
        self.support, self.merged, self.days = {}, (), {}

    def _rename(self, name: str, kind: NameType) -> None:
        self.name, self.type, self.core = name, kind, core_of(name_evidence(name, kind))

    def _add_countries(self, countries: tuple[str, ...]) -> None:
        if countries and countries != self.countries:
            self.countries = tuple(dict.fromkeys(self.countries + countries))[:_MOST_COUNTRIES]

    def _rule_out(self, entities: tuple[int, ...] | None) -> None:
        if entities and entities != self.ruled_out:
            both = (*entities, *(self.ruled_out or ()))
            self.ruled_out = tuple(dict.fromkeys(both))[:_MOST_RULED_OUT]

    def _extend_dates(self, time: float | None) -> None:
        if time is not None:
            self.first_seen = time if self.first_seen is None else min(self.first_seen, time)
            self.last_seen = time if self.last_seen is None else max(self.last_seen, time)

    def shown_aliases(self) -> tuple[str, ...]:
        return aliases_of(self.name, self.support, self.type) if self.articles else self.aliases

    def record(self) -> NilCluster | None:
        """None once every article that named it has been withdrawn or corrected."""
        if not self.articles and self.merged_into is None:
            return None
        return {
            "schema": SCHEMA,
            "id": self.id,
            "revision": self.revision,
            "name": self.name,
            "aliases": [alias for alias in self.shown_aliases() if alias != self.name],
            "type": self.type,
            "first_seen": None if self.first_seen is None else _iso(self.first_seen),
            "last_seen": None if self.last_seen is None else _iso(self.last_seen),
            "articles": self.articles,
            "related": _commonest_first(self.related)[:_RELATED_SHOWN],
            "examples": list(self.examples),
            "merged_into": self.merged_into,
            "daily_articles": {_iso(day * DAY)[:10]: n for day, n in sorted(self.days.items())},
        }


def cluster_id(core: str, article: str) -> str:
    """Made of the name and the first article, so it never comes to mean someone else."""
    return "NIL-" + hashlib.blake2b(f"{core}\n{article}".encode(), digest_size=8).hexdigest()


def lone_cluster_id(name: NameEvidence, article: str) -> str:
    """The id that a name gets in an empty memory."""
    return cluster_id(core_of(name), article)


def new_cluster(identifier: str, name: NameEvidence, core: str, seen: Observation) -> Cluster:
    """A cluster of one article. The caller counts its spellings."""
    cluster = Cluster(
        seen.last_used,
        identifier,
        name.name[:LONGEST_NAME],
        core,
        name.type,
        founded=seen.position,
        revision=seen.position,
        first_seen=seen.time,
        last_seen=seen.time,
        articles=0,
        examples=(seen.article,),
        related=seen.entities,
        context=seen.terms[:_ARTICLE_BYTES],
        countries=seen.countries,
        region=name.region,
        ruled_out=(),
    )
    cluster.articles = 1  # set here, since `__post_init__` would take it for one of format 1
    cluster.count_day(seen.time, 1)
    return cluster


def as_written(name: NameEvidence) -> NameEvidence:
    """The name in its own article's words, which are all that a cluster learns from it.

    An inherited full name would outlast the withdrawal of the article that gave it.
    """
    if not name.inherited:
        return name
    written = name_evidence(name.aliases[0], name.type, name.aliases[1:])
    written.ruled_out = name.ruled_out
    return written


def name_evidence(text: str, kind: NameType, aliases: tuple[str, ...] = ()) -> NameEvidence:
    return NameEvidence(text, name_key(text), kind, None, 0.0, 1, aliases)


def _commonest_first(entities: tuple[str, ...]) -> list[str]:
    return sorted(dict.fromkeys(entities), key=entities.count, reverse=True)


@lru_cache(maxsize=1024)  # the clusters of one article share its time
def _iso(time: float) -> str:
    moment = _EPOCH + timedelta(seconds=min(time, _LAST_SECOND))
    return moment.isoformat(timespec="seconds").replace("+00:00", "Z")
