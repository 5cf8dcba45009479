"""How large a file may be. Ten years of a busy log are about 70,000 rows and 10 MB."""

from collections.abc import Iterable, Sized
from itertools import islice
from typing import TypeVar

from assistant.errors import DaycastError

MAX_BYTES = 400_000_000
MAX_ROWS = 1_000_000
MAX_EVENTS = 200_000
MAX_COLUMNS = 5_000
MAX_CELLS = 30_000_000
MAX_ACTIVITIES = 10_000
MAX_DAYS = 100

T = TypeVar("T")


def require_size(size: int) -> None:
    if size > MAX_BYTES:
        raise DaycastError(f"it is larger than {MAX_BYTES // 10**6} MB; split it into smaller files")


def require_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise DaycastError(f"it has more than {MAX_ROWS:,} rows; split it into smaller files")


def require_columns(cells: Sized) -> None:
    if len(cells) > MAX_COLUMNS:
        raise DaycastError(f"it has more than {MAX_COLUMNS:,} columns; split it into smaller files")


def require_cells(count: int) -> None:
    """For formats in which a small file can stand for a large table."""
    if count > MAX_CELLS:
        raise DaycastError(f"it has more than {MAX_CELLS:,} cells; split it into smaller files")


def limited(rows: Iterable[T]) -> list[T]:
    taken = list(islice(rows, MAX_ROWS + 1))
    require_rows(len(taken))
    return taken
