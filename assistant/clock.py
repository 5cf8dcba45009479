"""All time comes in through a clock, so that any day can be replayed.

A *moment* is a whole-second datetime with a fixed UTC offset. Unlike datetimes that share a zone,
moments subtract and compare correctly across a clock change, and they keep the local time they had.
"""

import time
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from typing import NamedTuple

MINUTE = timedelta(minutes=1)
HOUR = timedelta(hours=1)
ONE_DAY = timedelta(days=1)


class Span(NamedTuple):
    start: datetime
    end: datetime

    @property
    def length(self) -> timedelta:
        return self.end - self.start

    def overlap(self, other: "Span") -> timedelta:
        return max(min(self.end, other.end) - max(self.start, other.start), timedelta())


@cache
def _fixed_zone(offset: int) -> timezone:
    return timezone(timedelta(seconds=offset))


def moment(timestamp: int, offset: int) -> datetime:
    return datetime.fromtimestamp(timestamp, _fixed_zone(offset))


def offset_of(when: datetime) -> int:
    """Seconds east of UTC."""
    return int((when.utcoffset() or timedelta()).total_seconds())


def wall(when: datetime) -> datetime:
    """What the local clock showed."""
    return when.replace(tzinfo=None)


class Clock:
    """The real time in `zone`, or else in whichever zone the computer is in at present."""

    def __init__(self, zone: tzinfo | None = None) -> None:
        self.zone = zone

    def now(self) -> datetime:
        if hasattr(time, "tzset"):
            time.tzset()  # The C library otherwise keeps the zone that the process started in.
        return self.local(datetime.now(UTC))

    def local(self, when: datetime) -> datetime:
        """The moment in this zone for an instant, or for a naive reading of the local clock.

        In the repeated autumn hour a reading's `fold` picks the pass.
        """
        timestamp = int((when if when.tzinfo else when.replace(tzinfo=self.zone)).timestamp())
        return moment(timestamp, offset_of(datetime.fromtimestamp(timestamp, UTC).astimezone(self.zone)))

    def frozen(self, when: datetime) -> "ManualClock":
        return ManualClock(when, self.where(when).zone)

    def where(self, when: datetime) -> "Clock":
        """A clock for reading times near `when`: this one, unless the user was then in another zone."""
        if offset_of(self.local(when)) == offset_of(when):
            return self
        return ManualClock(self.now(), when.tzinfo)


class ManualClock(Clock):
    """A clock that moves only when told to."""

    def __init__(self, start: datetime, zone: tzinfo | None = None) -> None:
        super().__init__(zone)
        self.instant = self.local(start)

    def now(self) -> datetime:
        return self.local(self.instant)

    def advance(self, by: timedelta) -> None:
        self.instant += by
