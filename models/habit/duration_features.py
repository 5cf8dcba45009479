"""The evidence for each duration of a given activity."""

import numpy as np

from models.durations import BINS, CENTRES, EDGES, bin_of
from models.episodes import DAY, Floats, History, Ints
from models.habit.activity_features import AWAKE, ONE, PAIR, THREE, TWO, Context
from models.habit.clock_tables import ClockTables
from models.habit.features import Features, circumstances, kind_flags, log_share
from models.habit.ledger import NO_KEY, Ledger, stepped, time_of_day
from models.habit.moments import LASTED, TIMES, TOTAL_MINUTES, Moments

SINCE = stepped(lambda now: 2 * np.log1p(now.minutes_since / 30), 12, 1.0)
# Each is counted for each activity on its own.
CONTEXTS = (
    Context(THREE, lambda ledger, now: NO_KEY),
    Context(TWO, lambda ledger, now: NO_KEY, time_of_day(24, 80)),
    Context(ONE, lambda ledger, now: ledger.history.is_weekend(now.clock) * 1, time_of_day(12, 130)),
    Context(ONE, lambda ledger, now: ledger.history.day_of(now.clock) % 7, time_of_day(6, 160)),
    Context(TWO, lambda ledger, now: now.previous),
    Context(ONE, lambda ledger, now: now.recent[:, :2] @ [[1], [PAIR]]),
    Context(ONE, lambda ledger, now: NO_KEY, AWAKE),
    Context(ONE, lambda ledger, now: NO_KEY, SINCE),
)

LOG_MINUTES = np.log(CENTRES).astype(np.float32)
LOG_WIDTHS = np.diff(np.log(EDGES)).astype(np.float32)


def _smoothing(width: float) -> Floats:
    """[BINS, BINS]: spreads a count over like durations. Long ones vary less in proportion."""
    scale = np.log(CENTRES + 3) + CENTRES / 400
    spread = (1 + ((scale[:, None] - scale) / width) ** 2 / 5) ** -3 * np.gradient(scale)
    smoothing: Floats = (spread / spread.sum(axis=1, keepdims=True)).astype(np.float32)
    return smoothing


NARROW, WIDE = _smoothing(0.17), _smoothing(0.5)
VAGUE = LOG_WIDTHS * np.exp(-((LOG_MINUTES - 3.6) ** 2) / 5)
VAGUE /= VAGUE.sum()


def plausible_minutes(history: History) -> Floats:
    """Each duration; for an estimate, some point of its range, so that together estimates fill their ranges."""
    anywhere = history.start * 0.618034 % 1
    longest = np.where(np.isinf(history.longest), 2 * history.minutes - history.shortest, history.longest)
    minutes: Floats = (history.minutes + history.shortest + anywhere * (longest - history.shortest)) / 2
    return minutes


class DurationFeatures:
    def __init__(self, ledger: Ledger, clock: ClockTables) -> None:
        self.ledger, self.clock = ledger, clock
        past, done = ledger.past, ledger.history.activity[:, None]
        bins = bin_of(plausible_minutes(ledger.history))[:, None]
        self.overall = ledger.table((20,), NO_KEY, bins, NO_KEY, np.ones((1, 1), np.float32), columns=BINS)
        self.by_context = [
            ledger.table(
                lives, key(ledger, past) * PAIR + done, bins, scale.slot(past), scale.kernel, columns=BINS
            )
            for lives, key, scale in CONTEXTS
        ]

    def of(self, now: Moments, activity: Ints, population: Floats) -> Features:
        """`population` is [moments, BINS]: how long people at large would spend on this kind."""
        ledger, done = self.ledger, activity[:, None]
        now, bins = now.about(done), np.broadcast_to(np.arange(BINS), (len(done), BINS))
        counts, total = self.overall.with_total(NO_KEY, bins, NO_KEY)
        anything = (counts[0] @ WIDE + 5 * VAGUE) / (total[0] + 5)
        # People differ in which round numbers they log, and some log nothing else.
        each = [np.log(anything), np.log((counts[0] + 3 * anything) / (counts[0] @ NARROW + 3 * anything))]
        shared = [np.log1p(total)]

        readings = [
            table.with_total(key(ledger, now) * PAIR + done, bins, scale.slot(now))
            for table, (_, key, scale) in zip(self.by_context, CONTEXTS, strict=True)
        ]
        counts, total = (np.concatenate(part) for part in zip(*readings, strict=True))
        own, evidence = counts[len(THREE) - 1], total[len(THREE) - 1]
        usual = (own @ WIDE + 0.5 * anything) / (evidence + 0.5)
        smoothed = (counts.reshape(-1, BINS) @ NARROW).reshape(counts.shape)
        each += [np.log(usual), log_share(smoothed, total, usual), log_share(own, evidence, usual)]
        each += [np.log(population + 1e-3), np.log(population @ NARROW + 1e-3), *self.clock.ending(now, done)]

        mean = usual @ LOG_MINUTES[:, None]
        spread = np.sqrt(usual @ LOG_MINUTES[:, None] ** 2 - mean**2)
        lasted, today = now.last[..., LASTED], now.today(TOTAL_MINUTES).astype(np.float32)
        daily = self.clock.share_of_time(done)[-1] * DAY
        minutes, awake = CENTRES.astype(np.float32), now.awake.astype(np.float32)
        each += [LOG_MINUTES, np.log(LOG_WIDTHS), (LOG_MINUTES - mean) / spread, np.cumsum(usual, axis=1)]
        each += [np.abs(LOG_MINUTES - np.log1p(lasted).astype(np.float32))]
        each += [np.log((today + minutes + 10) / (daily + 10)), np.minimum(awake + minutes, 1.5 * DAY) / DAY]
        shared += [
            np.log1p(total),
            mean,
            spread,
            np.log(daily),
            np.log1p(lasted) - mean,
            np.log1p(today / 30),
        ]
        shared += [np.log1p(now.today(TIMES)), np.log1p(now.minutes_since / 30), now.steps_since == 1]
        shared += [population @ LOG_MINUTES[:, None] - mean, kind_flags(ledger.kinds[done])]
        return Features.of(bins.shape, each, [*shared, *circumstances(ledger, now)])
