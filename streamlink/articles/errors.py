"""Why an input did not become an article."""

from typing import NamedTuple

from streamlink.values.article import Article
from streamlink.values.errors import StreamlinkError


class BadArticle(StreamlinkError):
    """An input that cannot be linked as it is. Trying it again unchanged will not help."""


class Embargoed(BadArticle):
    """A sound article that may not be published yet.

    Its `notice` has the id and the revision but no text. The notice still counts as the article's
    newest revision: it makes older ones outdated and, if it is withheld, takes them back.
    """

    def __init__(self, reason: str, until: str | None = None) -> None:
        super().__init__(reason)
        self.until = until  # ISO 8601 in UTC; None means until further notice
        self.notice: Article | None = None


class Rejected(NamedTuple):
    """An input that was refused, while those around it went on."""

    origin: str  # "news.jsonl, line 7" or "feed.rss, item 2"
    reason: str
    embargoed: bool = False
    until: str | None = None
    notice: Article | None = None  # as `Embargoed` has it

    @classmethod
    def because(cls, error: BadArticle, origin: str) -> "Rejected":
        if isinstance(error, Embargoed):
            return cls(origin, str(error), True, error.until, error.notice)
        return cls(origin, str(error))

    def as_error(self) -> BadArticle:
        return Embargoed(str(self), self.until) if self.embargoed else BadArticle(str(self))

    def __str__(self) -> str:
        return f"{self.origin}: {self.reason}" if self.origin else self.reason
