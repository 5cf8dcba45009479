"""What a person has just done, at the moment when they turn to something else."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Self

import numpy as np

from models.episodes import DAY, UNLOGGED, Flags, Floats, History, Ints

RECENT = 3
STAY_MINUTES = 45
"""An episode this long is where the person has been, as opposed to something done in passing."""
NIGHT_MINUTES, UNLOGGED_NIGHT_MINUTES = 170, 300

# What is kept of the last time that an activity was done. The last two count from waking.
ENDED, LASTED, STEP, TIMES, TOTAL_MINUTES = range(5)
NEVER = (-1e9, 0.0, -1e9, 0.0, 0.0)


def night_lengths(history: History, asleep: Flags) -> Floats:
    """[activities]: how long each activity must last to count as the rest that ends a person's day.

    Kinds can be wrong, so whatever fills most long episodes counts as well as sleep.
    """
    long = (history.minutes >= UNLOGGED_NIGHT_MINUTES) & ~history.breaks
    filled = np.bincount(history.activity[long], history.minutes[long], len(asleep)) * (1 + 2 * asleep)
    restful = asleep | (np.arange(len(asleep)) == filled.argmax())
    lengths = np.where(restful, NIGHT_MINUTES, np.inf)
    lengths[UNLOGGED] = UNLOGGED_NIGHT_MINUTES if restful[UNLOGGED] else np.inf
    return lengths


@dataclass(frozen=True)
class Moments:
    """A batch of moments. Each field from `clock` on is a column, so it broadcasts over options."""

    day_start: float
    nights: Floats
    clock: Floats
    step: Ints
    recent: Ints
    """[moments, RECENT]: the latest activity first. A break is the position after the last activity."""
    minutes: Floats
    """[moments, RECENT]"""
    stay: Ints
    """The latest long activity before `recent[:, 0]`."""
    woke: Floats
    slept: Floats
    last: Floats
    """[moments, activities, 5]: the last time that each activity was done."""

    def __getitem__(self, rows: Ints | slice) -> Self:
        return replace(self, **{field.name: getattr(self, field.name)[rows] for field in fields(self)[2:]})

    def about(self, activities: Ints) -> Self:
        """The same moments, with `last` narrowed to these activities [moments, options]."""
        rows = np.arange(len(activities))[:, None] * self.last.shape[1] + activities
        return replace(self, last=self.last.reshape(-1, len(NEVER)).take(rows, axis=0))

    def weekday_after(self, minutes: Floats | float) -> Ints:
        """Monday is 0."""
        return ((self.clock - self.day_start + minutes) / DAY).astype(np.int64) % 7

    def run_of(self, count: int) -> Ints:
        """One number for the last few activities."""
        run: Ints = self.recent[:, :count] @ (len(self.nights) + 1) ** np.arange(count)[:, None]
        return run

    @cached_property
    def zero(self) -> Ints:
        return np.zeros_like(self.step)

    @cached_property
    def minute_of_day(self) -> Ints:
        return self.clock.astype(np.int64) % DAY

    @cached_property
    def weekday(self) -> Ints:
        return self.weekday_after(0)

    @property
    def previous(self) -> Ints:
        return self.recent[:, :1]

    @property
    def after_break(self) -> Flags:
        return np.asarray(self.previous == len(self.nights))

    @cached_property
    def awake(self) -> Floats:
        return (self.clock - self.woke).clip(0, 2 * DAY)

    @cached_property
    def minutes_since(self) -> Floats:
        return (self.clock - self.last[..., ENDED]).clip(0, 60 * DAY)

    @cached_property
    def steps_since(self) -> Floats:
        """0 for the activity that has just ended."""
        return np.minimum(self.step - 1 - self.last[..., STEP], 1000)

    def today(self, field: int) -> Floats:
        """TIMES or TOTAL_MINUTES since waking."""
        return self.last[..., field] * (self.last[..., ENDED] > self.woke)

    def then(self, activity: Ints, minutes: Floats) -> Self:
        done, lasted = activity[:, None], minutes[:, None]
        clock, before, last = self.clock + lasted, self.about(done), self.last.copy()
        record = [clock, lasted, self.step, before.today(TIMES) + 1, before.today(TOTAL_MINUTES) + lasted]
        last[np.arange(len(done)), activity] = np.concat(record, axis=1)
        wakes = lasted >= self.nights[done]
        return replace(
            self,
            clock=clock,
            step=self.step + 1,
            recent=np.concat([done, self.recent[:, :-1]], axis=1),
            minutes=np.concat([lasted, self.minutes[:, :-1]], axis=1),
            stay=np.where(self.minutes[:, :1] >= STAY_MINUTES, self.previous, self.stay),
            woke=np.where(wakes, clock, self.woke),
            slept=np.where(wakes, lasted, self.slept),
            last=last,
        )


def moments_of(history: History, asleep: Flags, first: int) -> tuple[Moments, Moments]:
    """The start of every episode, about that episode's activity alone; and, about all activities,
    the start of each episode from `first` on, then the end of the history."""
    size, count, nights = len(asleep), len(history), night_lengths(history, asleep)
    breaks, steps = history.breaks, np.arange(count + 1)
    clock = np.append(history.start, history.end)
    # Padded in front with breaks: the time before a log is one.
    activity = np.concatenate([[size] * RECENT, np.where(breaks, size, history.activity)])
    minutes = np.concatenate([[0.0] * RECENT, np.where(breaks, 0.0, history.minutes)])
    recent = steps[:, None] + RECENT - 1 - np.arange(RECENT)
    stays = (minutes >= STAY_MINUTES) * np.arange(len(minutes))
    wakes = np.append(True, breaks | (history.minutes >= nights[history.activity]))
    woke = np.maximum.accumulate(wakes * steps)

    records, earlier = _records(activity[RECENT:], minutes[RECENT:], clock[1:], woke[:-1])
    latest = np.full((count + 1 - first, size + 1), -1)
    np.maximum.at(latest[0], activity[RECENT:][:first], steps[:first])
    latest[steps[1 : len(latest)], activity[RECENT + first :]] = steps[first:-1]
    moments = Moments(
        history.day_start,
        nights,
        clock=clock[:, None],
        step=steps[:, None],
        recent=activity[recent],
        minutes=minutes[recent],
        stay=activity[np.maximum.accumulate(stays)[recent[:, 1:2]]],
        woke=clock[woke, None],
        slept=minutes[woke + RECENT - 1, None],
        last=records.take(np.append(earlier, -1), axis=0)[:, None],
    )
    return moments[:-1], replace(moments[first:], last=records[np.maximum.accumulate(latest[:, :size])])


def _records(activity: Ints, minutes: Floats, ended: Floats, day: Ints) -> tuple[Floats, Ints]:
    """Each episode's record, then NEVER; and for each episode the last one of the same activity, or -1."""
    order, steps = np.argsort(activity.astype(np.int16), kind="stable"), np.arange(len(activity))
    repeats = np.diff(activity[order], prepend=-1) == 0
    opens_day = ~repeats | (np.diff(day[order], prepend=-1) != 0)
    opening, total = np.maximum.accumulate(opens_day * steps), np.cumsum(minutes[order])
    records, earlier = np.tile(NEVER, (len(activity) + 1, 1)), np.empty_like(steps)
    records[:-1, :TIMES] = np.column_stack([ended, minutes, steps])
    records[order, TIMES] = steps - opening + 1
    records[order, TOTAL_MINUTES] = total - (total - minutes[order])[opening]
    earlier[order] = np.where(repeats, np.roll(order, 1), -1)
    return records, earlier
