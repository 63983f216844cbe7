"""Cuts articles into batches that are worth an array operation and still fit in cache."""

import weakref
from collections import deque
from collections.abc import Iterable, Iterator
from threading import Condition, Thread

import orjson

from streamlink.values.article import Article

_BATCH_CHARACTERS = 400_000
_ARTICLE_OVERHEAD = 300
_SPAN_OVERHEAD = 10
_ARTICLES_AHEAD = 2048
_CHARACTERS_AHEAD = 10 * _BATCH_CHARACTERS


def _size(article: Article) -> int:
    """What an article costs a batch, in characters.

    Given spans count, since they may overlap and so add up to far more than the text. The fields
    that are only passed through count, since a batch holds them in memory.
    """
    size = len(article.title) + len(article.text) + _ARTICLE_OVERHEAD
    if article.spans:
        size += sum(end - start + _SPAN_OVERHEAD for start, end in article.spans)
    if article.meta is not None or article.kept:
        size += len(orjson.dumps([article.meta, article.kept]))
    return size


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
    """Reads ahead on a thread, so that a slow source never holds back the articles in hand.

    The thread ends once the feed is closed or collected. If it is then waiting for the source,
    which nothing can interrupt, it ends with the source's next article. What was read before the
    close can still be taken.
    """

    def __init__(self, articles: Iterable[Article]) -> None:
        self._buffer = _Buffer()
        self.close = weakref.finalize(self, self._buffer.end)
        Thread(target=self._buffer.fill, args=(articles,), name="article feed", daemon=True).start()

    @property
    def ended(self) -> bool:
        return self._buffer.is_exhausted()

    @property
    def failure(self) -> BaseException | None:
        """What the source raised, if that is why the feed ended."""
        return self._buffer.failure

    def take(self, wait: bool) -> list[Article]:
        """Up to one batch of the articles that have arrived."""
        return self._buffer.take(wait)

    def wait(self, seconds: float) -> bool:
        """Whether an article has arrived, or the feed has ended, within that time."""
        return self._buffer.wait(seconds)


class _Buffer:
    """A queue that is bounded in articles and in characters, and that either side can end."""

    def __init__(self) -> None:
        self.failure: BaseException | None = None
        self._articles: deque[tuple[Article, int]] = deque()
        self._characters = 0
        self._ended = False
        self._changed = Condition()

    def fill(self, articles: Iterable[Article]) -> None:
        try:
            for article in articles:
                if not self._put(article):
                    break
        except BaseException as error:
            self.failure = error
        self.end()

    def take(self, wait: bool) -> list[Article]:
        batch, size = [], 0
        with self._changed:
            self.wait(None if wait else 0)
            while self._articles and size < _BATCH_CHARACTERS:
                article, characters = self._articles.popleft()
                batch.append(article)
                size += characters
            self._characters -= size
            self._changed.notify()
        return batch

    def wait(self, seconds: float | None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: bool(self._articles) or self._ended, seconds)

    def end(self) -> None:
        with self._changed:
            self._ended = True
            self._changed.notify_all()

    def is_exhausted(self) -> bool:
        return self._ended and not self._articles

    def _put(self, article: Article) -> bool:
        """Waits until there is room for another. Returns whether another is wanted."""
        size = _size(article)
        with self._changed:
            self._articles.append((article, size))
            self._characters += size
            self._changed.notify()
            while self._is_full() and not self._ended:
                self._changed.wait()
            return not self._ended

    def _is_full(self) -> bool:
        return len(self._articles) >= _ARTICLES_AHEAD or self._characters >= _CHARACTERS_AHEAD
