"""Amounts drawn in block characters."""

from collections.abc import Sequence

_EIGHTHS = " ▏▎▍▌▋▊▉"
_HEIGHTS = "▁▂▃▄▅▆▇█"


def bar(share: float, width: int) -> str:
    """Anything above nothing shows."""
    whole, rest = divmod(max(round(min(share, 1) * width * 8), share > 0), 8)
    return "█" * whole + _EIGHTHS[rest].strip()


def sparkline(amounts: Sequence[float]) -> str:
    top = max(amounts, default=0)
    return "".join(_HEIGHTS[round(amount / top * 7)] if amount else "·" for amount in amounts)
