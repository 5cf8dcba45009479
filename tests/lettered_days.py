"""Small datasets for the paper's models, in which each activity is a letter."""

import numpy as np

from models.paper.dataset import Dataset

LETTERS = "abcdef"


def days_of(*days):
    """days_of("a@7 b@8/45", "ab") is two days. An episode lasts an hour, from 08:00 on, unless it says."""
    episodes = [
        [_episode(word, 8 + index) for index, word in enumerate(day.split() if "@" in day else day)]
        for day in days
    ]
    activity, start, minutes = map(np.array, zip(*(each for day in episodes for each in day), strict=True))
    return Dataset(activity, start, minutes, np.array([len(day) for day in episodes]), len(LETTERS))


def _episode(word, usual_hour):
    hour, _, minutes = word[2:].partition("/")
    return LETTERS.index(word[0]), 60 * float(hour or usual_hour), float(minutes or 60)


def random_days(count, seed, letters="abcd"):
    random = np.random.default_rng(seed)
    return ["".join(random.choice(list(letters), random.integers(1, 10))) for _ in range(count)]


def odds_of_last(predictor, day):
    """The odds, by letter, that a model gave before a day's last episode."""
    odds = predictor.predict(days_of(day)).odds[-1]
    return {letter: value for letter, value in zip(LETTERS, odds, strict=True) if value}
