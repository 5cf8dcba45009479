"""Survey diaries and personal logs as the days that the paper's models learn from."""

import numpy as np

from models.atus.diaries import Diaries
from models.episodes import History
from models.paper.dataset import Dataset
from models.studies.report import StudyError

SPLITS, TEST_SHARE = 5, 0.2
FEWEST_DAYS = SPLITS


def days_of_diaries(diaries: Diaries) -> Dataset:
    positions, activity = np.unique(diaries.activity, return_inverse=True)
    return Dataset(activity, diaries.start, diaries.minutes, np.diff(diaries.bounds), len(positions))


def days_of_segment(diaries: Diaries, segment: str) -> Dataset:
    return enough(days_of_diaries(diaries[diaries.people.segments()[segment]]), f"The survey of {segment}")


def days_of_log(history: History, name: str) -> tuple[Dataset, list[str]]:
    """The days, and the name of each activity code."""
    days, positions = Dataset.of(history)
    return enough(days, name), [names_of(history)[position] for position in positions]


def names_of(history: History) -> list[str]:
    return ["(unlogged)", *history.vocabulary.names[1:]]


def enough(days: Dataset, source: str) -> Dataset:
    if len(days) < FEWEST_DAYS:
        raise StudyError(
            f"{source} has too few days for this study: {len(days)}, and it needs {FEWEST_DAYS}."
        )
    return days


def random_splits(days: Dataset, seed: int) -> list[tuple[Dataset, Dataset]]:
    """Training and test days, drawn afresh each time (7.1)."""
    return [days.split(TEST_SHARE, SPLITS * seed + split) for split in range(SPLITS)]


def folds(days: Dataset, seed: int) -> list[tuple[Dataset, Dataset]]:
    """Training and test days, such that every day is tested once."""
    fold = np.random.default_rng(seed).permutation(len(days)) % SPLITS
    return [(days.take(fold != tested), days.take(fold == tested)) for tested in range(SPLITS)]
