"""The changes that the timeline makes. Each reads its entry afresh, as it may have changed elsewhere."""

from collections.abc import Callable
from datetime import datetime, timedelta

from assistant.clock import MINUTE, Span
from assistant.errors import DaycastError
from assistant.journal import entries
from assistant.journal.activities import use_activity
from assistant.journal.change import Change
from assistant.journal.describe import describe_entry
from assistant.journal.records import Entry, Source
from assistant.tui.day.rows import next_step

NUDGE = 5 * MINUTE

Edit = Callable[[Change], Entry]


def labelled(verb: str, edit: Edit) -> Edit:
    def with_label(change: Change) -> Entry:
        entry = edit(change)
        change.label = f"{verb} {describe_entry(entry, change.now)}"
        return entry

    return with_label


def of_entry(verb: str, selected: Entry, edit: Callable[[Change, Entry], Entry]) -> Edit:
    return labelled(verb, lambda change: edit(change, change.journal.entry(selected.id)))


def log(name: str, span: Span, note: str = "", source: Source = Source.TYPED) -> Edit:
    return labelled("Logged", lambda change: entries.log(change, name, span, note=note, source=source))


def start(name: str, at: datetime | None = None, note: str = "") -> Edit:
    return labelled("Started", lambda change: entries.start(change, name, at, note=note))


def stop(at: datetime | None = None) -> Edit:
    return labelled("Stopped", lambda change: entries.stop(change, at))


def split(selected: Entry, at: datetime) -> Edit:
    return of_entry("Split off", selected, lambda change, entry: entries.split(change, entry, at))


def delete(selected: Entry) -> Edit:
    def edit(change: Change, entry: Entry) -> Entry:
        entries.delete(change, entry)
        return entry

    return of_entry("Deleted", selected, edit)


def join(selected: Entry) -> Edit:
    def edit(change: Change, entry: Entry) -> Entry:
        following = change.journal.earliest(entry.end) if entry.end else None
        if not following:
            raise DaycastError("There is no later entry to join this one to.")
        joined = entries.join(change, entry, following)
        change.overwritten.clear()  # Its time and its note live on.
        return joined

    return of_entry("Joined into", selected, edit)


def amend(
    selected: Entry,
    *,
    name: str | None = None,
    note: str | None = None,
    start: datetime | None = None,
    end: datetime | None = None,
) -> Edit:
    """What is not given stays as the log now has it."""

    def edit(change: Change, entry: Entry) -> Entry:
        if name is not None:
            entry = entry._replace(activity=use_activity(change, name))
        if note is not None:
            entry = entry._replace(note=note)
        return entries.move(change, entry, start or entry.start, end or entry.end)

    return of_entry("Changed to", selected, edit)


def resize(selected: Entry, *, start: datetime | None = None, end: datetime | None = None) -> Edit:
    return of_entry(
        "Resized to",
        selected,
        lambda change, entry: _move_edges(change, entry, start or entry.start, end or entry.end),
    )


def nudge(selected: Entry, start: int, end: int) -> Edit:
    """Move either edge or both by a step, in the direction of its sign. It never swallows a neighbour."""

    def edit(change: Change, entry: Entry) -> Entry:
        span = nudged(entry.span(change.now), start, end if entry.end or not start else 0, change.now)
        if span == entry.span(change.now):
            raise DaycastError("It already reaches the present; only what has happened can be logged.")
        there = change.journal.clock.where
        new_start = there(entry.start).local(span.start)
        new_end = there(entry.end or change.now).local(span.end) if entry.end or not start else None
        moved = _move_edges(change, entry, new_start, new_end)
        if change.overwritten:
            in_the_way = describe_entry(change.overwritten[0], change.now)
            raise DaycastError(f"{in_the_way} is in the way; shorten, join or delete it first.")
        return moved

    return of_entry("Moved to" if start and end else "Resized to", selected, edit)


def nudged(span: Span, start: int, end: int, latest: datetime) -> Span:
    """One edge goes to the next round time. Both together keep the length."""
    if start and end:
        shift = min(min(NUDGE, span.length) * start, max(latest - span.end, timedelta()))
        return Span(span.start + shift, span.end + shift)
    moved = Span(
        next_step(span.start, NUDGE * start) if start else span.start,
        min(next_step(span.end, NUDGE * end), max(latest, span.end)) if end else span.end,
    )
    if moved.end <= moved.start:
        raise DaycastError("That would leave nothing of it; move its other edge first.")
    return moved


def _move_edges(change: Change, entry: Entry, start: datetime, end: datetime | None) -> Entry:
    """A neighbour that touched an edge follows it, so that no gap opens."""
    before = change.journal.latest(entry.start)
    after = change.journal.earliest(entry.end) if entry.end else None
    moved = entries.move(change, entry, start, end)
    if before and before.end == entry.start < start:
        entries.move(change, before, before.start, start)
    if after and end and after.start == entry.end and end < after.start:
        entries.move(change, after, end, after.end)
    return moved
