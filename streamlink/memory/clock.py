"""Event time, read from the articles and proof against wrong dates."""

import math
import statistics

import msgspec

from streamlink.memory.settings import MemorySettings

_RECENT = 9
_ROUND = 256  # dated articles between two steps of `settled`
_STEPS_PER_EXPIRY = 8


class Clock(msgspec.Struct):
    """`settled` is the time that every active partition has reached. It drives expiry."""

    recent: list[float] = []
    round: dict[int, list[float]] = {}
    round_size: int = 0
    started: float = math.inf  # the first value of `settled`
    settled: float = -math.inf

    def observe(self, time: float, partition: int, settings: MemorySettings) -> None:
        self.recent.append(time)
        del self.recent[:-_RECENT]
        self.round.setdefault(partition, []).append(time)
        self.round_size += 1
        if self.round_size == _ROUND:
            self._step(settings.expiry)

    def latest(self, window: float) -> float | None:
        """The latest time seen, leaving out one that lies far ahead of the others."""
        if not self.recent:
            return None
        limit = statistics.median_low(self.recent) + window
        return max(time for time in self.recent if time <= limit)

    def _step(self, expiry: float) -> None:
        """Steps are capped, so that even a long run of wrong dates cannot expire everything."""
        slowest = min(map(statistics.median_low, self.round.values()))
        if self.settled == -math.inf:
            self.started = self.settled = slowest
        self.settled = min(max(slowest, self.settled), self.settled + expiry / _STEPS_PER_EXPIRY)
        self.round, self.round_size = {}, 0
