"""Changing entries. They never overlap, none lies in the future, and at most one is running."""

from datetime import datetime

from assistant import wording
from assistant.clock import Span
from assistant.errors import DaycastError
from assistant.journal.activities import use_activity
from assistant.journal.change import Change
from assistant.journal.names import tidy_note
from assistant.journal.records import Activity, Entry, Source, new_id, stamp


def log(
    change: Change,
    name: str,
    span: Span,
    *,
    note: str = "",
    source: Source = Source.TYPED,
    start_between: Span | None = None,
    end_between: Span | None = None,
) -> Entry:
    activity = use_activity(change, name)
    return put(change, Entry(new_id(), activity, *span, note, source, change.now, start_between, end_between))


def start(
    change: Change,
    name: str,
    at: datetime | None = None,
    *,
    note: str = "",
    source: Source = Source.TIMER,
    between: Span | None = None,
) -> Entry:
    """Start an activity, which ends the one before it. An estimated `at` lies `between` two moments."""
    if not at and (latest := change.journal.latest()) and (latest.end or latest.start) > change.now:
        raise DaycastError(
            f"The log already reaches {wording.time(latest.end or latest.start, change.now)}, which is "
            "later than now; check the computer's clock."
        )
    activity = use_activity(change, name)
    entry = Entry(new_id(), activity, at or change.now, None, note, source, change.now, between)
    if (running := change.journal.running()) and carries_on(running, activity, at, note, change.now):
        entry = entry._replace(id=running.id, note=running.note)
        if not at:
            entry = entry._replace(start=running.start, start_between=running.start_between)
    return put(change, entry._replace(confirmed=change.now))


def carries_on(
    running: Entry, activity: Activity | None, at: datetime | None, note: str, now: datetime
) -> bool:
    """Whether a start only repeats the running entry, or dates it back, and so makes no second one."""
    same = activity == running.activity and note in {"", running.note}
    return same and (at <= running.start if at else not running.overran(now))


def stop(change: Change, at: datetime | None = None, *, between: Span | None = None) -> Entry:
    """End the running entry. One that is stopped in the second that it started is dropped."""
    if not (running := change.journal.running()):
        raise DaycastError("Nothing is running; begin something with `daycast start ACTIVITY`.")
    stopped = running._replace(end=at or change.now, end_between=between)
    if (at or change.now) < running.start:
        raise DaycastError(
            f"{running.activity.name} started at {wording.time(running.start, change.now)}, so it cannot "
            f"end at {wording.time(at or change.now, change.now)}; give a later time, or check the clock."
        )
    if stopped.end == stopped.start:
        delete(change, running)
        return stopped
    return put(change, stopped)


def put(change: Change, entry: Entry) -> Entry:
    """Add an entry, or replace the one with its id, trimming or splitting whatever lies under it."""
    if entry.end and entry.end <= entry.start:
        raise DaycastError("An entry must end after it starts; check the two times.")
    under = change.journal.entries(entry.start, entry.end)
    reach = entry.end or entry.start
    if reach > change.now and not any(
        old.id == entry.id and (old.end or old.start) >= reach for old in under
    ):
        raise DaycastError(
            f"{wording.time(reach, change.now)} has not come yet; log only what has happened, "
            "and use `start` for what is under way."
        )
    entry = entry._replace(note=tidy_note(entry.note), changed=change.now)
    remains = []
    for old in (old for old in under if old.id != entry.id):
        if pieces := _outside(old, entry):
            change.trimmed.append(old)
            remains += pieces
        else:
            change.overwritten.append(old)
            delete(change, old)
    change.write(
        "entries", {kept.id: kept._replace(changed=change.now).to_row() for kept in (*remains, entry)}
    )
    return entry


def move(change: Change, entry: Entry, start: datetime, end: datetime | None) -> Entry:
    """Give an entry new times. A boundary that the user has moved is no longer an estimate."""
    if start != entry.start:
        entry = entry._replace(start=start, start_between=None)
    if end != entry.end:
        entry = entry._replace(end=end, end_between=None)
    return put(change, entry)


def delete(change: Change, entry: Entry) -> None:
    change.write("entries", {entry.id: None})
    change.write("tombstones", {entry.id: (entry.id, stamp(change.now))})


def split(change: Change, entry: Entry, at: datetime) -> Entry:
    """Cut an entry in two, and return the later part."""
    if not entry.start < at < entry.span(change.now).end:
        raise DaycastError("An entry can only be split between its start and its end.")
    return put(change, entry._replace(id=new_id(), start=at, start_between=None))


def join(change: Change, first: Entry, second: Entry) -> Entry:
    """Stretch an entry over a later one, keeping both notes."""
    notes = dict.fromkeys(entry.note for entry in (first, second) if entry.note)
    joined = second._replace(id=first.id, activity=first.activity, note="; ".join(notes))
    return put(change, joined._replace(start=first.start, start_between=first.start_between))


def _outside(old: Entry, new: Entry) -> list[Entry]:
    """What is left of an entry on each side of one that overlaps it."""
    pieces = []
    if old.start < new.start:
        pieces.append(old._replace(end=new.start, end_between=new.start_between))
    if new.end and (not old.end or new.end < old.end):
        id = new_id() if pieces else old.id
        pieces.append(old._replace(id=id, start=new.end, start_between=new.end_between))
    return pieces
