"""Sending articles to the input topic, at once or at a chosen pace."""

import itertools
import time
from collections.abc import Callable, Iterable, Iterator

from streamlink.articles.errors import Rejected
from streamlink.articles.parse import to_message
from streamlink.linking.batches import ArticleFeed
from streamlink.stream.connection import Connection
from streamlink.stream.kafka.blocking import sending
from streamlink.stream.kafka.delivery import COMMAND_PATIENCE, Outgoing, deliver, too_large_reason
from streamlink.stream.kafka.headers import sequence_headers
from streamlink.stream.kafka.topics import Topics, create_missing
from streamlink.values.article import Article

# Called once for each article, in order: when to send it, in seconds from the start.
Pace = Callable[[Article], float]


def at_once(_: Article) -> float:
    return 0.0


def at_rate(per_second: float) -> Pace:
    numbers = itertools.count()
    return lambda _: next(numbers) / per_second


class ByEventTime:
    """`speed` times as fast as the articles were published. Undated and late ones do not wait."""

    def __init__(self, speed: float, longest_pause: float) -> None:
        self._speed = speed
        self._longest_pause = longest_pause
        self._latest: float | None = None
        self._due = 0.0

    def __call__(self, article: Article) -> float:
        if article.time is not None:
            pause = 0 if self._latest is None else (article.time - self._latest) / self._speed
            # After a large jump in either direction, such as a wrong date, pace from the new time.
            if pause >= 0 or pause < -self._longest_pause:
                self._latest = article.time
            self._due += min(max(pause, 0), self._longest_pause)
        return self._due


def publish(
    connection: Connection,
    topics: Topics,
    articles: Iterable[Article],
    *,
    on_rejected: Callable[[Rejected], None],
    pace: Pace = at_once,
    patience: float = COMMAND_PATIENCE,
) -> Iterator[int]:
    """Yields the size of each batch once it is confirmed. Records are keyed by article id.

    Their timestamp is the present time: Kafka's retention would delete a record with an old one.
    """
    headers = map(sequence_headers, itertools.count())
    with sending(connection) as sender:
        sender.portal.call(create_missing, connection, topics, [topics.input])
        for batch in _when_due(ArticleFeed(articles), pace):
            records = [
                Outgoing(topics.input, each.id.encode(), to_message(each), next(headers))
                for each in batch
            ]
            refused = sender.call(deliver, records, patience=patience)
            for record in refused:
                on_rejected(Rejected(batch[records.index(record)].id, too_large_reason(record)))
            yield sum(each.revision.status != "embargoed" for each in batch) - len(refused)


def _when_due(feed: ArticleFeed, pace: Pace) -> Iterator[list[Article]]:
    start = time.monotonic()
    while arrived := feed.take(wait=True):
        ready: list[Article] = []
        for article in arrived:
            due = start + pace(article)
            if due > time.monotonic():
                if ready:
                    yield ready
                    ready = []
                time.sleep(max(0, due - time.monotonic()))
            ready.append(article)
        yield ready
    if feed.failure:
        raise feed.failure
