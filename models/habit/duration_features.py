"""The evidence for each duration of a given activity."""

import numpy as np

from models.durations import BINS, CENTRES, EDGES, bin_of
from models.episodes import Floats, History, Ints
from models.habit.clock_tables import ClockTables
from models.habit.features import Features, circumstances, kind_flags, log_lift, totals
from models.habit.ledger import UNSCALED, Context, Ledger, stepped, time_of_day
from models.habit.moments import LASTED, TIMES, TOTAL_MINUTES, Moments
from models.habit.tally import bell

SINCE_LAST_TIME = stepped(lambda now: 2 * np.log1p(now.minutes_since / 30), 12, 1.0)
# Each is counted for each activity on its own.
CONTEXTS = (
    Context(45),
    Context(3),
    Context(20, scale=time_of_day(24, 80)),
    Context(45, lambda now: now.weekday, time_of_day(6, 160)),
    Context(45, lambda now: now.previous),
    Context(45, lambda now: now.run_of(2)),
    Context(45, scale=SINCE_LAST_TIME),
)

MINUTES = CENTRES.astype(np.float32)
LOG_MINUTES = np.log(MINUTES)
LOG_WIDTHS = np.diff(np.log(EDGES)).astype(np.float32)


def _smoothing(width: float) -> Floats:
    """[BINS, BINS]: spreads a count over like durations. Long ones vary less in proportion."""
    scale = np.log(CENTRES + 3) + CENTRES / 400
    spread = bell((scale[:, None] - scale) / width) * np.gradient(scale)
    smoothing: Floats = (spread / spread.sum(axis=1, keepdims=True)).astype(np.float32)
    return smoothing


NARROW, WIDE = _smoothing(0.17), _smoothing(0.5)
VAGUE = LOG_WIDTHS * np.exp(-((LOG_MINUTES - 3.6) ** 2) / 5)
VAGUE /= VAGUE.sum()
UP_TO = np.tri(BINS, dtype=np.float32).T


def plausible_minutes(history: History) -> Floats:
    """Each duration. An estimate gives some point of its range, so that many fill out their ranges."""
    anywhere = history.start * 0.618034 % 1
    longest = np.where(np.isinf(history.longest), 2 * history.minutes - history.shortest, history.longest)
    minutes: Floats = (history.minutes + history.shortest + anywhere * (longest - history.shortest)) / 2
    return minutes


class DurationFeatures:
    def __init__(self, ledger: Ledger, clock: ClockTables) -> None:
        self.ledger, self.clock = ledger, clock
        past, bins = ledger.past, bin_of(plausible_minutes(ledger.history))[:, None]
        self.overall = ledger.tally(20, 0, past.zero, bins, UNSCALED.kernel, BINS)
        self.by_context = [
            ledger.tally(half_life, key(past) * ledger.size + ledger.done, slot(past), bins, kernel, BINS)
            for half_life, key, (slot, kernel) in CONTEXTS
        ]

    def of(self, now: Moments, activity: Ints, population: Floats) -> Features:
        """`population` is [moments, BINS]: how long people at large would spend on this kind."""
        ledger, done = self.ledger, activity[:, None]
        now = now.about(done)
        overall = self.overall.rows(0, now.zero)
        logged = totals(overall)
        anything = (overall @ WIDE + 5 * VAGUE) / (logged + 5)
        # People differ in which round numbers they log, and some log nothing else.
        each = [np.log(anything), np.log((overall + 3 * anything) / (overall @ NARROW + 3 * anything))]

        counts = np.array(
            [
                tally.rows(key(now) * ledger.size + done, scale.slot(now))
                for tally, (_, key, scale) in zip(self.by_context, CONTEXTS, strict=True)
            ]
        )
        total = totals(counts)
        usual = (counts[0] @ WIDE + 0.5 * anything) / (total[0] + 0.5)
        smoothed = (counts.reshape(-1, BINS) @ NARROW).reshape(counts.shape)
        by_clock, daily = self.clock.ending(now, done)
        each += [np.log(usual), log_lift(smoothed, total, usual), log_lift(counts[0], total[0], usual)]
        each += [np.log(population @ NARROW + 1e-3), *by_clock, LOG_MINUTES, usual @ UP_TO]

        mean = usual @ LOG_MINUTES[:, None]
        spread = np.sqrt(usual @ LOG_MINUTES[:, None] ** 2 - mean**2)
        today = now.today(TOTAL_MINUTES).astype(np.float32)
        each += [np.log((today + 10 + MINUTES) / (daily + 10))]
        shared = [np.log1p(logged), np.log1p(total), mean, spread, np.log1p(daily), np.log1p(today / 30)]
        shared += [np.log1p(now.last[..., LASTED]) - mean, np.log1p(now.today(TIMES)), now.steps_since == 1]
        shared += [np.log1p(now.minutes_since / 30), population @ LOG_MINUTES[:, None] - mean]
        shared += [kind_flags(ledger.kinds[done]), *circumstances(ledger, now)]
        return Features.of(population.shape, each, shared)
