"""A walk through a day's gaps, one guess at a time."""

from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from assistant.clock import HOUR, MINUTE, Span
from assistant.journal import entries
from assistant.journal.change import Change
from assistant.journal.records import Activity, Entry, Source
from assistant.journal.store import Journal
from assistant.journal.tasks import suggestions
from assistant.outlook.answers import Block
from assistant.tui.day.edits import NUDGE, Edit, labelled
from assistant.tui.day.pieces import Nature, Piece
from assistant.tui.day.rows import next_step

if TYPE_CHECKING:
    from assistant.outlook.outlook import Outlook

NIGHT = 12 * HOUR
"""How far a gap is followed into the next or the previous day, so that a night's sleep is one entry."""


class Guesses(NamedTuple):
    plan: list[Piece]
    """What probably filled the gap, in order. Time that usually goes unlogged has no piece."""
    options: list[Block]
    """What else might begin where the gap does, and until when."""


def gaps_of(journal: Journal, day: Span) -> list[Span]:
    around = Span(day.start - NIGHT, day.end + NIGHT)
    return [
        Span(day.start if gap.start == around.start else gap.start, gap.end)
        for gap in journal.gaps(around)
        if gap.overlap(day) >= MINUTE
    ]


def suggested(journal: Journal, gap: Span) -> list[Piece]:
    """What the user's devices saw in a gap."""
    return [
        Piece(Span(start, end), Nature.GUESSED, activity, remark=why)
        for activity, start, end, why in suggestions(journal, *gap)
    ]


def guess(outlook: "Outlook", gap: Span, plan: list[Piece]) -> Guesses:
    """A plan that the user is following is kept."""
    return Guesses(plan or _plan(outlook, gap), outlook.options_at(gap.start))


def guessed_end(activity: Activity | None, gap: Span, guesses: Guesses) -> datetime:
    """When an activity that begins the gap probably ended, or unlogged time if it is None."""
    first = next(iter(guesses.plan), None)
    if not activity:
        return first.span.start if first else gap.end
    if first and first.activity == activity and first.span.start - gap.start < MINUTE:
        end = first.span.end
    else:
        usual = next((block.end for block in guesses.options if block.activity.id == activity.id), None)
        end = next_step((usual or gap.start + HOUR / 2) - NUDGE / 2, NUDGE)
    return gap.end if gap.end - end < NUDGE else max(end, min(gap.start + MINUTE, gap.end))


def goes_on(journal: Journal, gap: Span, end: datetime) -> bool:
    """What fills the last gap up to the present is left running, so that no new gap opens behind it."""
    return end == gap.end and journal.clock.now() - end < NUDGE and not journal.earliest(gap.start)


def accept(name: str, gap: Span, end: datetime, *, certain: bool) -> Edit:
    """Fill a gap up to `end`. An end that we guessed stays marked as an estimate."""

    def edit(change: Change) -> Entry:
        before = change.journal.latest(gap.start)
        start_between = before.end_between if before and before.end == gap.start else None
        if goes_on(change.journal, gap, end):
            return entries.start(change, name, gap.start, source=Source.GUESS, between=start_between)
        known = start_between.start if start_between else gap.start
        return entries.log(
            change,
            name,
            Span(gap.start, end),
            source=Source.GUESS,
            start_between=start_between,
            end_between=None if certain or end == gap.end else Span(known, gap.end),
        )

    return labelled("Logged", edit)


def _plan(outlook: "Outlook", gap: Span) -> list[Piece]:
    """What devices saw comes first, and the forecaster fills the time around it."""
    plan, reached = [], gap.start
    for seen in [*suggested(outlook.workspace.journal, gap), None]:
        between = Span(reached, seen.span.start if seen else gap.end)
        if between.length >= MINUTE:
            blocks = outlook.guess_gap(between)
            plan += [Piece(Span(start, end), Nature.GUESSED, activity) for start, end, activity, _ in blocks]
        if seen:
            plan.append(seen)
            reached = seen.span.end
    return plan
