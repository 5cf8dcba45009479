"""Recent entries as bare numbers, for the models: building Entry objects would take most of a forecast."""

from datetime import datetime

from assistant.journal.records import Row
from assistant.journal.store import Journal, bounds


def recent_rows(journal: Journal, before: datetime | None, count: int) -> list[Row]:
    """The last entries to start before a moment, in order.

    A row holds the activity, start, start offset and end (None while it runs), and
    then by how many seconds the entry may have been shorter, and longer, than that.
    """
    rows = journal.rows(
        """SELECT activity, start, start_offset, "end",
            coalesce(start_latest - start, 0) + coalesce("end" - end_earliest, 0),
            coalesce(start - start_earliest, 0) + coalesce(end_latest - "end", 0)
        FROM entries WHERE start < :end ORDER BY start DESC LIMIT :count""",
        count=count,
        **bounds(None, before),
    )
    return rows[::-1]
