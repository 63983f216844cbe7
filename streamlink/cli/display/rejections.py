"""Inputs that a command refused while the rest went on."""

from collections.abc import Iterable, Iterator

from streamlink.articles.errors import Rejected
from streamlink.cli.display.terminal import say
from streamlink.values.article import Article


class RejectionReporter:
    """Reports each on stderr, and counts them for the exit status."""

    def __init__(self) -> None:
        self.count = 0

    def sift(self, inputs: Iterable[Article | Rejected]) -> Iterator[Article]:
        """Yields the articles. A held item yields its notice, which outdates earlier revisions."""
        for item in inputs:
            if isinstance(item, Rejected):
                self.report(item)
                if item.notice is not None:
                    yield item.notice
            else:
                yield item

    def report(self, rejected: Rejected) -> None:
        self.count += 1
        say(rejected)
