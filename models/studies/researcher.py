"""Made-up working days of someone like the subject of the paper's Figure 10, whose gym is at the office."""

import numpy as np

from models.episodes import DAY, History, Vocabulary
from models.kinds import Kind

KINDS = {
    "": Kind.OTHER,
    "Sleeping": Kind.SLEEP,
    "Personal care": Kind.GROOMING,
    "Eating": Kind.MEAL,
    "Commute": Kind.COMMUTE,
    "Coding": Kind.WORK,
    "Meeting": Kind.MEETING,
    "Reading papers": Kind.STUDY,
    "Exercise": Kind.EXERCISE,
    "Social": Kind.SOCIAL,
    "Entertainment": Kind.TV,
    "Household": Kind.CHORES,
}
# Each activity's usual minutes, and the share of days that have it. Nobody ever goes home early.
MORNING = (("Personal care", 35, 1), ("Eating", 20, 0.9), ("Commute", 40, 1))
OFFICE = (
    *(("Reading papers", 45, 0.6), ("Coding", 130, 1), ("Meeting", 50, 0.5), ("Eating", 40, 1)),
    *(("Social", 25, 0.4), ("Coding", 130, 1), ("Meeting", 55, 0.7), ("Reading papers", 60, 0.8)),
    *(("Eating", 15, 0.7), ("Exercise", 60, 0.85), ("Coding", 50, 0.5)),
)
EVENING = (
    *(("Commute", 45, 1), ("Entertainment", 40, 0.6), ("Personal care", 20, 0.7), ("Household", 35, 0.6)),
    *(("Eating", 35, 1), ("Entertainment", 110, 0.95)),
)
WAKES = 8 * 60


def researcher_log(seed: int, days: int = 40) -> History:
    random, names = np.random.default_rng(seed), tuple(KINDS)
    wakes = np.arange(days + 1) * DAY + random.normal(WAKES, 20, days + 1).round()
    activity, start = [], []
    for clock in wakes[:-1]:
        for name, minutes, share in (*MORNING, *OFFICE, *EVENING, ("Sleeping", 0, 1)):
            if random.random() < share:
                activity.append(names.index(name))
                start.append(clock)
                clock += round(minutes * random.lognormal(0, 0.2))
    lengths = np.diff(start, append=wakes[-1])
    vocabulary = Vocabulary(tuple(range(len(names))), names, tuple(KINDS.values()))
    return History(
        vocabulary, np.array(activity), np.array(start), lengths, lengths, lengths, float(wakes[-1])
    )
