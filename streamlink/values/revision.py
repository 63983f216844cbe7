"""Which revision of an article is the newest. Workers and subscribers both ask `admit`.

Two versions of one kind ("9" and "10", or two update times) are compared as versions. In every
other case the later arrival wins, by the place of its record in Kafka if it has one.
"""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import lru_cache
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

# A withheld article is taken back like a withdrawn one, but the same version may return.
Status = Literal["usable", "embargoed", "withheld", "withdrawn"]

_DAY_MS = 24 * 3600 * 1000
_MOST_KINDS = 4  # every hash is a kind of its own, so a history needs a bound
_PLACE_LABEL = re.compile(r"kafka:(\d{1,18}):(\d{1,18})")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_VERSION = re.compile(r"(\D*)(\d+(?:\D\d+)*)([a-z]?)", re.ASCII)
_HASH = re.compile(r"(?=.{7})[\d-]*[a-f][\da-f-]+", re.ASCII | re.IGNORECASE)
_NUMBER = re.compile(r"\d+")


class Place(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Where a record first reached Kafka. It keeps that place when it is resent."""

    timestamp: int  # epoch milliseconds
    offset: int
    partition: int | None = None  # None if only a label is known

    def shares_partition(self, other: "Place") -> bool:
        return self.partition == other.partition or None in (self.partition, other.partition)

    def follows(self, other: "Place") -> bool:
        """Within a partition offsets decide, since producers' clocks differ.

        The timestamps must agree too, because offsets start again in a topic that is made anew.
        """
        if self.shares_partition(other):
            return self.offset > other.offset and self.timestamp >= other.timestamp
        return (self.timestamp, self.offset) > (other.timestamp, other.offset)


class Revision(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One revision of an article: a text, an embargo or a withdrawal."""

    version: str | None = None  # the source's own version, or its update time
    place: Place | None = None
    status: Status = "usable"
    resent: bool = False  # it was a dead letter; this is forgotten once it is admitted

    @classmethod
    def from_label(cls, label: str, status: Status = "usable") -> "Revision":
        """For a record that has nothing but its label."""
        if place := _PLACE_LABEL.fullmatch(label):
            return cls(None, Place(int(place[1]), int(place[2])), status)
        return cls(None if label == "withdrawn" else label, None, status)

    @property
    def label(self) -> str:
        """The `revision` field of the article's record."""
        if self.version is not None:
            return self.version
        if self.place is not None:
            return f"kafka:{self.place.timestamp}:{self.place.offset}"
        return "withdrawn" if self.retracts else "1"

    @property
    def retracts(self) -> bool:
        """Whether it takes back what was published before."""
        return self.status in ("withdrawn", "withheld")


# An article's newest revision of each kind, and its newest embargo of each kind, in their order.
History = tuple[Revision, ...]


def admit(history: History, new: Revision) -> History | None:
    """The history with `new` in it, or None if `new` is outdated.

    The latest revision is admitted again, so that a redelivered record is answered again.
    """
    if not history:
        return (_as_admitted(new, history),)
    newer = [known for known in history if _outdates(known, new, is_latest=known is history[-1])]
    if newer:
        return _admit_before_embargoes(history, new, newer)
    kind, is_embargo = _rank(new.version)[0], new.status == "embargoed"
    kept = [
        known
        for known in history
        if _rank(known.version)[0] != kind or (is_embargo and known.status != "embargoed")
    ]
    if new.status == "withdrawn":
        kept = [replace(known, status="withdrawn") for known in kept]
    return (*kept[1 - _MOST_KINDS :], _as_admitted(new, history))


def newest_public(history: History) -> Revision | None:
    """The revision that subscribers should hold."""
    return next((each for each in reversed(history) if each.status != "embargoed"), None)


def _admit_before_embargoes(
    history: History, new: Revision, newer: list[Revision]
) -> History | None:
    """An embargo leaves the published revision standing.

    That revision can therefore still be withdrawn, and is linked again if it is redelivered.
    """
    embargoes = [known for known in history if known.status == "embargoed"]
    public = newest_public(history)
    if not embargoes or public is None:
        return None
    is_redelivered = _is_same_place(public, new) and new.status == public.status and not new.resent
    if not (new.retracts or is_redelivered):
        return None
    later = embargoes if is_redelivered else [known for known in embargoes if known in newer]
    earlier = admit(tuple(known for known in history if known not in later), new) if later else None
    return earlier and (*earlier, *later)


class PublishedRecord(NamedTuple):
    """What decides whether one record of the output topic replaces another."""

    revision: Revision
    digest: int | None  # of what it says; None for a tombstone
    linked_at: int  # epoch milliseconds


def replaces(new: PublishedRecord, held: PublishedRecord) -> bool:
    """Whether a record whose revision is admitted is new, and not a repeat of the one held.

    The same revision is new if it was linked later and came out otherwise, as after `kb add`.
    """
    if new.revision.label != held.revision.label:
        return True
    is_same_input = new.revision.place == held.revision.place
    return new.digest != held.digest and not (is_same_input and new.linked_at < held.linked_at)


def in_arrival_order(revisions: Iterable[Revision]) -> History:
    """The history of revisions that were admitted once, and have been found out of order."""
    history: History = ()
    for revision in sorted(revisions, key=_arrival):
        history = admit(history, revision) or history
    return history


def _arrival(revision: Revision) -> tuple[int, ...]:
    return (revision.place.timestamp, revision.place.offset) if revision.place else ()


def _outdates(known: Revision, new: Revision, *, is_latest: bool) -> bool:
    (known_kind, known_rank), (kind, rank) = _rank(known.version), _rank(new.version)
    if known_kind == kind and known_rank != rank and _is_ahead(known) <= _is_ahead(new):
        return known_rank > rank
    if new.resent and (known.place is None or known.place.partition is None):
        return _outdates_dead_letter(known, new)
    same_record = _is_same_place(known, new)
    if (known_kind, known_rank) == (kind, rank) and (new.version is not None or same_record):
        if known.status == "withdrawn" and new.status != "withdrawn":
            return True  # only a newer version undoes a withdrawal
        if same_record and not is_latest:
            return True
    return bool(known.place and new.place and known.place.follows(new.place))


def _outdates_dead_letter(known: Revision, new: Revision) -> bool:
    """Release 0.1 kept only a label. If it may be a later revision's, the letter is outdated."""
    if known.place and new.place:
        return known.place.offset > new.place.offset
    return known.version is not None or known.retracts


def _is_ahead(revision: Revision) -> bool:
    """Whether its update time lies days after its arrival. Such a time would outrank all others."""
    kind, rank = _rank(revision.version)
    if kind != "time" or revision.place is None:
        return False
    return bool(rank[0].timestamp() * 1000 > revision.place.timestamp + _DAY_MS)


def _is_same_place(known: Revision, new: Revision) -> bool:
    if known.place is None or new.place is None:
        return False
    same_offset = known.place.shares_partition(new.place) and known.place.offset == new.place.offset
    return same_offset and known.place.timestamp >= new.place.timestamp


def _as_admitted(new: Revision, history: History) -> Revision:
    """A later record that is stamped earlier takes the timestamp of the one before it.

    Labels then rise for any reader, and a redelivery of the earlier record is seen to be older.
    """
    if new.place is None or not (history or new.resent):
        return new
    stamps = [each.place.timestamp for each in (*history, new) if each.place]
    return Revision(new.version, replace(new.place, timestamp=max(stamps)), new.status)


@lru_cache(maxsize=1024)
def _rank(version: str | None) -> tuple[str, tuple]:
    """A version's kind, and its rank among versions of that kind."""
    if version is None:
        return "none", ()
    if _DAY.match(version):
        try:
            moment = datetime.fromisoformat(version)
            return "time", (moment if moment.tzinfo else moment.replace(tzinfo=UTC),)
        except ValueError:
            pass
    if not _HASH.fullmatch(version) and (numbered := _VERSION.fullmatch(version)):
        prefix, numbers, letter = numbered.groups()
        parts = _NUMBER.findall(numbers.removesuffix(".0"))  # a spreadsheet writes 2 as 2.0
        return f"version {prefix.lower()}", (list(map(int, parts)), letter)
    if len(version) == 1:
        return "letter", (version,)
    return f"opaque {version}", ()  # a hash or an ETag says nothing about order
