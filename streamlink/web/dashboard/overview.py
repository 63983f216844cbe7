"""What the dashboard shows: the answer to `GET /overview`."""

from typing import Literal, Protocol

import msgspec

from streamlink.stream.monitoring.lag import GroupLag
from streamlink.values.records import DeadLetterKind, Mention, NameType, Origin

FEED_LENGTH = 30


class Point(msgspec.Struct):
    """The lag at one time, and the records a second just before it."""

    time: float
    lag: int
    arriving: float | None  # null for the first measurement after a gap
    linked: float | None
    after_gap: bool  # for a while since the point before, nothing could be measured


class Excerpt(msgspec.Struct, kw_only=True):
    """The start of an article. Title and text are empty if they could not be had."""

    id: str
    published: str | None
    url: str | None
    title: str
    text: str
    mentions: list[Mention]  # those inside `title` and `text`
    further: list[Mention]  # one for each entity that is named only later
    remarks: list[str]


class Sentence(msgspec.Struct):
    """`text[start:end]` is a name, counted in code points."""

    text: str
    start: int
    end: int


class Example(msgspec.Struct):
    """An article that names a cluster. All but the id are null if it could not be had."""

    id: str
    headline: str | None = None
    url: str | None = None
    published: str | None = None
    opening: str | None = None
    sentence: Sentence | None = None


class Emerging(msgspec.Struct, kw_only=True):
    """A NIL cluster that is much in the news."""

    id: str
    name: str
    aliases: list[str]
    type: NameType
    articles: int
    first_seen: str | None
    related: list[str]  # titles
    examples: list[Example]


class DeadLetterSummary(msgspec.Struct, kw_only=True):
    """A dead letter, without its content."""

    kind: DeadLetterKind
    reason: str  # the same for all of its kind
    rejected_at: str
    embargoed_until: str | None
    origin: Origin
    key: str | None
    size: int | None  # of the value, in bytes, if the letter holds one


class News(msgspec.Struct):
    """Feed and dead letters are newest first."""

    feed: list[Excerpt] = []
    clusters: list[Emerging] = []
    dead_letters: list[DeadLetterSummary] = []
    dead_letter_count: int = 0


class Overview(msgspec.Struct, kw_only=True):
    """Without a broker, `lag` is null, and so is `news` outside the demo."""

    kb: str
    source: Literal["group", "demo"] | None = None
    database: bool = False  # whether the query routes are served
    editing: bool = False  # whether decisions are taken
    problem: str | None = None  # why the rest may be out of date
    lag: GroupLag | None = None
    history: list[Point] = []
    news: News | None = None


class OverviewSource(Protocol):
    """Supplies the dashboard's live data: a running group, or the demo's feed."""

    def current_lag(self) -> GroupLag | None:
        """None unless it has just been measured."""

    async def fill(self, overview: Overview, seconds: float) -> None:
        """Adds what it knows, with `seconds` of history."""
