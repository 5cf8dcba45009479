"""Days laid over the local clock: what filled each slot, on one day or on a typical one."""

from datetime import date, datetime
from math import ceil
from typing import NamedTuple

from assistant.clock import ONE_DAY, wall
from assistant.journal.totals import Totals
from assistant.review.periods import Period, is_weekend
from assistant.review.report import added
from assistant.workspace import Workspace

DAY_SECONDS = 24 * 3600
TYPICAL_DAYS = 56


class Typical(NamedTuple):
    days: int
    slots: list[Totals]
    """Summed over the days."""


def day_slots(workspace: Workspace, period: Period, count: int) -> dict[date, list[Totals]]:
    """Each day in equal slots of clock time, so that breakfast at eight lines up in any zone or season."""
    size, now = DAY_SECONDS // count, workspace.clock.now()
    origin = datetime.combine(period.first, workspace.settings.day.starts.time)
    slots = [Totals() for _ in range(count * len(period.days))]
    for entry in workspace.journal.entries(*workspace.day_span(*period)):
        start, end = (int((wall(edge) - origin).total_seconds()) for edge in entry.span(now))
        for index in range(max(start // size, 0), min(ceil(end / size), len(slots))):
            if (seconds := min(end, (index + 1) * size) - max(start, index * size)) > 0:
                slots[index][entry.activity] += seconds
    return {day: slots[index * count : (index + 1) * count] for index, day in enumerate(period.days)}


def typical_period(workspace: Workspace, until: date) -> Period:
    """Today is left out, as its evening would count as unlogged."""
    last = min(until, workspace.today() - ONE_DAY)
    return Period(last - (TYPICAL_DAYS - 1) * ONE_DAY, last)


def typical(workspace: Workspace, period: Period, count: int) -> tuple[Typical, Typical]:
    """The weekday and the weekend, from the days that have anything logged."""
    logged = {day: slots for day, slots in day_slots(workspace, period, count).items() if any(slots)}

    def of(weekend: bool) -> Typical:
        days = [slots for day, slots in logged.items() if is_weekend(day) == weekend]
        return Typical(len(days), [added(slot) for slot in zip(*days, strict=True)])

    return of(weekend=False), of(weekend=True)
