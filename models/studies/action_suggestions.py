"""How often a named task's suggestions are right, in a home whose activities were recorded."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from models.actions.backtest import percent, training_size
from models.actions.stream import DAY, HOUR, Stream, numbered
from models.actions.tasks.discovery import Found, discover
from models.actions.tasks.ties import Stretch, covered, filled_by, propose_ties, untangle


def suggestion_scores(stream: Stream, labels: Sequence[str]) -> dict[str, float]:
    """The user logs the first 70%, accepts every proposed name, and then imports the rest."""
    size = training_size(stream)
    past, truth = stream[:size], _entries(stream, labels)
    logged, since = _entries(past, labels[:size]), stream.clock[size]
    first = discover(past, {}, {}, 1)
    names = {task: tie.activity for task, tie in propose_ties(_occurrences(past, first), logged).items()}
    named = {number: task.centre for number, task in first.items() if number in names}
    unnamed = {number: task.centre for number, task in first.items() if number not in names}
    later = _occurrences(stream, discover(stream, named, unnamed, len(first) + 1))
    suggested = untangle((each for each in later if each.start >= since and each.label in names), names)

    actual = np.array([filled_by(stretch, truth) for stretch in suggested], float)
    right = actual == [names[stretch.label] for stretch in suggested]
    recorded = np.array([sum(covered(stretch, truth).values()) >= 0.5 for stretch in suggested], bool)
    by_clock = max(
        (actual == [guess(stretch, logged) for stretch in suggested] for guess in (_by_minutes, _by_entries)),
        key=np.sum,
    )
    return {
        "tasks": len(first),
        "named": len(names),
        "suggestions": len(suggested),
        "% right": percent(right),
        "time of day": percent(by_clock),
        "% right where recorded": percent(right[recorded]),
        "time of day there": percent(by_clock[recorded]),
    }


def _entries(stream: Stream, labels: Sequence[str]) -> list[Stretch]:
    """A run of actions with one label is an entry from the first of them to the last."""
    activity = numbered(["", *labels])[1:].tolist()
    runs = ((label, list(events)) for label, events in groupby(range(len(stream)), activity.__getitem__))
    return [Stretch(stream.clock[run[0]], stream.clock[run[-1]], label) for label, run in runs if label]


def _occurrences(stream: Stream, tasks: dict[int, Found]) -> list[Stretch]:
    return [
        Stretch(stream.clock[group.first], stream.clock[group.last], number)
        for number, task in tasks.items()
        for group in task.groups
    ]


def _by_minutes(stretch: Stretch, logged: list[Stretch]) -> int:
    """The activity that filled most of these clock times on earlier days."""
    shares: dict[int, float] = {}
    for days in range(1, int((stretch.end - logged[0].start) // DAY) + 1):
        then = Stretch(stretch.start - days * DAY, stretch.end - days * DAY, 0)
        for activity, share in covered(then, logged).items():
            shares[activity] = shares.get(activity, 0) + share
    return max(shares, key=shares.__getitem__, default=0)


def _by_entries(stretch: Stretch, logged: list[Stretch]) -> int:
    """The activity that most often began within an hour of this time of day."""
    near = Counter(entry.label for entry in logged if (entry.start - stretch.start + HOUR) % DAY <= 2 * HOUR)
    return max(near, key=near.__getitem__, default=0)
