"""When to remind someone of a meal."""

import numpy as np

from models.episodes import History
from models.forecaster import Paths
from models.kinds import Kind
from models.simulate import Running, simulate

LEAD = 45
"""Minutes. A reminder is useful if a meal starts within this time."""


def is_due(history: History, origin: Paths, running: Running | None, now: float, reminded: float) -> bool:
    is_meal = np.array([kind is Kind.MEAL for kind in history.vocabulary.kinds])
    last_meal = (history.start + history.minutes)[is_meal[history.activity]].max(initial=-np.inf)
    if now - reminded < 120 or now - last_meal < 90 or (running and is_meal[running.activity]):
        return False
    days = simulate(origin, history.end, now + LEAD, running=running, count=64)
    return bool((days.first_start(is_meal[days.activity], now) <= now + LEAD) @ days.weights > 0.25)
