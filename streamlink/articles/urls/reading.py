"""From a server's answer to items, and from those to the newest revision of each article."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from streamlink.articles.compression import as_stream, decompressed
from streamlink.articles.content_version import versioned_articles
from streamlink.articles.errors import BadArticle, Rejected
from streamlink.articles.formats.document import Item
from streamlink.articles.formats.table import format_of_label
from streamlink.articles.limits import MAX_MESSAGE_ITEMS, MAX_RECORD_SIZE
from streamlink.articles.options import ReadOptions
from streamlink.articles.reader import ReadItem, items_of
from streamlink.articles.records.dates import read_date
from streamlink.articles.urls.address import Address
from streamlink.articles.urls.fetch import Download, Failure
from streamlink.text.decoding import known_encoding
from streamlink.values.article import Article
from streamlink.values.revision import History, admit

_ONE_ARTICLE = ("html", "text")  # the formats of an error page


def items_in(
    address: Address, answer: Download | Failure, options: ReadOptions
) -> Iterator[ReadItem]:
    """A failed fetch is one item, which says why."""
    try:
        if isinstance(answer, Failure):
            raise BadArticle(answer.reason)
        with answer.body:
            labelled = format_of_label(answer.headers.get("content-type", ""))
            options = replace(options, encoding=options.encoding or _encoding(answer.charset))
            yield from items_of(
                _body(answer), options, address.name, labelled, most=MAX_RECORD_SIZE
            )
    except BadArticle as error:
        yield ReadItem(Item(address.name, error), None)


def _encoding(charset: str | None) -> str | None:
    try:
        return known_encoding(charset) if charset else None
    except (LookupError, ValueError):
        raise BadArticle(f"the charset {charset!r:.40} is unknown; pass --encoding") from None


def _body(download: Download) -> Any:
    download.body.seek(0)
    coding = download.headers.get("content-encoding", "").lower()
    if coding in ("br", "deflate", "compress"):
        raise BadArticle(f"the server sends the content encoding {coding}, though asked for gzip")
    return as_stream(decompressed(download.body, MAX_RECORD_SIZE)) if coding else download.body


@dataclass
class Snapshot:
    """What a feed held at one time."""

    address: Address
    asked_at: float
    articles: list[Article] = field(default_factory=list)  # one for each id, withdrawals too
    rejected: list[Rejected] = field(default_factory=list)
    is_list: bool = False  # the URL lists articles, and is not a single page or text
    conditions: dict[str, str] = field(default_factory=dict)  # empty if it must be read again
    embargo_ends: float | None = None  # the earliest end, in epoch seconds

    def without(self, ids: set[str]) -> "Snapshot":
        """Drops articles that could not be sent, so that the next poll fetches them again."""
        articles = [each for each in self.articles if each.id not in ids]
        return replace(self, articles=articles, conditions={} if ids else self.conditions)


def snapshot_of(
    address: Address, download: Download, options: ReadOptions, was_list: bool
) -> Snapshot:
    """`was_list` says that the URL has been a feed, so that a web page in its place is an error."""
    snapshot = Snapshot(address, download.asked_at, is_list=was_list)
    items = list(islice(items_in(address, download, options), MAX_MESSAGE_ITEMS + 1))
    is_page = any(each.format in _ONE_ARTICLE for each in items)
    if len(items) > MAX_MESSAGE_ITEMS or (was_list and is_page):
        too_many = f"it is past the limit of {MAX_MESSAGE_ITEMS:,} items; publish it as a file"
        reason = "it gave a web page or plain text in place of the feed" if is_page else too_many
        snapshot.rejected.append(Rejected(address.name, reason))
        return snapshot
    histories: dict[str, History] = {}
    newest: dict[str, Article] = {}
    for each in versioned_articles(items, options):
        if isinstance(each, Rejected):
            snapshot.rejected.append(each)
            if each.notice is None or not each.notice.withdrawn:
                continue
            each = each.notice
        # A feed that lists two versions of an article would otherwise seem to change at each poll.
        if history := admit(histories.get(each.id, ()), each.revision):
            histories[each.id], newest[each.id] = history, each
    snapshot.articles = list(newest.values())
    snapshot.is_list |= bool(newest) and not is_page
    ends = [read_date(each.until).timestamp() for each in snapshot.rejected if each.until]
    snapshot.embargo_ends = min(ends, default=None)
    if not any(each.origin == address.name and not each.embargoed for each in snapshot.rejected):
        snapshot.conditions = download.conditions
    return snapshot
