"""What usually fills each time of day, and when each activity usually ends."""

import numpy as np

from models.durations import CENTRES, EDGES
from models.episodes import DAY, Floats, Ints
from models.habit.features import Planes, totals
from models.habit.ledger import UNSCALED, Ledger
from models.habit.moments import Moments
from models.habit.tally import Index, Tally, blur

SLOT_MINUTES = 20
SLOTS = DAY // SLOT_MINUTES
LONG_MINUTES = 150

_DAY_AHEAD = (np.arange(SLOTS)[:, None] + np.arange(SLOTS)) % SLOTS
_SLOTS_TO_END = (CENTRES / SLOT_MINUTES + 0.5).astype(np.int64) % SLOTS
_SLOTS_PASSED = (EDGES / SLOT_MINUTES - np.arange(SLOTS)[:, None]).clip(0, 1).astype(np.float32)
"""[SLOTS, BINS + 1]: how much of each slot ahead has gone by at each edge of a duration bin."""


def _spread(minutes: float) -> Floats:
    kernel = blur(SLOTS, minutes / SLOT_MINUTES, circular=True)
    spread: Floats = kernel / kernel[0].sum()
    return spread


_NEARBY, _ROUGHLY = _spread(25), _spread(40)
_FROM_THEN_ON = np.tri(SLOTS, dtype=np.float32).T @ _NEARBY


def _slot(clock: Floats | Ints) -> Ints:
    return clock.astype(np.int64) // SLOT_MINUTES % SLOTS


class ClockTables:
    def __init__(self, ledger: Ledger) -> None:
        past, done, minutes = ledger.past, ledger.done, np.minimum(ledger.history.minutes[:, None], DAY)
        # A night belongs with the morning on which it ends.
        weekday, midnights = past.weekday_after(minutes), (past.minute_of_day + minutes) // DAY
        start, end = _slot(past.minute_of_day), _slot(past.minute_of_day + minutes)
        # An episode fills the slots from its start on, less those from its end on, plus all at midnight.
        edges = np.concat([start, end, past.zero], axis=1)
        signs = np.concat([past.zero + 1, past.zero - 1, midnights], axis=1, dtype=np.float64)

        def filling(half_life: float, key: Index) -> Tally:
            return ledger.tally(half_life, key, edges, done, _FROM_THEN_ON, ledger.size, signs)

        self.fills_lately, self.fills = filling(2, 0), filling(12, 0)
        self.fills_by_day_type, self.fills_by_weekday = filling(20, weekday // 5), filling(45, weekday)
        self.days = ledger.tally(12, 0, past.zero, past.zero, UNSCALED.kernel, 1, minutes / DAY)
        self.ends = ledger.tally(12, 0, end, done, _ROUGHLY, ledger.size)
        self.ends_by_day_type = ledger.tally(20, weekday // 5, end, done, _NEARBY, ledger.size)
        self.ends_by_weekday = ledger.tally(45, weekday, end, done, _NEARBY, ledger.size)
        self.long_starts = ledger.tally(6, 0, start, past.zero, _ROUGHLY, 1, (minutes >= LONG_MINUTES) * 1.0)

    def filled(self, now: Moments) -> list[Floats]:
        """[moments, columns] for a few times in the coming hours: how often each activity filled it."""
        weekday, soon = now.weekday_after(60), _slot(now.minute_of_day + 60)
        return [
            self.fills_lately.rows(0, _slot(now.minute_of_day + 20)),
            self.fills_by_day_type.rows(weekday // 5, soon),
            self.fills_by_weekday.rows(weekday, soon),
            self.fills.rows(0, _slot(now.minute_of_day + 200)),
        ]

    def ending(self, now: Moments, activity: Ints) -> tuple[Planes, Floats]:
        """For each duration, how usual it is for `activity` [moments, 1] to end at that time of day.

        Then the minutes that it usually fills in a day.
        """
        ahead = _DAY_AHEAD[now.minute_of_day[:, 0] // SLOT_MINUTES]
        ends, fills = self.ends.cells(0, ahead, activity), np.abs(self.fills.cells(0, ahead, activity))
        ended, filled = totals(ends) / SLOTS + 1e-3, totals(fills) / SLOTS + 1e-3
        # How fast it ends in each slot if it is under way then, and so the odds that it lasts each duration.
        rate = (ends + 0.2 * ended / (filled + ended)) / (fills + ends / 2 + 0.2)
        lasting = np.exp(-np.minimum(rate @ _SLOTS_PASSED, 20))
        slot, weekday = ahead[:, _SLOTS_TO_END], now.weekday_after(CENTRES)
        long_starts = self.long_starts.cells(0, slot, now.zero) + 0.01
        planes = [
            np.log(lasting[:, :-1] - lasting[:, 1:] + 1e-3),
            np.log(fills[:, _SLOTS_TO_END] / filled + 0.1),
            np.log(self.ends_by_day_type.cells(weekday // 5, slot, activity) / ended + 0.2),
            np.log(self.ends_by_weekday.cells(weekday, slot, activity) / ended + 0.05),
            np.log(long_starts / totals(long_starts)),
        ]
        return planes, DAY * filled / (self.days.rows(0, now.zero) + 0.1)
