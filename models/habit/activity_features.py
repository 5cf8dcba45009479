"""The evidence for each activity being the next one."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from models.episodes import DAY, UNLOGGED, Floats, Ints
from models.habit.clock_tables import ClockTables
from models.habit.features import Features, circumstances, kind_flags, log_share
from models.habit.ledger import KINDS, NO_KEY, UNSCALED, HalfLives, Ledger, Scale, stepped, time_of_day
from models.habit.moments import LASTED, TIMES, TOTAL_MINUTES, Moments
from models.habit.tally import TOTAL, blur

OVERALL: HalfLives = (0.7, 3, 14, 90)
THREE: HalfLives = (2, 10, 90)
TWO: HalfLives = (5, 60)
ONE: HalfLives = (45,)
PAIR = 1 << 16
"""Keys of several parts are numbers in this base."""


class Context(NamedTuple):
    """One way in which two moments can be alike."""

    half_lives: HalfLives
    key: Callable[[Ledger, Moments], Ints]
    scale: Scale = UNSCALED


AWAKE = stepped(lambda now: np.sqrt(now.awake) * 0.6, 24, 1.0)
PREVIOUS_LENGTH = stepped(lambda now: 2 * np.log1p(now.minutes[:, :1]), 14, 1.0)
CONTEXTS = {
    "time": Context(THREE, lambda ledger, now: NO_KEY, time_of_day(48, 80)),
    "previous": Context(THREE, lambda ledger, now: now.previous),
    "exact time": Context(TWO, lambda ledger, now: NO_KEY, time_of_day(96, 22)),
    "day type": Context(
        TWO, lambda ledger, now: ledger.history.is_weekend(now.clock) * 1, time_of_day(24, 70)
    ),
    "weekday": Context(ONE, lambda ledger, now: ledger.history.day_of(now.clock) % 7, time_of_day(24, 60)),
    "whole weekday": Context(ONE, lambda ledger, now: ledger.history.day_of(now.clock) % 7),
    "time awake": Context(TWO, lambda ledger, now: NO_KEY, AWAKE),
    "previous and time": Context(TWO, lambda ledger, now: now.previous, time_of_day(16, 110)),
    "previous and its length": Context(ONE, lambda ledger, now: now.previous, PREVIOUS_LENGTH),
    "previous two": Context(TWO, lambda ledger, now: now.recent[:, :2] @ [[1], [PAIR]]),
    "previous three": Context(ONE, lambda ledger, now: now.recent @ [[1], [PAIR], [PAIR**2]]),
    "last but one": Context(ONE, lambda ledger, now: now.recent[:, 1:2]),
    "previous and stay": Context(ONE, lambda ledger, now: now.previous * PAIR + now.stay),
}

# Ways to measure how long an activity has waited. Each gives a hazard: of the times
# that it had waited this long, how often was it done then?
STEPS = stepped(lambda now: 2.2 * np.log1p(now.steps_since), 14, 0.4)
WAITS = (
    STEPS,
    stepped(lambda now: 4 * np.log1p(now.minutes_since / 60), 26, 0.8),
    stepped(lambda now: now.today(TIMES), 8, 0.1),
)


class ActivityFeatures:
    def __init__(self, ledger: Ledger, clock: ClockTables) -> None:
        self.ledger, self.clock = ledger, clock
        past, done = ledger.past, ledger.history.activity[:, None]
        self.overall = ledger.table(OVERALL, NO_KEY, done, NO_KEY, UNSCALED.kernel)
        self.by_kind = ledger.table(
            ONE, NO_KEY, ledger.kinds[done], NO_KEY, blur(1, 1), columns=len(KINDS) + 1
        )
        self.by_context = {
            name: ledger.table(half_lives, key(ledger, past), done, scale.slot(past), scale.kernel)
            for name, (half_lives, key, scale) in CONTEXTS.items()
        }
        self.by_wait = [
            ledger.table(
                TWO, NO_KEY, done, slot(past), np.hstack([kernel, np.tri(len(kernel), dtype=np.float32)])
            )
            for slot, kernel in WAITS
        ]
        self.returns = ledger.table(ONE, past.previous, STEPS.slot(past), NO_KEY, blur(1, 1), columns=14)

    def rough_odds(self, now: Moments, activities: Ints) -> Floats:
        """[moments, activities]: a cheap guess, to pick the few that are worth scoring. 0 if never done."""
        options = np.broadcast_to(activities, (len(now.clock), len(activities)))
        counts, total = self.overall.with_total(NO_KEY, options, NO_KEY)
        overall = (counts[1] / (total[1] + 1) + counts[-1] / (total[-1] + 1)) / 2
        odds = 0.3 * overall
        for name in ("time", "previous"):
            counts, total = self._counts(name, now, options)
            odds = odds + (counts[1] + overall) / (total[1] + 1)
        return np.where((options == now.previous) & (options != UNLOGGED), odds / 1000, odds)

    def of(self, now: Moments, options: Ints, population: Floats) -> Features:
        """`population` is [moments, kinds]: what people at large would do next."""
        ledger, now = self.ledger, now.about(options)
        counts, total = self.overall.with_total(NO_KEY, options, NO_KEY)
        usual = (counts[-2] + 0.1 * counts[-1] + 0.05) / (total[-2] + 0.1 * total[-1] + 1)
        each = [np.log(usual), log_share(counts, total, usual), np.log(counts[-1] + 0.1)]
        shared = [np.log1p(total[::3])]
        for name in CONTEXTS:
            counts, total = self._counts(name, now, options)
            each.append(log_share(counts, total, usual))
            shared.append(np.log1p(total))

        previous = np.minimum(now.previous, ledger.size - 1)
        before = self.by_context["previous"].read(options, previous, NO_KEY)[-1]
        each.append(np.log(before + 0.3))
        for table, (slot, kernel) in zip(self.by_wait, WAITS, strict=True):
            waited = slot(now)
            cells = np.stack([waited, waited + len(kernel)], axis=1)
            done, due = np.moveaxis(
                table.read(NO_KEY, options[:, None], cells).reshape(-1, *cells.shape), 2, 0
            )
            each += [np.log((done + 0.2) / (due + 1)), np.log(due[-1] + 0.5)]
            anything = table.read(NO_KEY, np.full_like(options, TOTAL), waited)[-1]
            each.append(np.log((anything + 0.2) / (np.exp(shared[0][-1]) + 1)))
        counts, total = self.returns.with_total(now.previous, STEPS.slot(now), NO_KEY)
        each.append(np.log((counts + 0.1) / (total + 1)))
        each += self.clock.filled(now, options)

        kinds = ledger.kinds[options]
        counts, total = self.by_kind.with_total(NO_KEY, kinds, NO_KEY)
        expected = np.take_along_axis(population, np.minimum(kinds, len(KINDS) - 1), axis=1)
        steps = now.steps_since
        each += [np.log(expected + 1e-3), np.log((counts + 0.1) / (total + 1)), *kind_flags(kinds)]
        each += [steps == 0, steps == 1, steps == 2, np.log1p(steps), options == now.stay]
        each += [np.log1p(now.minutes_since / 30), np.exp(-np.abs(now.minutes_since - DAY) / 180)]
        each += [np.log1p(now.last[..., LASTED]), np.log1p(now.today(TIMES))]
        each += [np.log1p(now.today(TOTAL_MINUTES) / 30)]
        return Features.of(options.shape, each, [*shared, *circumstances(ledger, now)])

    def _counts(self, name: str, now: Moments, options: Ints) -> tuple[Floats, Floats]:
        _, key, scale = CONTEXTS[name]
        return self.by_context[name].with_total(key(self.ledger, now), options, scale.slot(now))
