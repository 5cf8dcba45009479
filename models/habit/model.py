"""`habit` as the registry knows it: shipped weights, fine-tuned on one person."""

import numpy as np

from models.episodes import History
from models.forecaster import Weights
from models.habit.forecaster import Habit
from models.habit.network import by_scorer, joined
from models.population.forecaster import Population
from models.progress import Progress
from models.shipped import load_shipped

MOST_EXAMPLES = 2500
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
            schedule = Schedule(steps=min(20 + count // 20, 120), batch=96, rate=1e-3, decay=10)
            tuned[name] = train(tuned[name], examples, schedule, random, progress)
    return joined(tuned)
