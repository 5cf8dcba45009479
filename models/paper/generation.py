"""Generating the rest of a day (8.4), the deterministic way. The probabilistic way is the simulator."""

import numpy as np

from models.days import Days
from models.durations import CENTRES
from models.forecaster import Paths
from models.simulate import MAX_STEPS


def most_likely_day(path: Paths, start: float, until: float) -> Days:
    """One day from one path that ends at `start`: always the likeliest activity, for its mean duration."""
    activities: list[int] = []
    edges = [start]
    while edges[-1] < until and len(activities) < MAX_STEPS:
        activity = path.next_odds().argmax(axis=1)
        minutes = path.duration_odds(activity) @ CENTRES
        path = path.then(activity, minutes)
        activities.append(int(activity[0]))
        edges.append(edges[-1] + float(minutes[0]))
    return Days(np.array([activities], dtype=np.int64), np.array([edges]), np.ones(1))
