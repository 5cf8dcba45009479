"""What the two scorers are shown, and the parts of it that they have in common."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from models.episodes import DAY, Flags, Floats, Ints
from models.habit.ledger import KINDS, Ledger
from models.habit.moments import Moments
from models.kinds import Kind

Planes = Sequence[NDArray[Any]]
"""Arrays that broadcast to [moments, options], alone or stacked."""

_FLAGGED = ({Kind.SLEEP}, {Kind.MEAL}, {Kind.COMMUTE, Kind.TRAVEL}, {Kind.OTHER})
_FLAGS = np.array(
    [[kind in group for kind in KINDS] + [False] for group in _FLAGGED] + [[False] * len(KINDS) + [True]]
)


class Features(NamedTuple):
    each: Floats
    """[moments, options, features]"""
    shared: Floats
    """[moments, features]: the same for every option."""

    @classmethod
    def of(cls, shape: tuple[int, ...], each: Planes, shared: Planes) -> Self:
        return cls(np.moveaxis(_stacked(each, shape), 0, -1), _stacked(shared, (shape[0], 1))[..., 0].T)


def _stacked(planes: Planes, shape: tuple[int, ...]) -> Floats:
    flat = [plane for stack in planes for plane in (stack if stack.ndim == 3 else [stack])]
    stacked = np.empty((len(flat), *shape), dtype=np.float32)
    for position, plane in enumerate(flat):
        stacked[position] = plane
    return stacked


def log_share(counts: Floats, total: Floats, expected: Floats) -> Floats:
    """How much likelier than `expected` the counts make each option: 0 where there are none."""
    lift: Floats = np.log((counts / expected + 1) / (total + 1))
    return lift


def kind_flags(kinds: Ints) -> Flags:
    """The few kinds that shape a day, then unknown kinds and unlogged time."""
    return _FLAGS[:, kinds]


def circumstances(ledger: Ledger, now: Moments) -> Planes:
    angle, day_start = now.clock * (2 * np.pi / DAY), ledger.history.day_start
    return [
        np.sin(angle),
        np.cos(angle),
        ledger.history.is_weekend(now.clock),
        ledger.history.is_weekend(now.clock + DAY / 2),
        now.after_break,
        # Nothing starts at this moment: the question is what is under way.
        now.after_break & ((now.clock - day_start) % DAY == 0),
        np.log1p(now.minutes[:, :1]),
        np.log1p(now.minutes[:, 1:2]),
        np.log1p(now.awake / 30),
        np.minimum(now.awake, DAY) / DAY,
        np.minimum(now.slept, DAY / 2) / DAY,
        kind_flags(ledger.kinds[now.previous]),
    ]
