"""The little that the shipped model is told about a day. In each column, 0 is unknown."""

import numpy as np

from models.atus.diaries import DIARY_START
from models.atus.people import OCCUPATIONS, UNKNOWN, People
from models.episodes import DAY, Floats, Ints
from models.profile import Profile

VALUES = 8


def facts_of_people(people: People) -> Ints:
    return np.stack([people.weekday + 1, people.occupation, people.children + 1], axis=1)


def facts_at(clock: Floats, profile: Profile) -> Ints:
    children = UNKNOWN if profile.children is None else profile.children
    facts = np.full((len(clock), 3), (0, OCCUPATIONS.index(profile.occupation), children + 1))
    facts[:, 0] = (clock - DIARY_START) // DAY % 7 + 1
    return facts
