"""Where one day ends and the next begins, on the clock of wherever the user then was."""

from bisect import bisect_left, bisect_right
from calendar import timegm
from datetime import date, datetime, time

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
    starts = []
    for count, reading in enumerate(readings):
        shown = origin + count * _DAY
        low = bisect_right(rows, shown - _WIDEST_OFFSET, key=lambda row: row[2])
        high = bisect_left(rows, shown + _WIDEST_OFFSET, key=lambda row: row[0])
        edges = [edge for row in rows[low:high] for edge in (row[:2], row[2:])]
        # The first boundary after the reading tells the zone, or else the last one before it.
        later = next((index for index, edge in enumerate(edges) if sum(edge) >= shown), len(edges))
        witness = edges[min(later, len(edges) - 1)] if edges and reading < wall(now) - ONE_DAY else None
        if later < len(edges) and sum(edges[later]) < shown + _DAY:
            witness = edges[later]
        start = (clock.where(moment(*witness)) if witness else clock).local(reading)
        starts.append(max(start, moment(*edges[later - 1])) if later else start)
    return starts
