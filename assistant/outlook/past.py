"""The log as columns, and as it stood at any earlier moment."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Self

import numpy as np

from assistant.journal.columns import recent_rows
from assistant.journal.records import Activity
from assistant.journal.store import Journal
from models.episodes import Floats

RECENT_ENTRIES = 10_000
"""About a year and a half. Older habits no longer matter, and a forecast stays quick on any log."""
ACTIVITY, START, OFFSET, END, SHORTER, LONGER = range(6)


@dataclass(frozen=True)
class Past:
    activities: list[Activity]
    table: Floats
    """[entries, 6] in order, with times in seconds. A running entry ends at infinity."""

    @classmethod
    def read(cls, journal: Journal, until: datetime | None = None, count: int = RECENT_ENTRIES) -> Self:
        with journal.transaction():
            rows = recent_rows(journal, until and until + timedelta(seconds=1), count)
            table = np.array(rows, dtype=np.float64).reshape(-1, 6)
            return cls(journal.activities(), np.nan_to_num(table, nan=np.inf))

    def as_of(self, now: datetime, *, before_next: bool = False) -> Self:
        """Only what was known by then: an entry that had not ended is running.

        With `before_next`, an entry that starts at that very moment is not yet known either.
        """
        known = np.searchsorted(
            self.table[:, START], now.timestamp(), side="left" if before_next else "right"
        )
        table = self.table[:known].copy()
        if known and table[-1, END] > now.timestamp():
            table[-1, END], table[-1, SHORTER:] = np.inf, 0
        return replace(self, table=table)
