"""What usually fills each time of day, and when each activity usually ends."""

from functools import cache

import numpy as np

from models.durations import CENTRES, EDGES
from models.episodes import DAY, Floats, Ints
from models.habit.features import Planes
from models.habit.ledger import NO_KEY, HalfLives, Ledger, Table, clock_slot
from models.habit.moments import Moments
from models.habit.tally import TOTAL, blur

SLOTS = 72
SLOT_MINUTES = DAY / SLOTS
AHEAD = np.array([15, 75, 200])
LONG_MINUTES = 150


@cache
def _spread(minutes: float) -> Floats:
    kernel = blur(SLOTS, minutes / SLOT_MINUTES, circular=True)
    spread: Floats = kernel / kernel[0].sum()
    return spread


@cache
def _from_then_on() -> Floats:
    onwards: Floats = np.tri(SLOTS, dtype=np.float32).T @ _spread(25)
    return onwards


class ClockTables:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger, history = ledger, ledger.history
        done, start = history.activity[:, None], history.start[:, None]
        minutes = np.minimum(history.minutes[:, None], DAY)
        end = start + minutes
        day, weekend = history.day_of(end) % 7, history.is_weekend(end) * 1
        # An episode fills the slots from its start on, less those from its end on, plus all if it spans midnight.
        edges = clock_slot(np.hstack([start, end, 0 * end]), SLOTS)
        signs = np.hstack([np.ones_like(end), -np.ones_like(end), end // DAY - start // DAY])

        def filling(half_lives: HalfLives, key: Ints) -> Table:
            return ledger.table(half_lives, key, done, edges, _from_then_on(), amount=signs)

        def ending(half_lives: HalfLives, key: Ints, width: float) -> Table:
            return ledger.table(half_lives, key, done, edges[:, 1:2], _spread(width))

        self.time = ledger.table((3, 30), NO_KEY, done, NO_KEY, blur(1, 1), amount=minutes / DAY)
        self.fills, self.fills_by_day_type = filling((3, 30), NO_KEY), filling((20,), weekend)
        self.fills_by_weekday = filling((45,), day)
        self.ends, self.exact_ends = ending((3, 30), NO_KEY, 45), ending((30,), NO_KEY, 14)
        self.ends_by_day_type, self.ends_by_weekday = ending((20,), weekend, 30), ending((45,), day, 30)
        long = (minutes >= LONG_MINUTES) * 1.0
        self.long_starts = ledger.table((14,), NO_KEY, done, edges[:, :1], _spread(45), amount=long)

    def share_of_time(self, options: Ints) -> Floats:
        days, all_days = self.time.with_total(NO_KEY, options, NO_KEY)
        share: Floats = (days + 0.002) / (all_days + 0.1)
        return share

    def filled(self, now: Moments, options: Ints) -> Planes:
        """How much of the coming hours each option usually takes."""
        history, share = self.ledger.history, self.share_of_time(options)
        soon = now.clock + 40
        readings = [
            *((self.fills, NO_KEY, now.clock + ahead) for ahead in AHEAD),
            (self.fills_by_day_type, history.is_weekend(soon) * 1, soon),
            (self.fills_by_weekday, history.day_of(soon) % 7, soon),
        ]
        planes = [np.log(share)]
        for table, key, clock in readings:
            days, all_days = table.with_total(key, options, clock_slot(clock, SLOTS))
            planes.append(np.log((days + 0.3 * share[-1]) / (all_days + 0.3) + 0.003))
        return planes

    def ending(self, now: Moments, activity: Ints) -> Planes:
        """For each duration, how usual it is for `activity` [moments, 1] to end at that time of day."""
        history, end = self.ledger.history, now.clock + CENTRES
        slot, ahead = clock_slot(end, SLOTS), (clock_slot(now.clock, SLOTS) + np.arange(SLOTS + 1)) % SLOTS
        ends, fills = self.ends.read(NO_KEY, activity, ahead), self.fills.read(NO_KEY, activity, ahead)
        per_slot = ends.mean(axis=-1, keepdims=True) + 1e-3
        # The chance that it ends in each slot if it is under way then, and so that it lasts each duration.
        usual_rate = per_slot / (fills.mean(axis=-1, keepdims=True) + per_slot)
        rate = (ends + 0.2 * usual_rate) / (np.maximum(fills, 0) + ends / 2 + 0.2)
        whole, part = np.divmod(np.minimum(EDGES, DAY) / SLOT_MINUTES, 1)
        before, within = (np.cumsum(rate, axis=-1) - rate), whole.astype(np.int64)
        lasting = np.exp(-before[..., within] - rate[..., within] * part.astype(np.float32))
        at_end = (CENTRES / SLOT_MINUTES + 0.5).astype(np.int64)
        anything = np.full_like(activity, TOTAL)
        floor = 0.2 * per_slot[-1]
        all_ends = self.exact_ends.read(NO_KEY, anything, slot)
        long_starts = self.long_starts.read(NO_KEY, anything, slot)
        return [
            np.log(lasting[..., :-1] - lasting[..., 1:] + 1e-3),
            np.log(lasting[-1, :, 1:] + 1e-2),
            np.log(ends[..., at_end] / per_slot + 0.1),
            np.log(
                np.maximum(fills[-1][:, at_end], 0) / (fills[-1].max(axis=-1, keepdims=True) + 0.1) + 0.03
            ),
            np.log1p(self.exact_ends.read(NO_KEY, activity, slot) / floor),
            np.log1p(self.ends_by_day_type.read(history.is_weekend(end) * 1, activity, slot) / floor),
            np.log1p(self.ends_by_weekday.read(history.day_of(end) % 7, activity, slot) / floor * 4),
            np.log((all_ends + 0.05) / (all_ends[..., :1] + 0.05)),
            np.log((long_starts + 0.01) / (long_starts.mean(axis=-1, keepdims=True) + 0.01)),
        ]
