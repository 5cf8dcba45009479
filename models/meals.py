"""When to remind someone of a meal."""

import numpy as np

from models import durations
from models.episodes import DAY, UNLOGGED, Flags, Floats, History
from models.forecaster import Paths
from models.kinds import Kind
from models.simulate import Running, draw, running_odds

LEAD = 45
"""Minutes. A reminder is useful if a meal starts within this time."""
HORIZON = DAY
_ENDINGS = 48
_STEPS = 3


def reminder_time(
    history: History, origin: Paths, running: Running | None, now: float, reminded: float
) -> float | None:
    is_meal = np.array([kind is Kind.MEAL for kind in history.vocabulary.kinds])
    current = running.activity if running else UNLOGGED
    if history.vocabulary.kinds[current] in {Kind.MEAL, Kind.SLEEP}:
        return None
    last_meal = (history.start + history.minutes)[is_meal[history.activity]].max(initial=-np.inf)
    waits = np.arange(HORIZON, dtype=np.float64)
    times = history.end + waits
    due = (modelled_odds(origin, current, is_meal) > 0.2) & (times > max(reminded + 90, last_meal + 60))
    due &= times > now - 1
    return max(float(times[due.argmax()]), now) if due.any() else None


def modelled_odds(origin: Paths, current: int, is_meal: Flags) -> Floats:
    """[HORIZON]: for each minute that the current episode may reach, the odds of a meal within LEAD of it.

    Each of a spread of endings is carried a few episodes on. Adding up a meal's odds at every step,
    instead of counting the paths that drew one, makes a few dozen paths enough.
    """
    random, odds = np.random.default_rng(0), running_odds(origin, Running(current, 0))
    # Long endings are rare, but are all that is left once the episode has gone on for long.
    spread = np.sqrt(odds / odds.sum())
    endings = durations.quantile(np.tile(spread, (_ENDINGS, 1)), (np.arange(_ENDINGS) + 0.5) / _ENDINGS)
    weights = spread[durations.bin_of(endings)]
    paths = origin.take(np.zeros(_ENDINGS, dtype=int)).then(np.full(_ENDINGS, current), endings)
    waits = np.arange(HORIZON)[:, None]
    lasting, at, unfed, soon = waits < endings, endings, weights.copy(), np.zeros(HORIZON)
    for step in range(_STEPS):
        following = paths.next_odds()
        meal = following @ is_meal
        soon += (lasting & (at <= waits + LEAD)) @ (unfed * meal)
        if step < _STEPS - 1:
            chosen = draw(following * ~is_meal + 1e-12, random)
            minutes = durations.quantile(paths.duration_odds(chosen), random.random(_ENDINGS))
            paths, at, unfed = paths.then(chosen, minutes), at + minutes, unfed * (1 - meal)
    return soon / np.maximum(lasting @ weights, 1e-12)
