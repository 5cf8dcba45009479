"""Between moments and the models' clock times, for the day ahead."""

from bisect import bisect_left
from datetime import datetime, timedelta

import numpy as np

from assistant.clock import HOUR, MINUTE, Clock, offset_of
from assistant.outlook.situation import clock_time

_HOURS_AHEAD = 27


class Dial:
    """Habits follow the local clock, so 07:00 is still 07:00 on the morning after the clocks change.

    The hour that is lost or gained is spread over the two around it, which keeps every time in order.
    """

    def __init__(self, now: datetime, clock: Clock) -> None:
        def shift(hours: int) -> float:
            return (offset_of(clock.local(now + hours * HOUR)) - offset_of(now)) / 60

        self._now, self._clock, self._origin = now, clock, clock_time(now)
        changed = bisect_left(range(_HOURS_AHEAD), True, key=lambda hours: shift(hours) != 0)
        self._shifts = np.array([0, shift(changed)])
        settled = max(changed, 2) if shift(changed) < 0 else changed  # A repeated hour needs both.
        self._elapsed = 60.0 * np.array([max(settled - 2, 0), settled])

    def clock_time(self, when: datetime) -> float:
        elapsed = (when - self._now) / MINUTE
        return self._origin + elapsed + float(np.interp(elapsed, self._elapsed, self._shifts))

    def moment(self, clock_time: float) -> datetime:
        ahead = clock_time - self._origin
        elapsed = ahead - np.interp(ahead, self._elapsed + self._shifts, self._shifts)
        return self._clock.local(self._now + timedelta(seconds=round(elapsed * 60)))
