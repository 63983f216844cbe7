"""An input record, its articles, and the dead letter for those of them that were refused."""

import logging
import re
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import NamedTuple

from aiokafka.structs import ConsumerRecord
from msgspec import structs

from streamlink.articles.errors import BadArticle, Rejected
from streamlink.articles.options import ReadOptions
from streamlink.articles.parse import read_message
from streamlink.stream.dead_letters.letters import dead_letter
from streamlink.stream.kafka.framing import unframed_key, unframed_value
from streamlink.stream.kafka.headers import (
    RelinkRequest,
    done_items,
    first_place,
    is_resent,
    relink_request,
    sequence_of,
)
from streamlink.stream.kafka.schema_registry import SchemaRegistry
from streamlink.values.article import Article
from streamlink.values.errors import isolating_failures
from streamlink.values.records import DeadLetter, DeadLetterKind
from streamlink.values.revision import Place

_REASONS_SHOWN = 10
_WIDE_TEXT = re.compile("utf-?(?:16|32)", re.IGNORECASE)  # which can start with a zero byte too
_log = logging.getLogger(__name__)


class Refusal(NamedTuple):
    """Why one item of an input was not published. `article` is None if it could not be read."""

    kind: DeadLetterKind
    rejected: Rejected
    article: Article | None


@dataclass(slots=True)
class Input:
    """A Kafka record, which may hold many items, or one item of a file."""

    record: ConsumerRecord | None
    articles: list[Article] = field(default_factory=list)  # and a notice for each held item
    refusals: list[Refusal] = field(default_factory=list)
    answered: int = 0  # how many of the articles have an outcome
    published: int = 0
    relink: RelinkRequest | None = None  # if the record is a copy that `relink` sent

    @classmethod
    def of_items(cls, items: list[Article | Rejected], record: ConsumerRecord | None) -> "Input":
        read = cls(record)
        # Items of one record share their place, so nothing else orders two with one version.
        held = {_key_of(item) for item in items if isinstance(item, Rejected)}
        for item in items:
            article = item.notice if isinstance(item, Rejected) else item
            if held and article is item and not item.withdrawn and _key_of(item) in held:
                continue
            if article is not None:
                read.articles.append(article)
            if isinstance(item, Rejected):
                kind: DeadLetterKind = "embargoed" if item.embargoed else "unreadable"
                read.refusals.append(Refusal(kind, item, article))
        return read

    @property
    def has_failed(self) -> bool:
        """Whether it counts towards --max-failures: not if it is embargoed or gave any output."""
        kinds = {refusal.kind for refusal in self.refusals}
        return bool(kinds) and "embargoed" not in kinds and not (self.published or self.relink)

    def refuse(self, article: Article | None, error: Exception) -> None:
        if isinstance(error, BadArticle):
            self.refusals.append(Refusal("too-large", Rejected("", str(error)), article))
        else:
            _log.error("A record failed for a fault of streamlink's", exc_info=error)
            reason = f"{type(error).__name__}: {error}"
            self.refusals.append(Refusal("failed", Rejected("", reason), article))

    def drop(self, article: Article) -> None:
        """Forgets an outdated item: it needs no dead letter, even if it is under embargo."""
        self.refusals = [refusal for refusal in self.refusals if refusal.article is not article]

    def letter(self) -> DeadLetter | None:
        """The one dead letter for the whole record. Any held item makes its kind `embargoed`."""
        if not self.refusals or self.record is None or self.relink:
            return None
        held = [refusal.rejected for refusal in self.refusals if refusal.kind == "embargoed"]
        reason = "; ".join(str(refusal.rejected) for refusal in self.refusals[:_REASONS_SHOWN])
        letter = dead_letter(self.record, "embargoed" if held else self.refusals[0].kind, reason)
        if ends := [rejected.until for rejected in held if rejected.until]:
            letter["embargoed_until"] = min(ends)
        refused = {_item_key(refusal.article) for refusal in self.refusals if refusal.article}
        done = [*done_items(self.record.headers), *map(_item_key, self.articles)]
        letter["done"] = [key for key in dict.fromkeys(done) if key not in refused]
        return letter


def read_record(
    record: ConsumerRecord, options: ReadOptions, registry: SchemaRegistry | None = None
) -> Input:
    """Never raises. From a resent dead letter, it takes only the items that were refused.

    With a `registry`, `lacking_schemas` must have passed the record first.
    """
    [items] = isolating_failures(lambda _: [_items(record, options, registry)], [record])
    if request := relink_request(record.headers):
        again = [] if isinstance(items, Exception) else _requested(items, request)
        return Input(record, again, relink=request)
    if isinstance(items, Exception):
        failed = Input(record)
        failed.refuse(None, items)
        return failed
    if done := set(done_items(record.headers)):
        items = [item for item in items if _key_of(item) not in done]
    read = Input.of_items(items, record)
    for article in read.articles:
        article.sequence = sequence_of(record.headers)
    if is_resent(record.headers):
        for article in read.articles:
            article.revision = structs.replace(article.revision, resent=True)
    return read


def _requested(items: list[Article | Rejected], request: RelinkRequest) -> list[Article]:
    """Only the revisions that were public. The record may hold others, which were not."""
    return [
        item
        for item in Input.of_items(items, None).articles
        if item.revision.status == "usable"
        and item.id in request.articles
        and item.revision.version == request.articles[item.id][0]
    ]


def _items(
    record: ConsumerRecord, options: ReadOptions, registry: SchemaRegistry | None
) -> list[Article | Rejected]:
    place = Place(max(record.timestamp, 0), record.offset, record.partition)
    place = first_place(record.headers, place)
    key, value, label = record.key, record.value, content_type(record)
    if key and not key[0]:
        key = unframed_key(key, registry)
    if value and not value[0] and not _WIDE_TEXT.search(f"{options.encoding} {label}"):
        try:
            value, label = unframed_value(value, registry, options), None
        except BadArticle as error:
            return [Rejected.because(error, "")]
        options = replace(options, format=None, encoding=None)
    return read_message(
        value,
        key=key,
        timestamp=place.timestamp / 1000,
        offset=place.offset,
        partition=record.partition if place.partition is None else place.partition,
        content_type=label,
        options=options,
    )


def content_type(record: ConsumerRecord) -> str | None:
    for name, value in record.headers:
        if value and name.lower() == "content-type":
            return value.decode("latin-1")
    return None


def _key_of(item: Article | Rejected) -> str | None:
    article = item.notice if isinstance(item, Rejected) else item
    return None if article is None else _item_key(article)


def _item_key(article: Article) -> str:
    """A short hash of the id and version, since a dead letter may list 10,000 items."""
    name = f"{article.id}\n{article.revision.version}"
    return blake2b(name.encode(), digest_size=8).hexdigest()
