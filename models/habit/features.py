"""What the two scorers are shown, and the parts of it that they have in common."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from models.atus.codes import KINDS
from models.episodes import DAY, Floats, Ints
from models.habit.ledger import Ledger
from models.habit.moments import Moments
from models.kinds import Kind

Planes = Sequence[NDArray[Any]]
"""Arrays that broadcast to [moments, options], alone or stacked."""

_FLAGGED = ({Kind.SLEEP}, {Kind.MEAL}, {Kind.COMMUTE, Kind.TRAVEL}, {Kind.OTHER}, {None})
_FLAGS = np.array([[kind in group for kind in (*KINDS, None)] for group in _FLAGGED], dtype=np.float32)


class Features(NamedTuple):
    each: Floats
    """[moments, options, features]"""
    shared: Floats
    """[moments, features]: the same for every option."""

    @classmethod
    def of(cls, shape: tuple[int, ...], each: Planes, shared: Planes) -> Self:
        return cls(_stacked(each, shape).transpose(1, 2, 0), _stacked(shared, (shape[0], 1))[..., 0].T)


def _stacked(planes: Planes, shape: tuple[int, ...]) -> Floats:
    depths = [len(stack) if stack.ndim == 3 else 1 for stack in planes]
    stacked, filled = np.empty((sum(depths), *shape), dtype=np.float32), 0
    for stack, depth in zip(planes, depths, strict=True):
        stacked[filled : filled + depth] = stack
        filled += depth
    return stacked


def totals(counts: Floats) -> Floats:
    """Sums along the last axis, which is kept. A product is far quicker than `sum` on short rows."""
    ones = np.ones((counts.shape[-1], 1), dtype=np.float32)
    return (counts.reshape(-1, len(ones)) @ ones).reshape(*counts.shape[:-1], 1)


def log_lift(counts: Floats, total: Floats, expected: Floats) -> Floats:
    """How much likelier than `expected` the counts make each option: 0 where there is no evidence."""
    lift: Floats = np.log(counts / expected + 1) - np.log1p(total)
    return lift


def kind_flags(kinds: Ints) -> Floats:
    """The few kinds that shape a day, then unknown kinds and unlogged time."""
    return _FLAGS.take(kinds, axis=1)


def circumstances(ledger: Ledger, now: Moments) -> Planes:
    angle = now.minute_of_day * (2 * np.pi / DAY)
    return [
        np.sin(angle),
        np.cos(angle),
        now.weekday >= 5,
        now.weekday_after(DAY / 2) >= 5,
        now.after_break,
        # Nothing starts at this moment: the question is what is under way.
        now.after_break & (now.minute_of_day == now.day_start),
        np.log1p(now.minutes.T[:2, :, None]),
        np.log1p(now.awake / 30),
        np.minimum(now.awake, DAY) / DAY,
        np.minimum(now.slept, DAY / 2) / DAY,
        kind_flags(ledger.kinds[now.previous]),
    ]
