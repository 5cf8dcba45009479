from collections import Counter

import numpy as np
import pytest

from models.baselines.alignment import Alignment
from tests.lettered_days import days_of, odds_of_last, random_days


def test_worked_example():
    # With ^ for the day's beginning, the last rows of W for the seed ^ab are
    #   ^ a b c d      ^ b e
    #   0 1 3 2 1      0 1 0
    # and each score goes to the activity one place further on.
    model = Alignment.trained(days_of("abcd", "be"))
    assert odds_of_last(model, "abf") == pytest.approx({"b": 1 / 7, "c": 3 / 7, "d": 2 / 7, "e": 1 / 7})


def algorithm_2(seed, training):
    votes = Counter()
    for day in training:
        w = np.zeros((len(seed) + 1, len(day) + 1))
        for i, j in np.ndindex(len(day), len(seed)):
            diagonal = w[j, i] + (1 if seed[j] == day[i] else -1)
            w[j + 1, i + 1] = max(diagonal, w[j, i + 1] - 1, w[j + 1, i] - 1, 0)
        for i in range(1, len(day)):
            votes[day[i]] += w[-1, i]
    return {letter: score / votes.total() for letter, score in votes.items() if score}


def test_it_agrees_with_the_algorithm_written_cell_by_cell():
    training = random_days(12, seed=1)
    model = Alignment.trained(days_of(*training))
    for day in random_days(20, seed=2) + training:
        expected = algorithm_2(f"^{day}", [f"^{each}" for each in training])
        assert odds_of_last(model, f"{day}a") == pytest.approx(expected)
