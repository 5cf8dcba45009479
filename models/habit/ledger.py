"""One history, ready to be counted in any way."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from models.episodes import DAY, UNLOGGED, Floats, History, Ints
from models.habit.moments import Moments, is_break, moments_of
from models.habit.tally import TOTAL, Tally, blur
from models.kinds import Kind

MOST_EPISODES, MOST_DAYS = 4000, 400
NO_KEY = np.zeros((1, 1), dtype=np.int64)
KINDS = tuple(Kind)
HalfLives = tuple[float, ...]


class Scale(NamedTuple):
    """A quantity that is cut into slots, neighbouring slots being alike."""

    slot: Callable[[Moments], Ints]
    kernel: Floats


UNSCALED = Scale(lambda now: NO_KEY, blur(1, 1))


def clock_slot(clock: Floats, slots: int) -> Ints:
    return (clock * (slots / DAY)).astype(np.int64) % slots


def time_of_day(slots: int, minutes: float) -> Scale:
    return Scale(lambda now: clock_slot(now.clock, slots), blur(slots, minutes * slots / DAY, circular=True))


def stepped(quantity: Callable[[Moments], Floats], slots: int, width: float) -> Scale:
    """One slot for each whole step of `quantity`, the last taking whatever is larger."""
    return Scale(lambda now: np.clip(quantity(now), 0, slots - 1).astype(np.int64), blur(slots, width))


class Ledger:
    """`now` is the end of the history. In a replay it is the start of each of the last `replayed` episodes,
    and every table is read as it stood then, so that training sees just what a forecast would have."""

    def __init__(self, history: History, replayed: int = 0) -> None:
        # Habits age only while the log is kept, and by a day at most in one episode.
        lived = np.where(is_break(history), 0, np.minimum(history.minutes, DAY)) / DAY
        age = np.cumsum(lived[::-1])[::-1]
        count = min(MOST_EPISODES, int(np.sum(age < MOST_DAYS)))
        kept = slice(len(history) - count, None)
        self.history, self.replayed, self._age = history[kept], min(replayed, count), age[kept]
        self.size, self.counted = len(history.vocabulary), ~is_break(self.history)
        self.first = count - self.replayed
        self.past, now = moments_of(self.history, self.first)
        self.now = now[:-1] if self.replayed else now
        kinds = [KINDS.index(kind) for kind in history.vocabulary.kinds]
        self.kinds = np.array([*kinds, len(KINDS)])
        """Positions in `Kind`, with one more for unlogged time and breaks."""
        self.kinds[UNLOGGED] = len(KINDS)
        self._fading: dict[HalfLives, Floats] = {}

    def fading(self, half_lives: HalfLives) -> Floats:
        """[half-lives, episodes]: what each episode still counts for at the end of the history."""
        if half_lives not in self._fading:
            self._fading[half_lives] = np.exp2(-self._age / np.array(half_lives)[:, None])
        return self._fading[half_lives]

    def table(
        self,
        half_lives: HalfLives,
        key: Ints,
        column: Ints,
        slot: Ints,
        kernel: Floats,
        *,
        columns: int | None = None,
        amount: Floats | float = 1.0,
    ) -> "Table":
        """Counts of every episode. The arrays broadcast to [episodes, entries for each]."""
        episode = np.arange(len(self.history))[:, None]
        entries = np.broadcast_arrays(episode, key, column, slot, amount * self.counted[:, None])
        episode, key, column, slot, amount = (array.ravel() for array in entries)
        faded = self.fading(half_lives).take(episode, axis=1) * amount
        return Table(self, half_lives, Tally(episode, key, column, slot, faded, columns or self.size, kernel))


class Table(NamedTuple):
    ledger: Ledger
    half_lives: HalfLives
    tally: Tally

    def read(self, key: Ints, column: Ints, slot: Ints) -> Floats:
        """[half-lives, moments, options]. `column` has a row for each moment."""
        if not self.ledger.replayed:
            return self.tally.read(key, column, slot)
        first = self.ledger.first
        counts = self.tally.replay(key, column, slot, first)
        return (counts.T / self.ledger.fading(self.half_lives)[:, first:].T).T.astype(np.float32)

    def with_total(self, key: Ints, column: Ints, slot: Ints) -> tuple[Floats, Floats]:
        """The counts in these columns, and the count in all columns together."""
        counts = self.read(key, np.hstack([column, np.full((len(column), 1), TOTAL)]), slot)
        return counts[..., :-1], counts[..., -1:]
