"""The one simulator: it turns any forecaster into a few hundred possible days."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from models import durations
from models.days import Days
from models.episodes import UNLOGGED, Floats, Ints
from models.forecaster import Paths

PATHS = 200
MAX_STEPS = 120
"""A path that needs more episodes than this stays in its last one."""

# However sure a model is that an episode is over by now, one that is still running needs somewhere to end.
_LONG_TAIL = 1e-4 / np.arange(1, durations.BINS + 1) ** 2


class Running(NamedTuple):
    """The episode that began where the history ends, and how long it is known to have lasted."""

    activity: int
    elapsed: float


class Fixed(NamedTuple):
    """An episode to suppose, whatever the model expects."""

    activity: int
    start: float
    end: float


def running_odds(origin: Paths, running: Running) -> Floats:
    """[BINS]: how long the running episode lasts in all, before allowing for how long it has."""
    odds: Floats = origin.duration_odds(np.array([running.activity]))[0] + _LONG_TAIL
    return odds


def simulate(
    origin: Paths,
    start: float,
    until: float,
    *,
    running: Running | None = None,
    fixed: Sequence[Fixed] = (),
    following: int | None = None,
    count: int = PATHS,
    seed: int = 0,
) -> Days:
    """Carry one path, which ends at the clock time `start`, forward in `count` ways.

    To fill a gap, name the activity `following` it, or UNLOGGED if none does. Nothing is then left
    unlogged, and each day is weighted by how well it leads into that activity.
    """
    random = np.random.default_rng(seed)
    activity = np.full((count, MAX_STEPS), UNLOGGED)
    edges = np.full((count, MAX_STEPS + 1), np.inf)
    edges[:, 0] = start
    weights = np.ones(count)
    paths, rows = origin.take(np.zeros(count, dtype=int)), np.arange(count)
    for step in range(MAX_STEPS):
        now = edges[rows, step]
        if running and not step:
            chosen = np.full(count, running.activity)
            minutes = _total_minutes(running_odds(origin, running), running.elapsed, _spread(random, count))
        else:
            odds = paths.next_odds() + 1e-12
            if following is not None:
                odds[:, UNLOGGED] = 0
            chosen = draw(odds, random)
            minutes = durations.quantile(paths.duration_odds(chosen), _spread(random, len(rows)))
        ends = now + minutes
        for block in fixed:
            inside = (block.start <= now) & (now < block.end)
            chosen = np.where(inside, block.activity, chosen)
            ends = np.where(
                inside, block.end, np.where(now < block.start, np.minimum(ends, block.start), ends)
            )
        activity[rows, step], edges[rows, step + 1] = chosen, ends
        done, going = np.flatnonzero(ends >= until), np.flatnonzero(ends < until)
        if following and len(done):
            last = paths.take(done).then(chosen[done], np.maximum(until - now[done], 1))
            weights[rows[done]] = _leads_into(following, last, chosen[done], ends[done] - until)
        if not len(going):
            break
        paths = (paths.take(going) if len(done) else paths).then(chosen[going], (ends - now)[going])
        rows = rows[going]
    else:
        edges[rows, -1] = until
    return Days(activity[:, : step + 1], edges[:, : step + 2], weights / weights.sum())


def draw(odds: Floats, random: np.random.Generator) -> Ints:
    """One column from each row of odds, which need not sum to 1."""
    cumulative = np.cumsum(odds, axis=1)
    chosen: Ints = (cumulative < (_spread(random, len(odds)) * cumulative[:, -1])[:, None]).sum(axis=1)
    return chosen


def _spread(random: np.random.Generator, count: int) -> Floats:
    """Evenly spaced levels in a random order, which estimate odds with less noise than free draws."""
    return (random.permutation(count) + random.uniform(0.01, 0.99)) / count


def _total_minutes(odds: Floats, elapsed: float, levels: Floats) -> Floats:
    passed = 1 - durations.longer_than(odds, elapsed).sum() / odds.sum()
    minutes = durations.quantile(np.tile(odds, (len(levels), 1)), passed + (1 - passed) * levels)
    return np.maximum(minutes, elapsed + 0.5)


def _leads_into(following: int, paths: Paths, last: Ints, overrun: Floats) -> Floats:
    """A gap's last episode should end with the gap, unless it is the next entry having begun early."""
    handover = paths.next_odds()[:, following] * np.exp(-overrun / 30)
    return np.where(last == following, 0.1, handover) + 1e-6
