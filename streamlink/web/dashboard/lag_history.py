"""The last hours of lag, for the charts."""

from bisect import bisect_right
from collections import deque
from typing import NamedTuple

from streamlink.stream.monitoring.lag import GroupLag, rates
from streamlink.web.dashboard.overview import Point

SAMPLE_SECONDS = 1.0
HISTORY_SECONDS = 6 * 3600
_POINTS = 300
_GAP_SECONDS = 5
_RATE_SECONDS = 10  # commits come in bursts, so rates over a shorter span would zigzag


class _Sample(NamedTuple):
    time: float
    arrived: int
    lag: int
    unbroken_since: float  # the time of the first sample after the last gap


class LagHistory:
    def __init__(self) -> None:
        self._samples: deque[_Sample] = deque(maxlen=int(HISTORY_SECONDS / SAMPLE_SECONDS))

    def add(self, lag: GroupLag) -> GroupLag:
        """Returns `lag` with its rates."""
        follows = self._samples and lag.time - self._samples[-1].time <= _GAP_SECONDS
        since = self._samples[-1].unbroken_since if follows else lag.time
        self._samples.append(_Sample(lag.time, lag.arrived, lag.lag, since))
        point = self._point(len(self._samples) - 1, 1)
        if point.arriving is None or point.linked is None:
            return lag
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
        peak = max(self._samples[each].lag for each in range(min(start + 1, index), index + 1))
        after_gap = self._samples[start].unbroken_since != now.unbroken_since
        earlier = min(start, self._index_at(now.time - _RATE_SECONDS))
        then = self._samples[max(earlier, self._index_at(now.unbroken_since))]
        if (seconds := now.time - then.time) <= 0:
            return Point(round(now.time, 1), peak, None, None, after_gap)
        arriving, linked = rates(seconds, now.arrived - then.arrived, now.lag - then.lag)
        return Point(round(now.time, 1), peak, round(arriving, 2), round(linked, 2), after_gap)

    def _index_at(self, time: float) -> int:
        return max(bisect_right(self._samples, time, key=lambda sample: sample.time) - 1, 0)
