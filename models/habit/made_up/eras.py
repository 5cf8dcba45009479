"""Lives do not stand still: routines give way to others, and activities are taken up and dropped."""

from itertools import pairwise

import numpy as np

from models.episodes import DAY
from models.habit.made_up.routines import Routines
from models.habit.made_up.timeline import Timeline, log_uniform
from models.kinds import Kind


def in_eras(routines: Routines, random: np.random.Generator, anchor: int, days: int) -> Timeline:
    """Several routines in turn, each with its own hours. Half are variations on the one before."""
    changes = random.integers(1, days, random.poisson(days / log_uniform(random, 15, 120)))
    bounds = np.unique([0, *changes, days]) + random.integers(7, 14)
    labels, edges = [], [np.array([-np.inf])]
    for first, stop in pairwise(bounds):
        era = routines.live(random, anchor, first, stop - first)
        later = era.edges[1:] > edges[-1][-1]
        if later.any():
            labels.append(era.label[later])
            edges.append(era.edges[1:][later] if len(edges) > 1 else era.edges)
        anchor = anchor if random.random() < 0.5 else random.choice(routines.workdays)
    return Timeline(np.concatenate(labels), np.concatenate(edges[1:]), routines.kinds).merged()


def with_successions(random: np.random.Generator, life: Timeline) -> Timeline:
    """Now and then an activity gives up its place, for some days or for good, to another or to a new one."""
    label, kinds, start = life.label, life.kinds, life.edges[:-1]
    days = (life.edges[-1] - start[0]) / DAY
    for _ in range(random.poisson(days / log_uniform(random, 3, 30))):
        old, other = random.choice(label, 2, p=life.minutes / life.minutes.sum())
        if Kind.SLEEP in (kinds[old], kinds[other]):
            continue
        successor, kinds = other if random.random() < 0.6 else len(kinds), (*kinds, kinds[old])
        since = start - random.choice(start)
        taken = (label == old) & (since >= 0) & (since < DAY * log_uniform(random, 1, 200))
        label = np.where(taken & (random.random(len(label)) < random.uniform(0.4, 1.1)), successor, label)
    return Timeline(label, life.edges, kinds).merged()
