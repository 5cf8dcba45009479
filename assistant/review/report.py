"""A period's totals, by day and by activity: the same for the terminal and the app."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from assistant import wording
from assistant.clock import ONE_DAY, Span
from assistant.journal.records import Activity
from assistant.journal.totals import Totals, totals
from assistant.review.periods import Period, day_spans
from assistant.workspace import Workspace


class Day(NamedTuple):
    date: date
    span: Span
    totals: Totals


class Report(NamedTuple):
    period: Period
    days: list[Day]
    """Those of the period from the log's first day to today."""
    totals: Totals
    unlogged: int
    """Seconds of those days, up to now."""

    @property
    def logged_days(self) -> int:
        return sum(bool(day.totals) for day in self.days)

    @property
    def ranking(self) -> list[tuple[Activity, int]]:
        return sorted(self.totals.items(), key=lambda item: (-item[1], item[0].name))

    @property
    def headline(self) -> str:
        if not self.totals:
            return "nothing logged"
        logged = f"{length(self.totals.total())} logged on {wording.count(self.logged_days, 'day')}"
        return f"{logged}, {length(self.unlogged)} unlogged" if self.unlogged >= 60 else logged


def report(workspace: Workspace, period: Period) -> Report:
    journal, now = workspace.journal, workspace.clock.now()
    with journal.transaction():
        earliest, latest = journal.earliest(), journal.latest()
        if not earliest or not latest:
            return Report(period, [], Totals(), 0)
        # After a flight west, the log can be a day ahead of the clock.
        today = max(workspace.today(), workspace.day_of(latest.span(now).end))
        known = Period(max(period.first, workspace.day_of(earliest.start) - ONE_DAY), min(period.last, today))
        spans = day_spans(workspace, known) if known.first <= known.last else {}
        spans = {day: span for day, span in spans.items() if span.end > earliest.start}
        by_day = totals(journal, list(spans.values()))
    days = [Day(*dated, found) for dated, found in zip(spans.items(), by_day, strict=True)]
    passed = sum(span.overlap(Span(earliest.start, now)).total_seconds() for span in spans.values())
    overall = added(by_day)
    return Report(period, days, overall, max(int(passed) - overall.total(), 0))


def added(parts: Iterable[Totals]) -> Totals:
    overall = Totals()
    for part in parts:
        overall.update(part)
    return overall


def length(seconds: float) -> str:
    return wording.length(timedelta(seconds=seconds))
