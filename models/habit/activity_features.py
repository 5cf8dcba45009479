"""The evidence for each activity being the next one."""

import numpy as np

from models.atus.codes import KINDS
from models.episodes import DAY, UNLOGGED, Floats, Ints
from models.habit.clock_tables import ClockTables
from models.habit.features import Features, circumstances, kind_flags, log_lift, totals
from models.habit.ledger import Context, Ledger, stepped, time_of_day
from models.habit.moments import LASTED, TIMES, TOTAL_MINUTES, Moments

TIME_AWAKE = stepped(lambda now: 0.6 * np.sqrt(now.awake), 24, 1.0)
PREVIOUS_LENGTH = stepped(lambda now: 2 * np.log1p(now.minutes[:, :1]), 14, 1.0)
# The first four also give the rough odds.
CONTEXTS = (
    Context(90),
    Context(6),
    Context(6, scale=time_of_day(24, 80)),
    Context(6, lambda now: now.previous),
    Context(1),
    Context(45, scale=time_of_day(96, 22)),
    Context(20, lambda now: now.weekday // 5, time_of_day(24, 70)),
    Context(45, lambda now: now.weekday, time_of_day(24, 70)),
    Context(45, scale=TIME_AWAKE),
    Context(45, lambda now: now.previous, time_of_day(16, 110)),
    Context(45, lambda now: now.previous, PREVIOUS_LENGTH),
    Context(45, lambda now: now.run_of(2)),
    Context(45, lambda now: now.run_of(3)),
    Context(45, lambda now: now.recent[:, 1:2]),
    Context(45, lambda now: now.stay * (len(now.nights) + 1) + now.previous),
)
AFTER_PREVIOUS = 3

# Ways to measure how long an activity has waited. Each gives a hazard: of the times
# that it had waited this long, how often was it done then?
WAITS = (
    stepped(lambda now: 2.2 * np.log1p(now.steps_since), 14, 0.4),
    stepped(lambda now: 4 * np.log1p(now.minutes_since / 60), 26, 0.8),
    stepped(lambda now: now.today(TIMES), 8, 0.1),
)


class ActivityFeatures:
    def __init__(self, ledger: Ledger, clock: ClockTables) -> None:
        self.ledger, self.clock = ledger, clock
        past, done, size = ledger.past, ledger.done, ledger.size
        self.by_context = [
            ledger.tally(half_life, key(past), scale.slot(past), done, scale.kernel, size)
            for half_life, key, scale in CONTEXTS
        ]
        # Each wait has a second set of slots, which count the waits that were at least that long.
        self.by_wait = [
            ledger.tally(
                45, 0, slot(past), done, np.hstack([kernel, np.tri(len(kernel), dtype=np.float32)]), size
            )
            for slot, kernel in WAITS
        ]
        self.same_kind = (ledger.kinds[:-1, None] == ledger.kinds[:-1]).astype(np.float32)

    def counts(self, now: Moments) -> Floats:
        """[tables, moments, columns]: what was done at moments like these."""
        rows = [
            tally.rows(key(now), scale.slot(now))
            for tally, (_, key, scale) in zip(self.by_context, CONTEXTS, strict=True)
        ]
        return np.array([*rows, *self.clock.filled(now)])

    def of(self, now: Moments, all_counts: Floats, options: Ints, population: Floats) -> Features:
        """`population` is [moments, kinds]: what people at large would do next."""
        ledger, rows = self.ledger, np.arange(len(options))[:, None]
        chosen = rows * ledger.size + options
        counts, total = (
            np.abs(all_counts.reshape(len(all_counts), -1).take(chosen, axis=1)),
            totals(all_counts),
        )
        usual = (counts[1] + 0.2 * counts[0] + 0.05) / (total[1] + 0.2 * total[0] + 1)
        each = [np.log(usual), np.log(counts[0] + 0.1), log_lift(counts, total, usual)]
        shared = [np.log1p(total), *circumstances(ledger, now)]

        now, kinds = now.about(options), ledger.kinds[options]
        # With few counts, what comes just before an activity hints at what comes after it.
        previous = np.minimum(now.previous, ledger.size - 1)
        each.append(np.log(self.by_context[AFTER_PREVIOUS].cells(options, 0, previous) + 0.3))
        for tally, (slot, kernel) in zip(self.by_wait, WAITS, strict=True):
            waited = slot(now)
            done, due = tally.cells(0, waited, options), tally.cells(0, waited + len(kernel), options)
            each.append(np.log((done + 0.2) / (due + 1)))
        expected = population[rows, np.minimum(kinds, len(KINDS) - 1)]
        of_kind = (all_counts[0] @ self.same_kind).take(chosen)
        each += [np.log(expected + 1e-3), np.log((of_kind + 0.1) / (total[0] + 1)), kind_flags(kinds)]
        each += [now.steps_since == 0, now.steps_since == 1, np.log1p(now.steps_since), options == now.stay]
        each += [
            np.log1p(now.minutes_since / 30),
            np.exp(-np.abs(now.minutes_since - DAY).clip(max=DAY) / 180),
        ]
        each += [np.log1p(now.last[..., LASTED]), np.log1p(now.today(TOTAL_MINUTES) / 30)]
        return Features.of(options.shape, each, shared)


def rough_odds(now: Moments, counts: Floats) -> Floats:
    """[moments, columns]: a cheap guess, to pick the few that are worth scoring. 0 for those never done."""
    total = totals(counts[:4]) + 1
    overall = (counts[0] / total[0] + counts[1] / total[1]) / 2
    odds: Floats = 0.3 * overall + (counts[2] + overall) / total[2] + (counts[3] + overall) / total[3]
    # Only a long gap, which comes in pieces, and the last column can follow themselves.
    repeats = np.flatnonzero((now.previous > UNLOGGED) & (now.previous < odds.shape[1] - 1))
    odds[repeats, now.previous[repeats, 0]] *= 1e-3
    return odds
