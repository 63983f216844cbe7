"""Sending articles to the input topic."""

import time
from collections.abc import Callable, Iterable, Iterator

from streamlink.articles.errors import Rejected
from streamlink.articles.parse import to_message
from streamlink.linking.batches import ArticleFeed
from streamlink.stream.connection import Connection
from streamlink.stream.kafka.blocking import sending
from streamlink.stream.kafka.delivery import Outgoing
from streamlink.stream.kafka.topics import Topics, create_missing
from streamlink.stream.pacing import Pace, at_once
from streamlink.stream.results import too_large_reason
from streamlink.values.article import Article


def publish(
    connection: Connection,
    topics: Topics,
    articles: Iterable[Article],
    *,
    on_rejected: Callable[[Rejected], None],
    pace: Pace = at_once,
) -> Iterator[int]:
    """Yields the size of each batch once it is confirmed. Records are keyed by article id.

    They carry the present time, not the article's: by an old date, Kafka would delete them.
    """
    with sending(connection) as sender:
        sender.portal.call(create_missing, connection, topics, [topics.input])
        for batch in _when_due(ArticleFeed(articles), pace):
            records = [Outgoing(topics.input, each.id.encode(), to_message(each)) for each in batch]
            refused = sender.send(records)
            for record in refused:
                on_rejected(Rejected(batch[records.index(record)].id, too_large_reason(record)))
            yield len(records) - len(refused)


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
