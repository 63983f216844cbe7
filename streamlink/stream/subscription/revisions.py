"""Tells news from repeats and from old revisions that arrive late."""

from collections import OrderedDict

from streamlink.values.revision import is_older, revision_to_hold


class SeenRevisions:
    """Remembers the `size` articles that it accepted last."""

    def __init__(self, size: int) -> None:
        self._size = size
        # id -> what later revisions are compared with, the last one, and whether it withdrew
        self._seen: OrderedDict[str, tuple[str, str, bool]] = OrderedDict()

    def stands(self, article: str) -> bool:
        """Whether a revision of the article was accepted, and not withdrawn since."""
        return article in self._seen and not self._seen[article][2]

    def accept(self, article: str, revision: str, *, withdrawn: bool) -> bool:
        held = None
        if seen := self._seen.get(article):
            held, last, was_withdrawn = seen
            is_repeat = revision == last and (was_withdrawn or not withdrawn)
            if is_repeat or is_older(revision, held):
                return False
            self._seen.move_to_end(article)
        held = revision_to_hold(held, revision, withdrawn=withdrawn)
        self._seen[article] = (held, revision, withdrawn)
        if len(self._seen) > self._size:
            self._seen.popitem(last=False)
        return True
