"""ISO 8601 from plain numbers. A long export spends its time here, so days and times are written once."""

from collections.abc import Callable

from assistant.clock import moment


class _Remembered(dict[int, str]):
    def __init__(self, write: Callable[[int], str]) -> None:
        self._write = write

    def __missing__(self, key: int) -> str:
        self[key] = self._write(key)
        return self[key]


_DAYS = _Remembered(lambda day: moment(day * 86400, 0).isoformat()[:11])
_TIMES = _Remembered(lambda second: f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}")
_OFFSETS = _Remembered(lambda offset: moment(86400, offset).isoformat()[19:])


def iso(instant: int | None, offset: int = 0) -> str:
    """Empty for None."""
    if instant is None:
        return ""
    local = instant + offset
    return f"{_DAYS[local // 86400]}{_TIMES[local % 86400]}{_OFFSETS[offset]}"
