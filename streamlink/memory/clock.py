"""How much time the feed has covered, read from its articles and unharmed by wrong dates."""

import math
import statistics

import msgspec

_RECENT = 9
_ROUND = 256  # dated articles between two steps of the watermark
_STEPS_PER_EXPIRY = 8
_OLDEST_ARCHIVE = 50 * 365 * 24 * 3600


class Clock(msgspec.Struct, rename={"watermark": "settled"}):
    """Expiry goes by the watermark, never by the date of a single article.

    The watermark advances as far as the slowest partition's median date does. A leap in the dates
    may be a mistake, and so does not count as time that has passed. Neither do dates behind those
    that the feed has reached, such as an archive's.
    Fields are replaced, never changed in place, so a shallow copy is a full one.
    """

    recent: tuple[float, ...] = ()
    round: dict[int, tuple[float, ...]] = {}  # each partition's dates since the last step
    round_size: int = 0
    started: float = math.inf  # the first value of the watermark
    watermark: float = -math.inf
    reached: float | None = None  # the median date that the watermark stands for
    leapt: bool = False  # the last step was a leap
    leap: float = 0.0  # the length of the last one

    def observe(self, time: float, partition: int, expiry: float) -> None:
        self.recent = (*self.recent[1 - _RECENT :], time)
        self.round = self.round | {partition: (*self.round.get(partition, ()), time)}
        self.round_size += 1
        if self.round_size == _ROUND:
            self._step(min(map(statistics.median_low, self.round.values())), expiry)
            self.round, self.round_size = {}, 0

    def latest(self, window: float) -> float | None:
        """The latest date seen, leaving out one that lies far ahead of the others."""
        if not self.recent:
            return None
        limit = statistics.median_low(self.recent) + window
        return max(time for time in self.recent if time <= limit)

    def cutoff(self, lifetime: float) -> float:
        """Whatever was last used before this has expired.

        Rows from before the first step were last used at minus infinity. They count as used at
        the start, since the cutoff stays there until one lifetime has passed.
        """
        cutoff = self.watermark - lifetime
        return cutoff if cutoff > self.started else -math.inf

    def _step(self, median: float, expiry: float) -> None:
        if self.watermark == -math.inf:
            self.started = self.watermark = median
        reached = self.watermark if self.reached is None else self.reached
        moved, longest_step = median - reached, expiry / _STEPS_PER_EXPIRY
        if moved > longest_step:
            # Two leaps in a row mean a feed with few articles a day, not wrong dates.
            self.watermark += longest_step if self.leapt else 0
            self.reached, self.leap = median, moved
        elif moved >= -longest_step:
            self.watermark += max(moved, 0)
            self.reached = max(median, reached)
        elif abs(moved + self.leap) <= longest_step or -moved > _OLDEST_ARCHIVE:
            self.reached, self.leap = median, 0.0  # the dates ahead were wrong
        self.leapt = moved > longest_step
