"""The last hours of lag, for the charts."""

from bisect import bisect_right
from collections import deque
from typing import NamedTuple

from streamlink.stream.monitoring.lag import GroupLag, rates
from streamlink.web.dashboard.overview import Point

SAMPLE_SECONDS = 1.0
HISTORY_SECONDS = 6 * 3600
_POINTS = 300
_RATE_SECONDS = 10  # commits come in bursts, so rates over a shorter span would zigzag


class _Sample(NamedTuple):
    time: float
    arrived: int
    lag: int


class LagHistory:
    def __init__(self) -> None:
        self._samples: deque[_Sample] = deque(maxlen=int(HISTORY_SECONDS / SAMPLE_SECONDS))

    def add(self, lag: GroupLag) -> GroupLag:
        """Returns `lag` with its rates."""
        self._samples.append(_Sample(lag.time, lag.arrived, lag.lag))
        if len(self._samples) == 1:
            return lag
        point = self._point(len(self._samples) - 1, 1)
        return lag.with_rates(arriving=point.arriving, linked=point.linked)

    def points(self, seconds: float) -> list[Point]:
        """At most about 300, each with the highest lag of the samples that it stands for."""
        if not self._samples:
            return []
        last = len(self._samples) - 1
        first = self._index_at(self._samples[-1].time - seconds)
        step = max((last - first) // _POINTS, 1)
        return [self._point(index, step) for index in reversed(range(last, first, -step))]

    def _point(self, index: int, step: int) -> Point:
        now, start = self._samples[index], max(index - step, 0)
        then = self._samples[min(start, self._index_at(now.time - _RATE_SECONDS))]
        seconds = max(now.time - then.time, 1e-3)  # the clock can be set back
        arriving, linked = rates(seconds, now.arrived - then.arrived, now.lag - then.lag)
        peak = max(self._samples[each].lag for each in range(start + 1, index + 1))
        return Point(round(now.time, 1), peak, round(arriving, 2), round(linked, 2))

    def _index_at(self, time: float) -> int:
        return max(bisect_right(self._samples, time, key=lambda sample: sample.time) - 1, 0)
