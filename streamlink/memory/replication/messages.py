"""What the workers of a group tell each other."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Generic, NamedTuple, TypeVar

import msgspec

from streamlink.memory.clusters.article_row import ArticleRow
from streamlink.memory.clusters.cluster import Cluster
from streamlink.memory.clusters.store import Search
from streamlink.text.name_variants import LONGEST_NAME
from streamlink.values.decisions import ClusterChange
from streamlink.values.evidence import Evidence, NameEvidence
from streamlink.values.formats import decode_versioned

FORMAT = 1
MOST_ITEMS = 256  # in one message
_MOST_BYTES = 256 * 1024
_MOST_NILS = 400  # of a report that would otherwise be too large

T = TypeVar("T")
_Story = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]
# By input partition: the offset of its next record, and the timestamp of its last that was linked.
Reached = dict[int, tuple[int, int]]


class ArticleReport(msgspec.Struct, array_like=True, tag=0):
    """One linked article: its evidence, and the ids that were published for its NIL names."""

    evidence: Evidence
    nils: list[NameEvidence]
    clusters: list[str]
    links: tuple[str, ...]
    search: Search | None = None  # that gave `clusters`


class SeedCluster(msgspec.Struct, array_like=True, tag=1):
    """A cluster of the backfill from which the group starts."""

    cluster: Cluster


class SeedArticle(msgspec.Struct, array_like=True, tag=2):
    """An article in the window of that backfill."""

    evidence: Evidence
    row: ArticleRow | None


EvidenceItem = ArticleReport | SeedCluster | SeedArticle | ClusterChange


class Message(msgspec.Struct, Generic[T], omit_defaults=True):
    """One record of the evidence topic, or of the revisions topic."""

    format: int
    sender: str
    serial: int  # how many reports the sender has made, with these
    items: list[T]
    reached: Reached = {}  # with these reports, for the sender's partitions
    stories: dict[str, _Story] = {}  # by article, in order; the first that an article gets wins
    settlement: int = 0  # how many messages with stories the sender has made, with this one


class Checkpoint(NamedTuple):
    """A place in the evidence topic. `base` keeps positions rising if the topic is made anew."""

    base: int
    offset: int  # of the next message

    @property
    def position(self) -> int:
        """Of the first item of the next message."""
        return self.base + self.offset * MOST_ITEMS


class ClusterState(msgspec.Struct):
    """Travels beside a public cluster record, so that a worker can be rebuilt from it."""

    format: int
    checkpoint: Checkpoint  # the published clusters reflect all evidence before this
    cluster: Cluster | None


def pack(
    items: Iterable[EvidenceItem], sender: str, serial: int, reached: Reached | None = None
) -> Iterator[bytes]:
    """Encodes the items as messages of bounded size. `serial` reports came before them."""
    group: list[msgspec.Raw] = []
    size = 0
    for item in items:
        data = msgspec.msgpack.encode(item)
        if len(data) > _MOST_BYTES and isinstance(item, ArticleReport | SeedArticle):
            data = msgspec.msgpack.encode(_shrunk(item))
        group.append(msgspec.Raw(data))
        size += len(data)
        serial += isinstance(item, ArticleReport)
        if len(group) == MOST_ITEMS or size > _MOST_BYTES:
            yield msgspec.msgpack.encode(Message(FORMAT, sender, serial, group))
            group, size = [], 0
    if group or reached:
        yield msgspec.msgpack.encode(Message(FORMAT, sender, serial, group, reached or {}))


def pack_stories(stories: dict[str, int], sender: str, settlement: int) -> bytes:
    return msgspec.msgpack.encode(Message(FORMAT, sender, 0, [], {}, stories, settlement))


def unpack(data: bytes | None, kind: type[T]) -> T | None:
    """None if the bytes are not ours. Raises NewerFormat if a newer version wrote them."""
    try:
        what, decode = "Another worker's evidence", msgspec.msgpack.decode
        return decode_versioned(data or b"", kind, what=what, known=FORMAT, decode=decode)
    except msgspec.DecodeError:
        return None


def _shrunk(item: ArticleReport | SeedArticle) -> EvidenceItem:
    if isinstance(item, SeedArticle):
        return SeedArticle(item.evidence, None)
    nils = [
        msgspec.structs.replace(
            name,
            name=name.name[:LONGEST_NAME],
            key=name.key[:LONGEST_NAME],
            aliases=tuple(alias[:LONGEST_NAME] for alias in name.aliases[:1]),
        )
        for name in item.nils[:_MOST_NILS]
    ]
    return ArticleReport(item.evidence, nils, item.clusters[:_MOST_NILS], item.links)
