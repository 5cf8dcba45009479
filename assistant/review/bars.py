"""Amounts drawn in block characters."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

_EIGHTHS = " ▏▎▍▌▋▊▉"
_HEIGHTS = "▁▂▃▄▅▆▇█"


def bar(share: float, width: int) -> str:
    """Anything above nothing shows."""
    whole, rest = divmod(max(round(min(share, 1) * width * 8), share > 0), 8)
    return "█" * whole + _EIGHTHS[rest].strip()


def sparkline(amounts: Sequence[float]) -> str:
    """It stops short of a full cell, so that lines in neighbouring rows stay apart."""
    top = max(amounts, default=0)
    return "".join(_HEIGHTS[round(amount / top * 6)] if amount else "·" for amount in amounts)


def column(share: float, height: int) -> str:
    """An upright bar, from its top row down."""
    whole, rest = divmod(max(round(share * height * 8), share > 0), 8)
    return (_HEIGHTS[rest - 1] * bool(rest) + "█" * whole).rjust(height)


def stacked(amounts: Iterable[float], scale: float) -> list[int]:
    """The widths of bars laid end to end, rounded so that the errors do not add up."""
    ends = [round(reach * scale) for reach in accumulate(amounts, initial=0)]
    return [end - start for start, end in pairwise(ends)]
