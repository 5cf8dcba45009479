"""What comes next, for status bars, which ask every few seconds and cannot wait for a model."""

from collections import Counter
from datetime import datetime
from itertools import pairwise

from msgspec import Struct

from assistant.clock import HOUR, ONE_DAY, wall
from assistant.journal import notices
from assistant.journal.store import Journal

_RECENT_ENTRIES = 300


class Next(Struct, frozen=True):
    activity: str
    at: datetime | None = None
    """Known only from a forecast."""


class Foreseen(Struct, frozen=True):
    next: Next
    made: datetime
    revision: int


def note_next(journal: Journal, coming: Next) -> None:
    """Leave the forecast's answer where `next_up` finds it."""
    notices.remember(journal, Foreseen(coming, journal.clock.now(), journal.revision()))


def next_up(journal: Journal) -> Next | None:
    """From the scheduler's latest forecast if that is still good, and otherwise from a count of the log."""
    now, kept = journal.clock.now(), notices.recall(journal, Foreseen)
    if kept and kept.revision == journal.revision() and kept.made <= now < kept.made + HOUR:
        return kept.next if kept.next.at and kept.next.at > now else Next(kept.next.activity)
    return _usually_next(journal, now)


def _usually_next(journal: Journal, now: datetime) -> Next | None:
    """What has lately begun in the coming hours, above all after the activity that is running."""
    recent = journal.select("ORDER BY start DESC LIMIT :count", count=_RECENT_ENTRIES)
    running = recent[0].activity if recent and not recent[0].end else None
    votes = Counter[str]()
    for entry, before in pairwise(recent):
        if entry.activity != running and not entry.activity.archived:
            hours_ahead = (wall(entry.start) - wall(now) + HOUR / 2) % ONE_DAY // HOUR
            votes[entry.activity.name] += (1 + (256 >> hours_ahead)) * (
                20 if before.activity == running else 1
            )
    return Next(votes.most_common(1)[0][0]) if votes else None
