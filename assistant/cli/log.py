"""start, stop, log, undo and redo."""

import sys
from collections.abc import Callable
from datetime import datetime

import click

from assistant import wording
from assistant.cli.common import complete_activity, pass_workspace
from assistant.clock import Clock
from assistant.errors import DaycastError
from assistant.journal import entries
from assistant.journal import undo as steps
from assistant.journal.change import MANY_ENTRIES, Change, changing
from assistant.journal.describe import describe_entry, side_effects
from assistant.journal.records import Entry
from assistant.when import parse_day, parse_end, parse_range, parse_start, split_activity, time_after
from assistant.workspace import Workspace

at_option = click.option("--at", metavar="WHEN", help="Such as 9, 9:30pm, '20m ago' or 'yesterday 22:00'.")
note_option = click.option("-n", "--note", default="", help="A note to keep with the entry.")
yes_option = click.option("-y", "--yes", is_flag=True, help="Replace many entries without asking.")


@click.command()
@click.argument("activity", nargs=-1, required=True, shell_complete=complete_activity)
@at_option
@note_option
@yes_option
@pass_workspace
def start(workspace: Workspace, activity: tuple[str, ...], at: str | None, note: str, yes: bool) -> None:
    """Start an activity, which ends the one that is running.

    Example: daycast start work --at "20m ago"
    """
    name, clock, running = " ".join(activity), workspace.clock, workspace.journal.running()
    when = parse_start(at, clock) if at is not None else None
    ended = _ask_when_it_ended(running, clock) if running and running.overran(when or clock.now()) else None

    def edit(change: Change) -> Entry:
        if ended:
            entries.stop(change, ended)
        return entries.start(change, name, when, note=note)

    same = running and entries.carries_on(
        running, workspace.journal.find_activity(name), when, note, clock.now()
    )
    _apply(workspace, "Continuing" if same else "Started", edit, yes)


@click.command()
@at_option
@pass_workspace
def stop(workspace: Workspace, at: str | None) -> None:
    """End the running activity.

    Example: daycast stop --at 17:30
    """
    clock, running, when = workspace.clock, workspace.journal.running(), None
    if running and at is not None:
        when = parse_end(at, running.start, clock)
    elif running and running.overran(clock.now()):
        when = _ask_when_it_ended(running, clock)
    _apply(workspace, "Stopped", lambda change: entries.stop(change, when))


@click.command()
@click.argument("words", metavar="ACTIVITY RANGE", nargs=-1, required=True, shell_complete=complete_activity)
@click.option("--on", metavar="DAY", help="The date on which it started: yesterday, monday, 2026-03-04.")
@note_option
@yes_option
@pass_workspace
def log(workspace: Workspace, words: tuple[str, ...], on: str | None, note: str, yes: bool) -> None:
    """Log something that you did. RANGE is like 9-10:30, 23:00-07:00, or 45m for the time just gone.

    Example: daycast log sleep 23:00-07:00 --on yesterday
    """
    clock = workspace.clock
    day = parse_day(on, clock.now().date()) if on is not None else None
    if day:
        clock = clock.where(workspace.day_start(day))
    name, period = split_activity(" ".join(words), clock)
    span = parse_range(period or words[-1], clock, on=day)
    if not period:
        raise DaycastError(f"Say what you did as well as when, as in `daycast log lunch {words[-1]}`.")
    _apply(workspace, "Logged", lambda change: entries.log(change, name, span, note=note), yes)


@click.command()
@pass_workspace
def undo(workspace: Workspace) -> None:
    """Take back the latest change to the log, wherever it was made.

    Example: daycast undo
    """
    click.echo(f"Undone: {steps.undo(workspace.journal)}.")


@click.command()
@pass_workspace
def redo(workspace: Workspace) -> None:
    """Make the change that was last undone again.

    Example: daycast redo
    """
    click.echo(f"Redone: {steps.redo(workspace.journal)}.")


def _ask_when_it_ended(running: Entry, clock: Clock) -> datetime | None:
    """A script or a hotkey cannot answer, so it is only told how to put the entry right."""
    state = f"{running.activity.name} has run since {wording.time(running.start, clock.now())}"
    if not sys.stdin.isatty():
        click.echo(
            f"{state}; if it ended earlier, run `daycast undo`, then `daycast stop --at WHEN`.", err=True
        )
        return None
    answer = click.prompt(f"{state}. When did it end? Give a time, a length, or “now”")
    return time_after(answer, running.start, clock)


def _handover(change: Change, running: Entry | None, entry: Entry) -> list[str]:
    """Where one timer follows another, say how long the first ran, rather than that it was trimmed."""
    before = change.journal.latest(entry.start)
    if entry.end or not (running and before and before.id == running.id):
        return []
    change.trimmed = [old for old in change.trimmed if old.id != before.id]
    return [f"Stopped {describe_entry(before, change.now)}."]


class _OverwritesMany(DaycastError):
    """Rolls a change back, so that the log is not locked while the user thinks."""


def _apply(workspace: Workspace, verb: str, edit: Callable[[Change], Entry], yes: bool = False) -> None:
    try:
        with changing(workspace.journal) as change:
            running = change.journal.running()
            entry = edit(change)
            handover = _handover(change, running, entry)
            change.label = f"{verb} {describe_entry(entry, change.now)}"
            if len(change.overwritten) >= MANY_ENTRIES and not yes:
                many = wording.count(len(change.overwritten), "entry", "entries")
                question = f"{describe_entry(entry, change.now)} would replace {many}"
                raise _OverwritesMany(f"{question}; pass --yes if you mean it.")
    except _OverwritesMany:
        if not sys.stdin.isatty():
            raise
        click.confirm(f"{question}. Go ahead?", abort=True)
        _apply(workspace, verb, edit, yes=True)
    else:
        click.echo("\n".join([f"{change.label}.", *handover, *side_effects(change)]))
