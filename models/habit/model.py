"""`habit` as the registry knows it: shipped weights, fine-tuned on one person."""

import numpy as np

from models.episodes import History
from models.forecaster import Weights
from models.habit.forecaster import Habit
from models.habit.network import by_scorer, joined
from models.population.forecaster import Population
from models.progress import Progress
from models.shipped import load_shipped

MOST_EXAMPLES = 3200
FEWEST_EXAMPLES = 20


def load(weights: Weights) -> Habit:
    return Habit(by_scorer(weights or load_shipped("habit")), Population.shipped())


def fit(history: History, progress: Progress) -> Weights:
    from models.habit.examples import examples_of
    from models.habit.training import Schedule, train

    random, habit = np.random.default_rng(0), load({})
    tuned = dict(habit.scorers)
    for name, examples in examples_of(history, habit.population, MOST_EXAMPLES, random).items():
        if (count := len(examples.each)) >= FEWEST_EXAMPLES:
            # A few days can only nudge the weights, whereas a year can move them.
            schedule = Schedule(min(15 + count // 20, 160), batch=128, rate=4e-4 + count * 2.5e-7, decay=4)
            tuned[name] = train(tuned[name], examples, schedule, random, progress)
    return joined(tuned)
