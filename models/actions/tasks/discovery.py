"""The tasks that a user sees. One that they have named is never redefined."""

import math
from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.feature_extraction import DictVectorizer
from sklearn.metrics import euclidean_distances, pairwise_distances_argmin_min

from models.actions.stream import Stream
from models.actions.tasks.clusters import Features, k_means, meta_features
from models.actions.tasks.partition import Group, timeline_groups
from models.actions.tasks.ties import LONGEST, SHORTEST

FEWEST = 3
"""A task is something that recurs."""
MOST_TASKS = 40
FINENESS = 1.6
"""Clusters for each square root of the number of groups."""
BATCH = 4000
"""Clustering looks at this many of the latest groups."""
REACH = 1.1
"""A group further than this from every centre is no known task."""
SAME = 0.6
"""Centres closer than this are the same task."""

Centres = Mapping[int, Features]


class Found(NamedTuple):
    centre: Features
    groups: list[Group]


def discover(stream: Stream, named: Centres, unnamed: Centres, next_number: int) -> dict[int, Found]:
    """Tasks by number. Those found before keep theirs, and new ones count on from `next_number`.

    Named tasks first take every group that was theirs by the old centres. Only the rest is clustered anew.
    """
    groups = [
        group
        for group in (timeline_groups(stream) if len(stream) else [])
        # The last group may be under way, and so still short.
        if SHORTEST * (group.last < len(stream) - 1) <= group.seconds(stream) <= LONGEST
    ]
    found = {number: Found(centre, []) for number, centre in named.items()}
    rest: list[Group] = []
    for group, number in _nearest(stream, groups, {**named, **unnamed} if named else {}):
        (found[number].groups if number in found else rest).append(group)

    clusters = min(FINENESS * math.sqrt(len(groups)), MOST_TASKS) * len(rest) / max(len(groups), 1)
    fresh = _cluster(stream, rest[-BATCH:], min(math.ceil(clusters), len(rest) // FEWEST))
    tasks = {index: Found(centre, []) for index, centre in enumerate(fresh)}
    for group, index in _nearest(stream, rest, dict(enumerate(fresh))):
        if index in tasks:
            tasks[index].groups.append(group)
    recurring = [task for task in tasks.values() if len(task.groups) >= FEWEST]
    recurring.sort(key=lambda task: -len(task.groups))
    inherited, new = _inherited([task.centre for task in recurring], unnamed), count(next_number)
    found |= {inherited.get(index) or next(new): task for index, task in enumerate(recurring)}
    return {number: task for number, task in found.items() if task.groups}


def _cluster(stream: Stream, groups: list[Group], clusters: int) -> list[Features]:
    if not clusters:
        return []
    space = DictVectorizer(sparse=False, dtype=np.float32)
    points = space.fit_transform(meta_features(stream, group) for group in groups)
    centres = space.inverse_transform(k_means(points, clusters, seed=0, runs=4).cluster_centers_.round(4))
    return [{name: float(value) for name, value in centre.items()} for centre in centres]


def _nearest(stream: Stream, groups: list[Group], centres: Centres) -> Iterator[tuple[Group, int]]:
    """Each group with the number of its centre, or -1 if none is within reach."""
    if not centres:
        yield from ((group, -1) for group in groups)
        return
    numbers = np.array(list(centres))
    for start in range(0, len(groups), BATCH):
        batch = groups[start : start + BATCH]
        points = DictVectorizer(sparse=False).fit_transform(
            [*(meta_features(stream, g) for g in batch), *centres.values()]
        )
        index, distance = pairwise_distances_argmin_min(points[: len(batch)], points[len(batch) :])
        yield from zip(batch, np.where(distance <= REACH, numbers[index], -1).tolist(), strict=True)


def _inherited(fresh: list[Features], old: Centres) -> dict[int, int]:
    """The old numbers of the fresh centres that have barely moved."""
    if not (fresh and old):
        return {}
    points = DictVectorizer(sparse=False).fit_transform([*fresh, *old.values()])
    apart, numbers = euclidean_distances(points[: len(fresh)], points[len(fresh) :]), list(old)
    pairs = zip(*linear_sum_assignment(np.minimum(apart, SAME)), strict=True)
    return {new: numbers[before] for new, before in pairs if apart[new, before] < SAME}
