"""Drops repeated records, and old revisions that arrive late."""

from collections import OrderedDict

from streamlink.values.revision import History, Result, admit, replaces


class SeenRevisions:
    """Remembers the `size` articles that it accepted last."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._seen: OrderedDict[str, tuple[History, Result]] = OrderedDict()

    def stands(self, article: str) -> bool:
        """Whether a revision of the article was accepted, and not withdrawn since."""
        return article in self._seen and not self._seen[article][1].revision.retracts

    def accept(self, article: str, result: Result) -> bool:
        known, held = self._seen.get(article, ((), None))
        if (history := admit(known, result.revision)) is None:
            return False
        is_news = held is None or replaces(result, held)
        self._seen[article] = (history, result if is_news or held is None else held)
        self._seen.move_to_end(article)
        if len(self._seen) > self._size:
            self._seen.popitem(last=False)
        return is_news
