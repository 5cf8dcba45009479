"""The tasks that a user sees. One that they have named is never redefined."""

import math
from collections.abc import Mapping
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
LATEST_GROUPS = 5000
REACH = 1.1
"""A group further than this from every centre is no known task."""
SAME = 0.6
"""Centres closer than this are the same task."""


class Found(NamedTuple):
    centre: Features
    groups: list[Group]


def discover(
    stream: Stream, named: Mapping[int, Features], unnamed: Mapping[int, Features], next_number: int
) -> dict[int, Found]:
    """Tasks by number. Those that were found before keep theirs, and new ones count on from `next_number`."""
    groups = [
        group
        for group in (timeline_groups(stream) if len(stream) else [])
        # The last group may be under way, and so still short.
        if SHORTEST * (group.last < len(stream) - 1) <= group.seconds(stream) <= LONGEST
    ]
    if len(groups) < FEWEST:
        return {}
    known = {**named, **unnamed}
    latest = [meta_features(stream, group) for group in groups[-LATEST_GROUPS:]]
    space = DictVectorizer(sparse=False, dtype=np.float32).fit([*latest, *known.values()])
    clusters = min(round(1.6 * math.sqrt(len(groups))), len(groups) // FEWEST, MOST_TASKS)
    means = k_means(space.transform(latest), clusters, seed=0, runs=4)
    fresh = means.cluster_centers_[np.argsort(-np.bincount(means.labels_, minlength=clusters), kind="stable")]

    numbers: dict[int, int] = {}
    if known:
        apart = euclidean_distances(fresh, space.transform(known.values()))
        pairs = zip(*linear_sum_assignment(np.minimum(apart, SAME)), strict=True)
        numbers = {new: list(known)[old] for new, old in pairs if apart[new, old] < SAME}
    centres = {
        numbers.get(index, -1 - index): {name: round(float(value), 4) for name, value in centre.items()}
        for index, centre in enumerate(space.inverse_transform(fresh.round(4)))
    } | dict(named)

    found = {number: Found(centre, []) for number, centre in centres.items()}
    tasks, points = list(found.values()), space.transform(centres.values())
    for start in range(0, len(groups), LATEST_GROUPS):
        batch = groups[start : start + LATEST_GROUPS]
        features = space.transform(meta_features(stream, group) for group in batch)
        for group, nearest, distance in zip(
            batch, *pairwise_distances_argmin_min(features, points), strict=True
        ):
            if distance <= REACH:
                tasks[nearest].groups.append(group)
    kept = {
        number: task
        for number, task in found.items()
        if len(task.groups) >= (1 if number in named else FEWEST)
    }
    new = iter(range(next_number, next_number + len(kept)))
    return {number if number >= 0 else next(new): task for number, task in kept.items()}
