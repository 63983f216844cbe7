"""Drops repeated records, and old revisions that arrive late."""

from streamlink.values.recent import Recent
from streamlink.values.revision import History, PublishedRecord, admit, replaces

Seen = tuple[History, PublishedRecord]  # an article's revisions, and the record that stands


class SeenRevisions:
    """Remembers the `size` articles that it accepted last."""

    def __init__(self, size: int) -> None:
        self._seen = Recent[Seen](size)

    def stands(self, article: str) -> bool:
        """Whether a revision of the article was accepted, and not withdrawn since."""
        return article in self._seen and not self._seen[article][1].revision.retracts

    def accept(self, article: str, result: PublishedRecord) -> bool:
        seen, is_new = after_record(self._seen.get(article), result)
        if seen is not None:
            self._seen.put(article, seen)
        return is_new


def after_record(seen: Seen | None, result: PublishedRecord) -> tuple[Seen | None, bool]:
    """What is then known of the article, or None if the record is outdated; and if it is new."""
    known, held = seen or ((), None)
    if (history := admit(known, result.revision)) is None:
        return None, False
    is_new = held is None or replaces(result, held)
    return (history, result if is_new or held is None else held), is_new
