"""Days laid over the local clock: what filled each slot, on one day or on a typical one."""

from collections.abc import Iterator
from datetime import date, datetime
from math import ceil
from typing import NamedTuple

from assistant.clock import ONE_DAY, wall
from assistant.journal.records import Activity
from assistant.journal.totals import Totals
from assistant.review.periods import Period, is_weekend
from assistant.workspace import Workspace

DAY_SECONDS = 24 * 3600
TYPICAL_DAYS = 56


class Typical(NamedTuple):
    days: int
    slots: list[Totals]
    """Summed over the days."""


def day_slots(workspace: Workspace, period: Period, count: int) -> dict[date, list[Totals]]:
    """Each day in equal slots of clock time, so that breakfast at eight lines up in any zone or season."""
    slots = {day: [Totals() for _ in range(count)] for day in period.days}
    for day, slot, activity, seconds in _portions(workspace, period, count):
        slots[day][slot][activity] += seconds
    return slots


def typical_period(workspace: Workspace, until: date) -> Period:
    """Today is left out, as its evening would count as unlogged."""
    last = min(until, workspace.today() - ONE_DAY)
    return Period(last - (TYPICAL_DAYS - 1) * ONE_DAY, last)


def typical(workspace: Workspace, period: Period, count: int) -> tuple[Typical, Typical]:
    """The weekday and the weekend, from the days that have anything logged."""
    slots = {weekend: [Totals() for _ in range(count)] for weekend in (False, True)}
    logged = set()
    for day, slot, activity, seconds in _portions(workspace, period, count):
        slots[is_weekend(day)][slot][activity] += seconds
        logged.add(day)
    weekends = sum(map(is_weekend, logged))
    return Typical(len(logged) - weekends, slots[False]), Typical(weekends, slots[True])


def _portions(workspace: Workspace, period: Period, count: int) -> Iterator[tuple[date, int, Activity, int]]:
    """The day, slot, activity and seconds of each entry's part in each slot."""
    size, now, days = DAY_SECONDS // count, workspace.clock.now(), period.days
    origin = datetime.combine(period.first, workspace.settings.day.starts.time)
    for entry in workspace.journal.entries(*workspace.day_span(*period)):
        start, end = (int((wall(edge) - origin).total_seconds()) for edge in entry.span(now))
        for index in range(max(start // size, 0), min(ceil(end / size), count * len(days))):
            if (seconds := min(end, (index + 1) * size) - max(start, index * size)) > 0:
                yield days[index // count], index % count, entry.activity, seconds
