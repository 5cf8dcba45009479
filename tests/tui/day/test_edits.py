from datetime import datetime, timedelta
from itertools import pairwise

import pytest

from assistant.clock import HOUR, MINUTE, Span
from assistant.errors import DaycastError
from assistant.journal.change import changing
from assistant.outlook.answers import Block, Supposed
from assistant.tui.day import edits
from assistant.tui.day.pieces import Nature, day_pieces, to_come
from assistant.tui.day.rows import rows_of
from assistant.tui.day.search import in_order, search
from assistant.tui.day.typed import name_and_end, quick_add, time_near
from assistant.when import time_after
from tests.tui.driving import logged


@pytest.fixture
def do(journal):
    def apply(edit):
        with changing(journal) as change:
            return edit(change)

    return apply


def test_a_nudge_swallows_nothing_and_stays_in_the_past(do, log, workspace):
    log("break 12:55-12:58")
    work = log("work 12:58-14")
    with pytest.raises(DaycastError, match=r"break .* is in the way"):
        do(edits.nudge(work, -1, 0))
    with pytest.raises(DaycastError, match="already reaches the present"):
        do(edits.nudge(work, 0, 1))
    assert logged(workspace) == ["break 12:55-12:58", "work 12:58-14:00"]


def test_a_running_entry_keeps_running_when_moved_and_stops_when_shortened(do, workspace, clock):
    running = do(edits.start("work", clock.now() - HOUR))
    do(edits.nudge(running, -1, -1))
    assert logged(workspace) == ["work 12:55-"]
    do(edits.nudge(running, 0, -1))
    assert logged(workspace) == ["work 12:55-13:55"]


def test_joining_fills_the_gap_between(do, log, workspace):
    first = log("work 9-10")
    log("tv 11-12")
    joined = do(edits.join(first))
    assert logged(workspace) == ["work 09:00-12:00"]
    with pytest.raises(DaycastError, match="no later entry"):
        do(edits.join(joined))


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("deep work 45m", "deep work 13:15-14:00"),
        ("work from 9 to 10", "work 09:00-10:00"),
        ("work since 9 # the report", "work 09:00-"),
        ("C#", "C# 14:00-"),
    ],
)
def test_quick_add(do, workspace, line, entry):
    assert do(quick_add(line, workspace, workspace.today())).note == line.partition(" # ")[2]
    assert logged(workspace) == [entry]


@pytest.mark.parametrize("line", ["lunch 12:30", "lunch 12:30-", "9-10", "lunch 20m ago"])
def test_half_a_range_does_not_become_a_name(workspace, line):
    with pytest.raises(DaycastError, match="Give both times"):
        quick_add(line, workspace, workspace.today())


@pytest.mark.parametrize(
    ("text", "minutes"), [("1430", 30), ("5", 180), ("05", 900), ("5am", 900), ("45m", 45), ("0:30", 630)]
)
def test_an_end_is_the_first_such_time_after_the_start(clock, text, minutes):
    assert time_after(text, clock.now(), clock) == clock.now() + minutes * MINUTE


def test_a_start_crosses_midnight_only_when_it_is_near(clock):
    old = clock.local(datetime(2026, 3, 10, 0, 30))
    assert time_near("23:45", old, clock) == old - 45 * MINUTE
    assert time_near("15:30", old, clock) == old + 15 * HOUR


def test_a_name_an_end_or_both(clock):
    now = clock.now()
    assert name_and_end("deep work 15", now, clock) == ("deep work", now + HOUR)
    assert name_and_end("15", now, clock) == ("", now + HOUR)
    assert name_and_end("deep work", now, clock) == ("deep work", None)


def test_search_ranks_by_closeness_and_then_by_the_forecast(journal):
    activities = in_order(journal, [journal.activity("meeting"), journal.activity("games")])

    def names(text):
        return [activity.name for activity in search(text, activities, journal)]

    assert names("ME") == ["meeting", "meal", "games", "commute", "ME"]
    assert names("meal") == ["meal"]
    assert names("x" * 1000) == []


@pytest.mark.parametrize(("day", "hours"), [((3, 28), 23), ((10, 24), 25), ((6, 1), 24)])
def test_rows_cover_the_day_in_proportion(workspace, clock, log, day, hours):
    clock.instant = clock.local(datetime(2026, 12, 1))
    date = datetime(2026, *day).date()
    log(f"work {date} 09:07-13:02", f"break {date} 10:11-10:13")
    span = workspace.day_span(date)
    pieces = day_pieces(span, clock.now(), workspace.journal.entries(*span), [], [])
    rows = rows_of(pieces, span, 30 * MINUTE, clock)
    assert all(first.span.end == second.span.start for first, second in pairwise(rows))
    assert sum((row.span.length for row in rows), timedelta()) == hours * HOUR
    assert max(row.span.length for row in rows) <= HOUR
    assert len(rows) == 2 * hours + 1
    assert sum(row.piece.nature is Nature.LOGGED for row in rows) == 2 + 1 + 6


def test_a_what_if_keeps_its_own_times_inside_a_longer_block(journal, clock):
    now, work = clock.now(), journal.activity("work")
    supposed = Supposed(work, Span(now + HOUR, now + 3 * HOUR))
    forecast, imagined = to_come([Block(now, now + 3 * HOUR, work, 0.9)], [supposed])
    assert (forecast.nature, forecast.span.length) == (Nature.FORECAST, HOUR)
    assert (imagined.nature, imagined.span) == (Nature.SUPPOSED, supposed.span)
