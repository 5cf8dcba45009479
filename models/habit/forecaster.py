"""Forecasts from a person's counts and the population's odds. It needs NumPy alone."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from models.episodes import DAY, Floats, History, Ints
from models.forecaster import Weights
from models.habit.activity_features import ActivityFeatures
from models.habit.clock_tables import ClockTables
from models.habit.duration_features import DurationFeatures
from models.habit.ledger import Ledger
from models.habit.moments import Moments
from models.habit.network import scores
from models.population.forecaster import Population, PopulationPaths
from models.population.network import softmax

FEWEST_SCORED, SCORED_IN_ALL = 10, 1200
"""A large batch scores only each path's likeliest activities. The others keep their rough odds."""
NOVELTY = 0.002
"""The share of the odds that stays with the population, however long the log."""


@dataclass(frozen=True)
class Habit:
    scorers: dict[str, Weights]
    population: Population

    def begin(self, history: History) -> "HabitPaths":
        ledger = Ledger(history)
        clock = ClockTables(ledger)
        activities, durations = ActivityFeatures(ledger, clock), DurationFeatures(ledger, clock)
        done = np.flatnonzero(np.bincount(ledger.history.activity[ledger.counted], minlength=1))
        person = Person(self.scorers, activities, durations, done, _unfamiliarity(ledger))
        return HabitPaths(person, ledger.now, self.population.begin(history))


def _unfamiliarity(ledger: Ledger) -> float:
    """The share of a forecast that the population makes: all at first, a fifth after a day, then almost none."""
    days = ledger.history.minutes[ledger.counted].sum() / DAY
    evidence = min(1.25 * days, ledger.counted.sum() / 4)
    return float(max(np.exp(-(evidence**2)), NOVELTY))


@dataclass(frozen=True)
class Person:
    """What all paths from one history share."""

    scorers: dict[str, Weights]
    activities: ActivityFeatures
    durations: DurationFeatures
    done: Ints
    """The activities that the person has ever done."""
    unfamiliarity: float


@dataclass(frozen=True)
class HabitPaths:
    person: Person
    now: Moments
    population: PopulationPaths

    def next_odds(self) -> Floats:
        person, kind_odds = self.person, self.population.kind_odds()
        odds = self.population.next_odds()
        if len(person.done):
            odds *= person.unfamiliarity
            odds[:, person.done] += (1 - person.unfamiliarity) * self._own_odds(kind_odds)
        return odds

    def _own_odds(self, kind_odds: Floats) -> Floats:
        """[paths, done]"""
        person, rows = self.person, np.arange(len(kind_odds))[:, None]
        odds = person.activities.rough_odds(self.now, person.done)
        count = min(max(FEWEST_SCORED, SCORED_IN_ALL // len(odds)), len(person.done))
        likeliest = np.argpartition(-odds, count - 1, axis=1)[:, :count]
        features = person.activities.of(self.now, person.done[likeliest], kind_odds)
        scored = softmax(scores(person.scorers["activity"], *features))
        odds[rows, likeliest] = scored * odds[rows, likeliest].sum(axis=1, keepdims=True)
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def duration_odds(self, activity: Ints) -> Floats:
        person, expected = self.person, self.population.duration_odds(activity)
        own = softmax(scores(person.scorers["duration"], *person.durations.of(self.now, activity, expected)))
        return own + person.unfamiliarity * (expected - own)

    def then(self, activity: Ints, minutes: Floats) -> Self:
        return replace(
            self, now=self.now.then(activity, minutes), population=self.population.then(activity, minutes)
        )

    def take(self, rows: Ints) -> Self:
        return replace(self, now=self.now[rows], population=self.population.take(rows))
