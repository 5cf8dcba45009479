"""Which activity a task keeps coinciding with, and what its occurrences then suggest. Free of NumPy."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

FEWEST_TIMES = 3
LEAST_SHARE = 0.6
SHORTEST = 60
LONGEST = 16 * 3600
"""Seconds. A shorter occurrence is not worth an entry, and in a longer one the recorder was probably off."""
BRIDGED = 5 * 60
"""Seconds between two suggestions of one activity that still make them one."""


class Stretch(NamedTuple):
    """In seconds. `label` is the number of a task, or of an activity."""

    start: float
    end: float
    label: int


class Tie(NamedTuple):
    activity: int
    times: int
    out_of: int
    """How many of the task's occurrences fell in logged time."""


def covered(stretch: Stretch, entries: Sequence[Stretch]) -> dict[int, float]:
    """The share of a stretch that each activity fills. Entries are in order and never overlap."""
    shares: defaultdict[int, float] = defaultdict(float)
    index = bisect_right(entries, stretch.start, key=lambda entry: entry.end)
    while index < len(entries) and (entry := entries[index]).start < stretch.end:
        overlap = min(entry.end, stretch.end) - max(entry.start, stretch.start)
        shares[entry.label] += overlap / max(stretch.end - stretch.start, 1)
        index += 1
    return shares


def filled_by(stretch: Stretch, entries: Sequence[Stretch]) -> int | None:
    """The activity that fills at least half of a stretch."""
    return next((activity for activity, share in covered(stretch, entries).items() if share >= 0.5), None)


def propose_ties(occurrences: Iterable[Stretch], entries: Sequence[Stretch]) -> dict[int, Tie]:
    """By task. Time that was not logged counts neither for a tie nor against it."""
    votes: defaultdict[int, Counter[int | None]] = defaultdict(Counter)
    for occurrence in occurrences:
        if sum(covered(occurrence, entries).values()) >= 0.5:
            votes[occurrence.label][filled_by(occurrence, entries)] += 1
    return {
        task: Tie(activity, times, counts.total())
        for task, counts in votes.items()
        for activity, times in counts.most_common(1)
        if activity is not None and times >= max(FEWEST_TIMES, LEAST_SHARE * counts.total())
    }


def untangle(occurrences: Iterable[Stretch], activity_of: dict[int, int]) -> list[Stretch]:
    """Occurrences in order. Of two that overlap the earlier keeps its time; neighbours that agree join."""
    kept: list[Stretch] = []
    for occurrence in sorted(occurrences, key=lambda stretch: (stretch.start, -stretch.end)):
        if not kept:
            kept.append(occurrence)
            continue
        last = kept[-1]
        if (
            activity_of[last.label] == activity_of[occurrence.label]
            and occurrence.start - last.end <= BRIDGED
        ):
            kept[-1] = last._replace(end=max(last.end, occurrence.end))
        elif occurrence.end - last.end >= SHORTEST:
            kept.append(occurrence._replace(start=max(occurrence.start, last.end)))
    return [stretch for stretch in kept if stretch.end - stretch.start >= SHORTEST]
