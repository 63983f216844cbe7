"""Which of two revisions of an article is the newer.

A revision is the source's own (a version such as "10" or "v2.1", or an update time), or else the
place of its record in Kafka. Revisions of different kinds have no order, so the later arrival wins.
"""

import re
from datetime import UTC, datetime

FIRST = "1"  # of an article that has no revision and did not come through Kafka
WITHDRAWAL = "withdrawn"  # of such a withdrawal: it is older than nothing

_PLACE = re.compile(r"kafka:(\d+):(\d+)")
_HELD = re.compile(rf"(.+) (until|since) (kafka:\d+:\d+|{WITHDRAWAL})", re.DOTALL)
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_VERSION = re.compile(r"(\D*)(\d+(?:\D\d+)*)([a-z]?)", re.ASCII)
_NUMBER = re.compile(r"\d+")


def kafka_revision(timestamp: float | None, offset: int) -> str:
    """The revision of a record written at `timestamp` (epoch seconds)."""
    return f"kafka:{round((timestamp or 0) * 1000)}:{offset}"


def is_older(a: str, b: str) -> bool:
    """Whether `a` must not replace `b`, which is a revision or what `revision_to_hold` gave."""
    if a == b:
        return False
    if held := _HELD.fullmatch(b):
        version, relation, place = held.groups()
        superseded = version if relation == "until" else place
        return (a == superseded != WITHDRAWAL) or is_older(a, version) or is_older(a, place)
    (kind_a, rank_a), (kind_b, rank_b) = _rank(a), _rank(b)
    return kind_a == kind_b and rank_a < rank_b


def revision_to_hold(held: str | None, accepted: str, *, withdrawn: bool) -> str:
    """What to remember of an article once `accepted`, which is not older than `held`, is applied.

    A tombstone has no version, so it is held with the version that it withdrew ("3 until
    kafka:..."), and a later version with the tombstone that it followed ("4 since kafka:...").
    Neither a resent version 3 nor the tombstone delivered again then undoes anything.
    """
    if held is None:
        return accepted
    both = _HELD.fullmatch(held)
    version, place = (both[1], both[3]) if both else (held, held)
    if _is_own(accepted):
        return accepted if _is_own(place) else f"{accepted} since {place}"
    return f"{version} until {accepted}" if _is_own(version) and (withdrawn or both) else accepted


def _is_own(revision: str) -> bool:
    return revision != WITHDRAWAL and not _PLACE.fullmatch(revision)


def _rank(revision: str) -> tuple[str, tuple]:
    """A revision's kind, and its place among revisions of that kind."""
    if place := _PLACE.fullmatch(revision):
        return "place", (int(place[1]), int(place[2]))
    if _DAY.match(revision):
        try:
            moment = datetime.fromisoformat(revision)
            return "time", (moment if moment.tzinfo else moment.replace(tzinfo=UTC),)
        except ValueError:
            pass
    if version := _VERSION.fullmatch(revision):
        prefix, numbers, letter = version.groups()
        parts = _NUMBER.findall(numbers.removesuffix(".0"))  # a spreadsheet writes 2 as 2.0
        return f"version {prefix.lower()}", (list(map(int, parts)), letter)
    if len(revision) == 1:
        return "letter", (revision,)
    return f"opaque {revision}", ()  # a hash or an ETag says nothing about order
