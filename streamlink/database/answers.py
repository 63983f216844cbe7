"""What the queries return. Times are ISO 8601 in UTC."""

from typing import Any

import msgspec


class Identity(msgspec.Struct):
    """An entity of the KB, or a NIL cluster if `nil` is true."""

    id: str
    name: str
    type: str
    kind: str | None
    nil: bool


class EntitySummary(Identity):
    """`articles` is counted within whatever the list is about."""

    articles: int


class NamedEntity(Identity):
    """An entity in one article."""

    mentions: int
    salience: float


class ArticleSummary(msgspec.Struct):
    """`title` and `lead` are null if the article was linked without `--include-text`."""

    id: str
    published: str | None
    title: str | None
    lead: str | None
    url: str | None
    story: str | None
    duplicate_of: str | None
    entities: list[NamedEntity]


class StoredMention(msgspec.Struct):
    """Offsets are code points into `field`."""

    field: str
    start: int
    end: int
    text: str
    type: str
    confidence: float | None
    entity_id: str


class ArticleDetails(ArticleSummary):
    """An article with all its entities and mentions."""

    revision: str
    text: str | None
    meta: Any
    mentions: list[StoredMention]


class ArticlePage(msgspec.Struct):
    """Newest first. `next` is the `cursor` of the next page."""

    articles: list[ArticleSummary]
    next: str | None


class StorySummary(msgspec.Struct):
    """`title` is that of its first article."""

    id: str
    title: str | None
    articles: int
    first: str | None
    last: str | None
    entities: list[EntitySummary]


class StoryPage(msgspec.Struct):
    """`next` is the `cursor` of the next page."""

    stories: list[StorySummary]
    next: str | None


class StoryDetails(msgspec.Struct):
    """A story with its newest articles. `next` is a `cursor` for the rest of them."""

    id: str
    title: str | None
    first: str | None
    last: str | None
    article_count: int
    articles: list[ArticleSummary]
    next: str | None
    entities: list[EntitySummary]


class DayCount(msgspec.Struct):
    """How often an entity was named on a day."""

    day: str
    articles: int
    mentions: int


class Sentence(msgspec.Struct):
    """`text` has the entity's name from `start` up to `end`."""

    article: str
    title: str | None
    published: str | None
    url: str | None
    text: str
    start: int
    end: int


class EntityDetails(EntitySummary):
    """`related` is counted over the entity's newest `related_over` articles of the period."""

    mentions: int
    qid: str | None
    url: str | None
    ids: list[str]
    attributes: dict[str, Any]
    aliases: list[str]
    clustered: bool
    first: str | None
    last: str | None
    timeline: list[DayCount]
    related: list[EntitySummary]
    related_over: int
    stories: list[StorySummary]
    sentences: list[Sentence]


class SearchResults(msgspec.Struct):
    """Exact names first, then the most named."""

    entities: list[EntitySummary]


class TrendingEntity(EntitySummary):
    """It has `articles` in the window, where its past would have given it `expected`."""

    expected: float
    score: float
    timeline: list[DayCount]


class Trending(msgspec.Struct):
    """The window reaches from the day or time `since` to the newest article's time, `as_of`."""

    as_of: str | None
    since: str | None
    entities: list[TrendingEntity]
