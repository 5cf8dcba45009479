"""One readable day out of many simulated ones.

The likeliest activity slot by slot flickers, and never shows a lunch whose time is unsure. Any single
simulated day has oddities. So the plan is the smoothed likeliest activity, with every short occasion that
most days have around some time laid over it, at its usual start and for its usual length.
"""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from models.days import Days
from models.episodes import UNLOGGED, Floats, Ints
from models.simulate import Fixed

SLOT = 5
SHORTEST_FILLER = 3
"""Slots."""
OCCASION_WINDOW = 150
LONGEST_OCCASION = 120
OCCASION_ODDS = 0.45


class Part(NamedTuple):
    activity: int
    start: float
    end: float
    probability: float
    """The share of days that have the activity at some point in this part."""


def plan(days: Days, start: float, end: float, activities: int, certain: list[Fixed]) -> list[Part]:
    """Parts from `start` to `end` without a gap. The `certain` ones appear as given."""
    grid = np.arange(start // SLOT + 1, end / SLOT) * SLOT
    edges = np.unique([start, end, *grid, *(time for block in certain for time in block[1:])]).clip(
        start, end
    )
    edges = np.unique(edges)
    middles = (edges[:-1] + edges[1:]) / 2
    slots = _smoothed(days.odds_at(middles, activities)).argmax(axis=1)
    taken = np.zeros(len(slots), dtype=bool)
    for block in certain:
        inside = (block.start <= middles) & (middles < block.end)
        slots[inside], taken[inside] = block.activity, True
    for occasion in sorted(_occasions(days, start, end), key=lambda part: -part.probability):
        _lay_over(slots, taken, occasion, middles)
    _absorb_slivers(slots, taken)
    return [_part(days, activity, edges[first], edges[stop]) for activity, first, stop in _runs(slots)]


def _smoothed(odds: Floats) -> Floats:
    padded = np.pad(odds, ((3, 3), (0, 0)), mode="edge")
    smooth: Floats = np.lib.stride_tricks.sliding_window_view(padded, 7, axis=0) @ np.bartlett(9)[1:-1]
    return smooth


def _occasions(days: Days, start: float, end: float) -> list[Part]:
    found = []
    ahead = days.real & (days.starts >= start) & (days.starts < end) & (days.activity != UNLOGGED)
    shares = np.bincount(days.activity[ahead], days.weights[np.nonzero(ahead)[0]])
    windows = np.arange(start, end, 15)
    for activity in np.flatnonzero(shares >= OCCASION_ODDS):
        day, step = np.nonzero(ahead & (days.activity == activity))
        starts, minutes = days.starts[day, step], days.minutes[day, step]
        inside = (windows[:, None] <= starts) & (
            starts < windows[:, None] + OCCASION_WINDOW
        )  # [windows, episodes]
        while True:
            window, episode = np.nonzero(inside)
            has_one = np.zeros((len(windows), len(days.weights)))
            has_one[window, day[episode]] = 1
            odds = has_one @ days.weights
            if odds.max() < OCCASION_ODDS:
                break
            members = inside[odds.argmax()]
            weights = days.weights[day[members]]
            at, length = _median(starts[members], weights), _median(minutes[members], weights)
            if 2 * SLOT <= length <= LONGEST_OCCASION:
                found.append(Part(int(activity), at, at + length, float(odds.max())))
            inside &= ~members & (np.abs(starts - at) > OCCASION_WINDOW * 2 / 3)
    return found


def _median(values: Floats, weights: Floats) -> float:
    return float(np.quantile(values, 0.5, weights=weights, method="inverted_cdf"))


def _lay_over(slots: Ints, taken: np.typing.NDArray[np.bool_], occasion: Part, middles: Floats) -> None:
    """Place an occasion at its time or a little off it, unless the plan already has its activity there."""
    nearby = (occasion.start - 30 <= middles) & (middles < occasion.end + 30)
    if (slots[nearby] == occasion.activity).any():
        taken |= nearby & (slots == occasion.activity)
        return
    for shift in sorted(range(-45, 46, SLOT), key=abs):
        inside = (occasion.start + shift <= middles) & (middles < occasion.end + shift)
        if inside.sum() >= 2 and not taken[inside].any():
            slots[inside], taken[inside] = occasion.activity, True
            return


def _absorb_slivers(slots: Ints, taken: np.typing.NDArray[np.bool_]) -> None:
    for _, first, stop in _runs(slots):
        if stop - first < SHORTEST_FILLER and not taken[first:stop].any():
            neighbours = [index for index in (first - 1, stop) if 0 <= index < len(slots)]
            if free := [index for index in neighbours if not taken[index]]:
                slots[first:stop] = slots[free[0]]


def _runs(slots: Ints) -> list[tuple[int, int, int]]:
    runs, first = [], 0
    for activity, run in groupby(slots.tolist()):
        runs.append((activity, first, first := first + len(list(run))))
    return runs


def _part(days: Days, activity: int, start: float, end: float) -> Part:
    present = ((days.minutes_between(start, end) > 0) & (days.activity == activity)).any(axis=1)
    return Part(activity, float(start), float(end), min(float(present @ days.weights), 1.0))
