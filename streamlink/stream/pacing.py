"""When to send each article, in seconds from the start. Call a pace once per article, in order."""

import itertools
from collections.abc import Callable

from streamlink.values.article import Article

Pace = Callable[[Article], float]


def at_once(_: Article) -> float:
    return 0.0


def at_rate(per_second: float) -> Pace:
    numbers = itertools.count()
    return lambda _: next(numbers) / per_second


class ByOwnTimes:
    """`speed` times as fast as the articles were published. Undated and late ones do not wait."""

    def __init__(self, speed: float, longest_pause: float) -> None:
        self._speed = speed
        self._longest_pause = longest_pause
        self._latest: float | None = None
        self._due = 0.0

    def __call__(self, article: Article) -> float:
        if article.time is not None:
            pause = 0 if self._latest is None else (article.time - self._latest) / self._speed
            # After a leap either way, such as one wrong date, the clock goes on from there.
            if pause >= 0 or pause < -self._longest_pause:
                self._latest = article.time
            self._due += min(max(pause, 0), self._longest_pause)
        return self._due
