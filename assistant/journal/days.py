"""Where one day ends and the next begins, on the clock of wherever the user then was."""

from bisect import bisect_left, bisect_right
from calendar import timegm
from datetime import date, datetime, time
from operator import add

from assistant.clock import ONE_DAY, moment, offset_of, wall
from assistant.journal.records import stamp
from assistant.journal.store import OVERLAPPING, Journal

_WIDEST_OFFSET = 14 * 3600
_DAY = 24 * 3600


def day_starts(journal: Journal, first: date, last: date, at: time) -> list[datetime]:
    """When the local clock showed `at` on each of the days, as far as the log tells. One query serves all."""
    clock, now = journal.clock, journal.clock.now()
    readings = [datetime.combine(first + ONE_DAY * count, at) for count in range((last - first).days + 1)]
    origin = timegm(datetime.combine(first, at).timetuple())
    rows = journal.rows(
        f"""SELECT start, start_offset, coalesce("end", max(:now, start)), coalesce(end_offset, :offset)
        FROM entries WHERE {OVERLAPPING} ORDER BY start""",
        start=origin - _WIDEST_OFFSET,
        end=origin + (last - first).days * _DAY + _WIDEST_OFFSET,
        now=stamp(now),
        offset=offset_of(now),
    )
    instants = [instant for row in rows for instant in row[::2]]
    offsets = [offset for row in rows for offset in row[1::2]]
    walls, yesterday, starts = list(map(add, instants, offsets)), wall(now) - ONE_DAY, []
    for count, reading in enumerate(readings):
        shown = origin + count * _DAY
        # Both boundaries of each entry that comes near the reading.
        low = bisect_right(instants, shown - _WIDEST_OFFSET) // 2 * 2
        high = (bisect_left(instants, shown + _WIDEST_OFFSET) + 1) // 2 * 2
        # The first boundary after the reading tells the zone, or else the last one before it.
        later = next((index for index in range(low, high) if walls[index] >= shown), high)
        witness, there = min(later, high - 1), clock
        if low < high and (reading < yesterday or shown <= walls[witness] < shown + _DAY):
            there = clock.where(moment(instants[witness], offsets[witness]))
        start = there.local(reading)
        starts.append(max(start, moment(instants[later - 1], offsets[later - 1])) if later > low else start)
    return starts
