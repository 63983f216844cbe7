"""Drops repeated records, and old revisions that arrive late."""

from streamlink.values.recent import Recent
from streamlink.values.revision import History, PublishedRecord, admit, replaces


class SeenRevisions:
    """Remembers the `size` articles that it accepted last."""

    def __init__(self, size: int) -> None:
        self._seen = Recent[tuple[History, PublishedRecord]](size)

    def stands(self, article: str) -> bool:
        """Whether a revision of the article was accepted, and not withdrawn since."""
        return article in self._seen and not self._seen[article][1].revision.retracts

    def accept(self, article: str, result: PublishedRecord) -> bool:
        known, held = self._seen.get(article, ((), None))
        if (history := admit(known, result.revision)) is None:
            return False
        is_new = held is None or replaces(result, held)
        self._seen.put(article, (history, result if is_new or held is None else held))
        return is_new
