"""Cuts articles into batches that are worth an array operation and still fit in cache."""

from collections.abc import Iterable, Iterator
from queue import Empty, Queue
from threading import Thread

from streamlink.values.article import Article

_BATCH_CHARACTERS = 200_000
_ARTICLE_OVERHEAD = 300
_READ_AHEAD = 512


def _size(article: Article) -> int:
    return len(article.text) + _ARTICLE_OVERHEAD


def batched(articles: Iterable[Article]) -> Iterator[list[Article]]:
    batch, size = [], 0
    for article in articles:
        batch.append(article)
        size += _size(article)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class ArticleFeed:
    """Reads ahead on a thread, so that a slow source never holds back the articles in hand."""

    def __init__(self, articles: Iterable[Article]) -> None:
        self.ended = False
        self.failure: BaseException | None = None
        self._queue: Queue[Article | None] = Queue(_READ_AHEAD)
        Thread(target=self._read, args=(articles,), daemon=True).start()

    def take(self, wait: bool) -> list[Article]:
        """Up to one batch of the articles that have arrived."""
        return next(batched(self._arrived(wait)), [])

    def _arrived(self, wait: bool) -> Iterator[Article]:
        while not self.ended:
            try:
                article = self._queue.get(block=wait)
            except Empty:
                return
            if article is None:
                self.ended = True
            else:
                wait = False
                yield article

    def _read(self, articles: Iterable[Article]) -> None:
        try:
            for article in articles:
                self._queue.put(article)
        except BaseException as error:
            self.failure = error
        self._queue.put(None)
