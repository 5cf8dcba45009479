"""One history, ready to be counted in any way."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from models.atus.codes import KINDS
from models.episodes import DAY, UNLOGGED, Floats, History, Ints
from models.habit.moments import Moments, moments_of
from models.habit.tally import Entries, Index, Replay, Tally, blur
from models.kinds import Kind

MOST_EPISODES, MOST_DAYS, MOST_ACTIVITIES = 4000, 400, 128
FAINTEST = 1e-12
"""Fading stops here, short of the subnormal numbers that slow arithmetic a hundredfold."""
NO_KIND = len(KINDS)
"""The kind of unlogged time."""


class Scale(NamedTuple):
    """A quantity that is cut into slots, neighbouring slots being alike."""

    slot: Callable[[Moments], Ints]
    kernel: Floats


UNSCALED = Scale(lambda now: now.zero, blur(1, 1))


class Context(NamedTuple):
    """One way in which moments can be alike, and how many days it takes to half forget one."""

    half_life: float
    key: Callable[[Moments], Index] = lambda now: 0
    scale: Scale = UNSCALED


def time_of_day(slots: int, minutes: float) -> Scale:
    kernel = blur(slots, minutes * slots / DAY, circular=True)
    return Scale(lambda now: now.minute_of_day * slots // DAY, kernel)


def stepped(quantity: Callable[[Moments], Floats], slots: int, width: float) -> Scale:
    """One slot for each whole step of `quantity`, the last taking whatever is larger."""
    return Scale(lambda now: np.minimum(quantity(now), slots - 1).astype(np.int64), blur(slots, width))


class Ledger:
    """`now` is the end of the history. In a replay it is the start of each of the last `replayed` episodes,
    and every tally is read as it stood then, so that training sees just what a forecast would have.

    Activities are renumbered as *columns*: unlogged time, those that the person does, then one for the rest.
    """

    def __init__(self, history: History, replayed: int = 0) -> None:
        # Habits age only while the log is kept, and by a day at most in one episode.
        lived = np.where(history.breaks, 0, np.minimum(history.minutes, DAY))[-MOST_EPISODES:] / DAY
        age = np.cumsum(lived[::-1])[::-1]
        self._age = age[age < MOST_DAYS]
        history = history[len(history) - len(self._age) :]
        self.counted, self.replayed = ~history.breaks, min(replayed, len(history))
        self._faded: dict[float, Floats] = {}

        uses = np.bincount(history.activity, self.counted / (30 + self._age), len(history.vocabulary))
        most_used = (
            1 + np.argsort(-uses[1:], kind="stable")[: min(np.count_nonzero(uses[1:]), MOST_ACTIVITIES)]
        )
        self.size = len(most_used) + 2
        self.column = np.full(len(uses), self.size - 1)
        """The column of each activity in the vocabulary."""
        self.column[[UNLOGGED, *most_used]] = np.arange(self.size - 1)
        self.share = uses / (np.bincount(self.column, uses)[self.column] + FAINTEST)
        """Each activity's share of its column: 0 if it was never done."""
        kinds = [*(history.vocabulary.kinds[activity] for activity in most_used), Kind.OTHER]
        self.kinds = np.array([NO_KIND, *map(KINDS.index, kinds), NO_KIND])
        """For each column, and then for a break, the position in `Kind`."""

        self.history = replace(history, activity=self.column[history.activity])
        self.done = self.history.activity[:, None]
        asleep = self.kinds[:-1] == KINDS.index(Kind.SLEEP)
        self.past, now = moments_of(self.history, asleep, len(history) - self.replayed)
        self.now = now[:-1] if self.replayed else now

    def tally(
        self,
        half_life: float,
        key: Index,
        slot: Ints,
        column: Ints,
        kernel: Floats,
        columns: int,
        amount: Floats | float = 1.0,
    ) -> Tally:
        """Counts of every episode. The arrays broadcast to [episodes, entries for each]."""
        if half_life not in self._faded:
            faded = np.exp2(-self._age / half_life)
            self._faded[half_life] = faded if self.replayed else np.maximum(faded, FAINTEST)
        faded = self._faded[half_life]
        entries = Entries(np.atleast_2d(key), slot, column, (faded * self.counted)[:, None] * amount)
        if self.replayed:
            return Replay(entries, kernel, columns, faded[-self.replayed :])
        return Tally(entries, kernel, columns)
