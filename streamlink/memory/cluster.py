"""A NIL cluster as it is stored, and as it is published."""

import hashlib
from collections import Counter
from datetime import UTC, datetime, timedelta

import msgspec

from streamlink.memory.name_variants import LONGEST_NAME, core_of
from streamlink.memory.table import Row
from streamlink.memory.term_index import TERMS
from streamlink.text.terms import TERM
from streamlink.values.clusters import NilCluster
from streamlink.values.evidence import NameEvidence
from streamlink.values.records import SCHEMA, NameType

_MOST_ALIASES = 8
_SETTLED = 3  # articles
_MOST_EXAMPLES = 5
_MOST_RELATED = 24
_RELATED_SHOWN = 8
_ARTICLE_BYTES = TERMS * TERM.itemsize
_CONTEXT_BYTES = 4 * _ARTICLE_BYTES
_EPOCH = datetime.fromtimestamp(0, UTC)


class Sighting(msgspec.Struct, gc=False):
    """The article in which names were seen."""

    article: str
    position: int  # in the order in which all articles are clustered
    time: float | None
    touched: float
    terms: bytes
    entities: tuple[str, ...]  # its main links


class Cluster(Row):
    """With no `articles` it is either merged or withdrawn, and matches nothing."""

    id: str
    name: str
    core: str
    type: NameType
    founded: int  # position of its first article
    revision: int  # position of the last article that changed it
    first_seen: float | None
    last_seen: float | None
    articles: int
    examples: tuple[str, ...]
    related: tuple[str, ...]  # the links of its latest articles, with repeats
    context: bytes  # the packed terms of a few of its articles, joined
    aliases: tuple[str, ...] = ()
    merged_into: str | None = None

    def count(self, seen: Sighting, *, new_context: bool) -> None:
        self.articles += 1
        self.touched = max(self.touched, seen.touched)
        self._cover(seen.time)
        self.examples = (*self.examples[1 - _MOST_EXAMPLES :], seen.article)
        self.related = (seen.entities + self.related)[:_MOST_RELATED]
        if new_context:
            self.context = (seen.terms[:_ARTICLE_BYTES] + self.context)[:_CONTEXT_BYTES]

    def uncount(self, article: str) -> None:
        self.articles -= 1
        self.examples = tuple(example for example in self.examples if example != article)

    def learn(self, name: NameEvidence, core: str) -> None:
        """A fuller name may become the cluster's own."""
        spellings = (name.name, *name.aliases)
        if core.count(" ") > self.core.count(" ") and self._gives_way_to(core, name.type):
            spellings = (self.name, *name.aliases)
            self.name, self.core, self.type = name.name[:LONGEST_NAME], core, name.type
        self._add_aliases(spellings)

    def absorb(self, other: "Cluster") -> None:
        self.articles += other.articles
        self.touched = max(self.touched, other.touched)
        self._cover(other.first_seen)
        self._cover(other.last_seen)
        self.examples = tuple(dict.fromkeys(self.examples + other.examples))[-_MOST_EXAMPLES:]
        self.related = (other.related + self.related)[:_MOST_RELATED]
        self.context = (other.context[: 2 * _ARTICLE_BYTES] + self.context)[:_CONTEXT_BYTES]
        self._add_aliases((other.name, *other.aliases))
        other.retire(self)

    def retire(self, successor: "Cluster") -> None:
        self.merged_into, self.touched = successor.id, successor.touched
        self.articles, self.examples, self.related, self.context = 0, (), (), b""

    def _gives_way_to(self, fuller: str, kind: NameType) -> bool:
        """A surname always does. Otherwise the longer name may be a slip of the recogniser."""
        if " " not in self.core and kind == "PER" and fuller.endswith(self.core):
            return True
        only_prefixes = " " in self.core and fuller.endswith(self.core)  # "Attorney Ada Lee"
        return self.articles <= _SETTLED and not only_prefixes

    def _cover(self, time: float | None) -> None:
        if time is not None:
            if self.first_seen is None or time < self.first_seen:
                self.first_seen = time
            if self.last_seen is None or time > self.last_seen:
                self.last_seen = time

    def _add_aliases(self, spellings: tuple[str, ...]) -> None:
        for spelling in spellings:
            if len(self.aliases) == _MOST_ALIASES:
                return
            if spelling != self.name and (alias := spelling[:LONGEST_NAME]) not in self.aliases:
                self.aliases += (alias,)

    def record(self) -> NilCluster | None:
        """None once every article that named it has been withdrawn or corrected."""
        if not self.articles and self.merged_into is None:
            return None
        return {
            "schema": SCHEMA,
            "id": self.id,
            "revision": self.revision,
            "name": self.name,
            "aliases": [alias for alias in self.aliases if alias != self.name],
            "type": self.type,
            "first_seen": _iso(self.first_seen),
            "last_seen": _iso(self.last_seen),
            "articles": self.articles,
            "related": [entity for entity, _ in Counter(self.related).most_common(_RELATED_SHOWN)],
            "examples": list(self.examples),
            "merged_into": self.merged_into,
        }


def cluster_id(core: str, article: str) -> str:
    """Made of the name and the founding article, so it never comes to mean someone else."""
    return "NIL-" + hashlib.blake2b(f"{core}\n{article}".encode(), digest_size=8).hexdigest()


def lone_cluster_id(name: NameEvidence, article: str) -> str:
    """The id that a name gets in an empty memory."""
    return cluster_id(core_of(name), article)


def found(identifier: str, name: NameEvidence, core: str, seen: Sighting) -> Cluster:
    """A cluster of one article."""
    cluster = Cluster(
        seen.touched,
        identifier,
        name.name[:LONGEST_NAME],
        core,
        name.type,
        founded=seen.position,
        revision=seen.position,
        first_seen=seen.time,
        last_seen=seen.time,
        articles=1,
        examples=(seen.article,),
        related=seen.entities,
        context=seen.terms[:_ARTICLE_BYTES],
    )
    if name.aliases:
        cluster.learn(name, core)
    return cluster


def _iso(time: float | None) -> str | None:
    if time is None:
        return None
    return (_EPOCH + timedelta(seconds=time)).isoformat(timespec="seconds").replace("+00:00", "Z")
