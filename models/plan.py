"""One readable day out of many simulated ones.

The likeliest activity slot by slot flickers, and never shows a lunch whose time is unsure. Any single
simulated day has oddities. So the plan is a smooth background of likely activities, with every short
occasion that many days have around some time laid over it, at its usual start and for its usual length.
"""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from models.days import Days
from models.episodes import UNLOGGED, Flags, Floats, Ints, Vocabulary
from models.kinds import Kind
from models.simulate import Fixed

SLOT = 5
SHORTEST_FILLER = 3
"""Slots."""
MOST_OF_USUAL = 1.6
"""No activity fills more of the background than this many times its average."""
OCCASION_WINDOW = 180
LONGEST_OCCASION = 120
OCCASION_ODDS = 0.5
MEAL_ODDS = 0.35
"""People look for their meals in a plan, so those appear more readily."""


class Part(NamedTuple):
    activity: int
    start: float
    end: float
    probability: float
    """The share of days that have the activity at some point in this part."""


def plan(days: Days, start: float, end: float, vocabulary: Vocabulary, certain: list[Fixed]) -> list[Part]:
    """Parts from `start` to `end` without a gap. The `certain` ones appear as given."""
    grid = np.arange(start // SLOT + 1, end / SLOT) * SLOT
    edges = np.unique(np.clip([start, end, *grid, *(t for block in certain for t in block[1:])], start, end))
    middles = (edges[:-1] + edges[1:]) / 2
    slots = _background(days.odds_at(middles, len(vocabulary)))
    taken = np.zeros(len(slots), dtype=bool)
    for block in certain:
        inside = (block.start <= middles) & (middles < block.end)
        slots[inside], taken[inside] = block.activity, True
    meals = np.array([kind is Kind.MEAL for kind in vocabulary.kinds])
    occasions = _occasions(days, start, end, np.where(meals, MEAL_ODDS, OCCASION_ODDS))
    for occasion in sorted(occasions, key=lambda part: (not meals[part.activity], -part.probability)):
        _lay_over(slots, taken, occasion, middles)
    _absorb_slivers(slots, taken)
    return [_part(days, activity, edges[first], edges[stop]) for activity, first, stop in _runs(slots)]


def _background(odds: Floats) -> Ints:
    """The likeliest activity in each slot, except that a narrow favourite cannot have the whole day."""
    padded = np.pad(odds, ((4, 4), (0, 0)), mode="edge")
    smooth = np.lib.stride_tricks.sliding_window_view(padded, 9, axis=0) @ np.bartlett(11)[1:-1]
    allowed = MOST_OF_USUAL * odds.sum(axis=0) + 60 / SLOT
    allowed[UNLOGGED] = np.inf
    for _ in range(25):
        slots: Ints = smooth.argmax(axis=1)
        greedy = np.bincount(slots, minlength=len(allowed)) > allowed
        if not greedy.any():
            break
        smooth[:, greedy] *= 0.92
    return slots


def _occasions(days: Days, start: float, end: float, least_odds: Floats) -> list[Part]:
    found = []
    ahead = days.real & (days.starts >= start) & (days.starts < end) & (days.activity != UNLOGGED)
    expected = np.bincount(days.activity[ahead], days.weights[np.nonzero(ahead)[0]], len(least_odds))
    windows, lengths = np.arange(start, end, 15)[:, None], days.minutes
    for activity in np.flatnonzero(expected >= least_odds):
        day, step = np.nonzero(ahead & (days.activity == activity))
        starts, minutes = days.starts[day, step], lengths[day, step]
        inside = (windows <= starts) & (starts < windows + OCCASION_WINDOW)  # [windows, episodes]
        while True:
            window, episode = np.nonzero(inside)
            has_one = np.zeros((len(windows), len(days.weights)))
            has_one[window, day[episode]] = 1
            odds = has_one @ days.weights
            if odds.max() < least_odds[activity]:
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


def _lay_over(slots: Ints, taken: Flags, occasion: Part, middles: Floats) -> None:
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


def _absorb_slivers(slots: Ints, taken: Flags) -> None:
    """Give each scrap of background to the background beside it."""
    for _, first, stop in _runs(slots):
        neighbours = [index for index in (first - 1, stop) if 0 <= index < len(slots)]
        free = [index for index in neighbours if not taken[index]]
        if stop - first < SHORTEST_FILLER and free and not taken[first:stop].any():
            slots[first:stop] = slots[free[0]]


def _runs(slots: Ints) -> list[tuple[int, int, int]]:
    runs, first = [], 0
    for activity, run in groupby(slots.tolist()):
        stop = first + len(list(run))
        runs.append((activity, first, stop))
        first = stop
    return runs


def _part(days: Days, activity: int, start: float, end: float) -> Part:
    present = ((days.minutes_between(start, end) > 0) & (days.activity == activity)).any(axis=1)
    return Part(activity, float(start), float(end), min(float(present @ days.weights), 1.0))
