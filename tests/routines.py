"""Histories of people who keep one routine, give or take some minutes."""

import numpy as np

from models.episodes import DAY, History, Vocabulary
from models.kinds import Kind

MONDAY = 2900 * 7 * DAY
OFFICE_DAY = {
    7: "dusche",
    7.5: "bahn",
    8.5: "büro",
    12: "mensa",
    13: "büro",
    17: "bahn",
    18: "geige",
    23: "bett",
}
DEFAULTS = Vocabulary(tuple(range(len(Kind) + 1)), ("", *Kind), (Kind.OTHER, *Kind))


def lived(*routines, days):
    """Each routine, {hour: name}, for that many days in turn. "" is unlogged. No name has a known kind."""
    plan = [routine for routine in routines for _ in range(days)]
    starts, names = zip(
        *(
            (MONDAY + day * DAY + hour * 60, name)
            for day, routine in enumerate(plan)
            for hour, name in sorted(routine.items())
        ),
        strict=True,
    )
    own = tuple(dict.fromkeys(name for name in names if name))
    size = len(DEFAULTS) + len(own)
    vocabulary = Vocabulary(
        tuple(range(size)), DEFAULTS.names + own, DEFAULTS.kinds + (Kind.OTHER,) * len(own)
    )
    edges = np.append(starts, MONDAY + len(plan) * DAY + 60 * min(plan[-1]))
    edges = edges + np.random.default_rng(0).integers(-8, 9, len(edges))
    activity, minutes = (
        np.array([vocabulary.names.index(name) for name in names]),
        np.diff(edges).astype(float),
    )
    return History(
        vocabulary, activity, edges[:-1].astype(float), minutes, minutes.copy(), minutes.copy(), edges[-1]
    )
